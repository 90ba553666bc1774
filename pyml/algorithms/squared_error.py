"""Regression evaluation: folds, a confidence interval, and the bias-variance decomposition."""

import numpy as np

from pyml.algorithms.interval import Z_95
from pyml.arrays import Floats, Ints


def shuffled_folds(
    size: int, count: int, seed: int
) -> list[tuple[Ints, Ints]]:
    """Return the index pairs of `KFold(count, shuffle=True, random_state=seed)` for `size` rows."""
    order = np.random.RandomState(seed).permutation(size)
    folds = [np.sort(fold) for fold in np.array_split(order, count)]
    return [(np.delete(np.arange(size), fold), fold) for fold in folds]


def compute_interval_factor(squares: Floats) -> float:
    """Return f such that (mean / f, mean · f) is an approximate 95 % interval for mean `squares`.

    Unlike an additive interval, it stays above 0. It is too narrow if errors are rare and huge.
    """
    if not squares.any():
        return 1
    return float(
        np.exp(
            Z_95
            * (squares / squares.mean()).std(ddof=1)
            / np.sqrt(len(squares))
        )
    )


def bias_and_variance(
    predictions: Floats, truth: Floats
) -> tuple[Floats, Floats]:
    """Return bias² and variance per model, from `predictions` with axes (sample, model, x)."""
    mean_fit = predictions.mean(axis=0)
    bias_squared = ((mean_fit - truth) ** 2).mean(axis=-1)
    variance = ((predictions - mean_fit) ** 2).mean(axis=(0, -1))
    return bias_squared, variance
