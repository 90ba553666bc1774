"""Runs and checks a learner's solution of an exercise, for the page and for `pyml check`."""
