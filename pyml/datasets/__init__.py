"""Example data. All of it is generated here or comes with scikit-learn."""
