"""Confidence intervals of scores, for rows that may be grouped or ordered in time."""

import math
from typing import Any

import numpy as np
from sklearn.metrics import r2_score
from sklearn.utils.class_weight import compute_sample_weight

from pyml.algorithms.interval import compute_wilson_interval
from pyml.arrays import Ints
from pyml.lab import Run
from pyml.labs.own_data.experiment import score

BOOTSTRAP_COUNT = 200


def compute_test_interval(run: Run) -> tuple[float, float]:
    split = run.models["split"]
    return run.cached(compute_interval, split, split.test, run.models["tested"])


def compute_interval(split: Any, rows: Ints, predicted: Any) -> tuple[float, float]:
    """Return the 95 % interval of the score on `rows`: Wilson's for classes, a bootstrap for R²."""
    y, clusters = split.y[rows], _get_clusters(split, rows)
    estimate, cluster_count = score(split.metric, y, predicted), clusters.max() + 1
    if split.classes:
        size = _compute_effective_size(split.metric, y, (predicted == y) - estimate, clusters)
        return compute_wilson_interval(estimate * size, size)
    rng = np.random.default_rng(0)
    counts = rng.multinomial(cluster_count, [1 / cluster_count] * cluster_count, BOOTSTRAP_COUNT)
    scores = [r2_score(y, predicted, sample_weight=count[clusters]) for count in counts]
    low, high = np.quantile(scores, [0.025, 0.975])
    return min(low, estimate), max(high, estimate)


def _get_clusters(split: Any, rows: Ints) -> Ints:
    """Return an id from 0 upwards for each of `rows`. Only different clusters are independent."""
    kind = getattr(split, "kind", "random")  # A learner's own `Split` may lack it.
    keys = rows if kind == "random" else split.groups[rows]
    clusters: Ints = np.unique(keys, return_inverse=True)[1]
    # Neighbours in time are alike, so n times form about √n consecutive blocks.
    return clusters // (math.isqrt(int(clusters.max())) + 1) if kind == "time" else clusters


def _compute_effective_size(metric: str, y: Ints, residuals: Any, clusters: Ints) -> float:
    """Return the number of independent rows at which a proportion is as uncertain as the score."""
    weights = compute_sample_weight("balanced" if metric == "balanced_accuracy" else None, y)
    weights = weights / weights.sum()
    size, cluster_count = float(1 / np.sum(weights**2)), int(clusters.max()) + 1
    variance = np.sum(np.bincount(clusters, weights * residuals) ** 2)
    if variance < 1e-12:  # Without variance between clusters, each counts as one row.
        return min(size, cluster_count)
    if cluster_count == len(y):
        return size
    return min(size, float(weights @ residuals**2 / variance * (1 - 1 / cluster_count)))
