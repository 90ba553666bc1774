"""The ROC curve, and the area under it (AUC).

`positives` are the scores of the red points, `negatives` of the blue ones.
"""

from typing import NamedTuple

import numpy as np

from pyml.arrays import Floats, Ints


class Curve(NamedTuple):
    thresholds: Floats
    fpr: Floats  # The false positive rate at each threshold.
    tpr: Floats  # The true positive rate at each threshold.


def roc_curve(positives: Floats, negatives: Floats) -> Curve:
    """Lower the threshold step by step, and compute both rates at each."""
    scores = np.concatenate([positives, negatives])
    steps = sort_distinct(scores)  # ✎
    thresholds = np.append(np.inf, steps)  # No score reaches the first one.
    fpr = count_at_or_above(negatives, thresholds) / len(negatives)
    tpr = count_at_or_above(positives, thresholds) / len(positives)
    return Curve(thresholds, fpr, tpr)


def area_under(curve: Curve) -> float:
    """Return the AUC: the sum of the trapezoids under the curve."""
    widths = np.diff(curve.fpr)
    heights = (curve.tpr[:-1] + curve.tpr[1:]) / 2
    return float(np.sum(widths * heights))


def count_at_or_above(scores: Floats, thresholds: Floats) -> Ints:
    """For each threshold, count the scores that are predicted positive."""
    return len(scores) - count_below(scores, thresholds)


def count_below(scores: Floats, limits: Floats) -> Ints:
    """For each limit, count the lower scores: its index in sorted order."""
    return np.sort(scores).searchsorted(limits).astype(np.int64)


def sort_distinct(scores: Floats) -> Floats:
    """Return each score once, from the highest to the lowest."""
    scores = np.sort(scores)[::-1]
    return scores[np.diff(scores, prepend=np.inf) != 0]


class PairCounts(NamedTuple):
    right: int  # The positive has the higher score.
    tied: int
    wrong: int


def count_pairs(positives: Floats, negatives: Floats) -> PairCounts:
    """Compare every positive with every negative."""
    right = int(count_below(negatives, np.sort(positives)).sum())
    wrong = int(count_below(positives, np.sort(negatives)).sum())
    tied = len(positives) * len(negatives) - right - wrong
    return PairCounts(right, tied, wrong)
