"""Algorithms whose inner steps are the lesson, written to be read."""
