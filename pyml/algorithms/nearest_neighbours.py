"""k nearest neighbours: measure distances, take the k nearest, and vote.

Read each function as if for one new point. The lab passes many at once,
and axis=0 keeps them apart.
"""

import numpy as np

from pyml.arrays import Floats, Ints


def euclidean_distance(a: Floats, b: Floats) -> Floats:
    """Return the distance of two points. a[0] is x₁, a[1] is x₂, and so on."""
    return np.sqrt(np.sum((a - b) ** 2, axis=0))  # ✎


def manhattan_distance(a: Floats, b: Floats) -> Floats:
    """Return the sum of the differences."""
    return np.sum(abs(a - b), axis=0)


def chebyshev_distance(a: Floats, b: Floats) -> Floats:
    """Return the largest difference."""
    return np.max(abs(a - b), axis=0)


def find_nearest(distances: Floats, k: int) -> Ints:
    """Return the indices of the k training points with the least distance."""
    return np.argsort(distances, axis=0, kind="stable")[:k]


def compute_weight(distance: Floats) -> Floats:
    """Return a neighbour's weight if nearer ones count more. Else it is 1."""
    return 1 / distance


def count_votes(labels: Ints, weights: Floats, classes: range) -> list[Floats]:
    """Return the votes for each class, from the neighbours' labels."""
    return [np.sum(weights * (labels == c), axis=0) for c in classes]


def choose_class(votes: Floats) -> Ints:
    """Return the prediction for classification: the class with most votes."""
    return np.argmax(votes, axis=0)


def average_values(values: Floats, weights: Floats) -> Floats:
    """Return the prediction for regression: the neighbours' mean value."""
    return np.sum(weights * values, axis=0) / np.sum(weights, axis=0)
