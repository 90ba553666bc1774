"""Clusterings of points in a plane, and initial centres, around `k_means_steps`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyml.algorithms.k_means_steps import run_k_means, squared_distance
from pyml.arrays import Floats, Ints


class Clustering(NamedTuple):
    centres: Floats  # Shape (k, 2).
    labels: Ints  # The index of each point's centre.

    def squared_distances(self, X: Floats) -> Floats:
        return squared_distance(*(X - self.centres[self.labels]).T)

    def inertia(self, X: Floats) -> float:
        return float(self.squared_distances(X).sum())


def steps(X: Floats, centres: Floats) -> Iterator[Clustering]:
    """Yield the state after each assignment and update, until the labels stop changing."""
    for state in run_k_means(X, centres):
        yield Clustering(*state)


def fit(X: Floats, centres: Floats) -> Clustering:
    *_, final_state = run_k_means(X, centres)
    return Clustering(*final_state)


def sample_random_centres(
    X: Floats, k: int, rng: np.random.Generator
) -> Floats:
    """Return `k` rows of `X`, sampled uniformly."""
    return X[rng.choice(len(X), k, replace=len(X) < k)]


def plus_plus_start(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k-means++: sample `k` rows of `X`, weighted by squared distance to the nearest centre."""
    centres = [X[rng.integers(len(X))]]
    squared = np.full(len(X), np.inf)
    while len(centres) < k:
        squared = np.minimum(squared, squared_distance(*(X - centres[-1]).T))
        # Weighted sampling: each point owns an interval as long as its squared distance.
        # An edited distance may be negative or NaN, which counts as 0.
        cumulative = np.fmax(squared, 0).cumsum()
        centres.append(
            X[cumulative.searchsorted(rng.random() * cumulative[-1])]
        )
    return np.array(centres)
