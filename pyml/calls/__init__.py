"""Calls from Python and the command line: their arguments, and their results as text."""
