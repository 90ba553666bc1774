"""Twelve cases that a model has scored, for the exercises on evaluation."""

from pyml.params import Number

SCORES = [0.08, 0.15, 0.24, 0.31, 0.38, 0.46, 0.55, 0.62, 0.7, 0.78, 0.86, 0.94]
LABELS = [0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1]
THRESHOLD = Number("threshold", 0.35, low=0, high=1)


def predict_labels(threshold: float) -> list[int]:
    return [int(score >= threshold) for score in SCORES]
