"""Measures how well a score separates red points (label 1) from blue ones (label 0)."""

from typing import Any

import numpy as np

from pyml.algorithms.roc import area_under, count_at_or_above, count_pairs, roc_curve
from pyml.arrays import Floats, Ints


def train(scores: Floats, labels: Ints) -> dict[str, Any]:
    """Compute the metrics that do not depend on the threshold. No model is fitted."""
    red, blue = scores[labels == 1], scores[labels == 0]
    if len(red) == 0 or len(blue) == 0:
        return {"curve": None, "auc": None, "gini": None, "pairs": None}
    curve = roc_curve(red, blue)
    auc = area_under(curve)
    return {
        "curve": curve,
        "auc": auc,
        "gini": 2 * auc - 1,
        "pairs": count_pairs(red, blue)._asdict(),
    }


def use(model: dict[str, Any], scores: Floats, labels: Ints, selected: int) -> dict[str, Any]:
    """Use the score at index `selected` as the threshold, and predict red at or above it."""
    threshold = scores[min(selected, len(scores) - 1)] if len(scores) else 0.5
    red, blue = scores[labels == 1], scores[labels == 0]
    tp = int(count_at_or_above(red, np.array([threshold]))[0])
    fp = int(count_at_or_above(blue, np.array([threshold]))[0])
    fn, tn = len(red) - tp, len(blue) - fp
    return {
        **model,
        "threshold": threshold,
        "confusion": {"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "tpr": tp / (tp + fn) if tp + fn else None,
        "fpr": fp / (fp + tn) if fp + tn else None,
    }
