"""k-means: assign points to their nearest centre, move the centres, repeat."""

from collections.abc import Iterator

import numpy as np

from pyml.arrays import Floats, Ints

MAX_ITERATION_COUNT = 100


def squared_distance(dx: Floats, dy: Floats) -> Floats:
    """Return the squared distance for differences dx across and dy up."""
    return dx**2 + dy**2  # ✎


def assign_labels(X: Floats, centres: Floats) -> Ints:
    """Return the index of the nearest centre for each point in X."""
    dx, dy = (X - centres[:, None]).T  # A row per point, a column per centre.
    return squared_distance(dx, dy).argmin(axis=1)


def update_centres(X: Floats, centres: Floats, labels: Ints) -> Floats:
    """Return the mean of each cluster. An empty cluster keeps its centre."""
    new_centres = np.array(centres, dtype=float)
    for index in range(len(centres)):
        members = X[labels == index]
        if len(members) > 0:
            new_centres[index] = members.sum(axis=0) / len(members)
    return new_centres


def run_k_means(X: Floats, centres: Floats) -> Iterator[tuple[Floats, Ints]]:
    """Yield the centres and labels after each step, until no label changes."""
    labels = assign_labels(X, centres)
    yield centres, labels
    for _ in range(MAX_ITERATION_COUNT):
        centres = update_centres(X, centres, labels)
        yield centres, labels
        old_labels = labels
        labels = assign_labels(X, centres)
        yield centres, labels
        if (labels == old_labels).all():
            break
