"""Checks that a displayed formula gives the value which the code has computed."""

import math
from collections.abc import Mapping
from typing import Any


def get_fraction(metric: str, counts: Mapping[str, Any]) -> tuple[int, int]:
    """Return the numerator and the denominator that the texts show for `metric`."""
    tp, fn, fp, tn = (counts[name] for name in ("tp", "fn", "fp", "tn"))
    return {
        "sensitivity": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "precision": (tp, tp + fp),
        "f1": (2 * tp, 2 * tp + fp + fn),
        "accuracy": (tp + tn, tp + fn + fp + tn),
    }[metric]


def matches_formula(metric: str, counts: Mapping[str, Any]) -> bool:
    """Return whether `counts[metric]` is that fraction, or None for a denominator of 0."""
    (numerator, denominator), value = get_fraction(metric, counts), counts[metric]
    if value is None or not denominator:
        return value is None and not denominator
    return math.isclose(value, numerator / denominator)
