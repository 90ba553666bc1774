"""Each directory here is an exercise. The directories of users' own labs may hold more."""
