"""k-means: partition unlabelled points into k clusters."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pyml.algorithms.k_means import Clustering, fit, plus_plus_start, steps
from pyml.arrays import Floats

TRIES = 6


def train(points: Floats, centres: Floats) -> Iterator[Clustering | None]:
    """Yield each step from the initial `centres`; None at step 0, before any assignment."""
    X = points[:, :2]  # Coordinates only: labels are ignored.
    yield None
    if len(X):
        yield from steps(X, centres)


def from_many_starts(
    X: Floats, k: int, initialize: Callable[..., Floats], count: int
) -> list[tuple[Floats, Clustering]]:
    """Return `count` pairs of initial centres and clustering, by ascending inertia."""
    rng = np.random.default_rng(0)
    starts = [initialize(X, k, rng) for _ in range(count)]
    results = [(start, fit(X, start)) for start in starts]
    return sorted(results, key=lambda result: result[1].inertia(X))


def best_of_several(X: Floats, k: int) -> Clustering:
    _, best = from_many_starts(X, k, plus_plus_start, TRIES)[0]
    return best


def train_ending(mode: str, points: Floats, centres: Floats) -> Clustering | None:
    """Return the final clustering: from `centres`, or the best of TRIES, depending on `mode`."""
    X = points[:, :2]
    if not len(X):
        return None
    return fit(X, centres) if mode in ("steps", "starts") else best_of_several(X, len(centres))


def summarize_clustering(clustering: Clustering | None, X: Floats) -> dict[str, Any]:
    if clustering is None:
        return dict.fromkeys(["centres", "sizes", "inertia"])
    return {
        "centres": clustering.centres,
        "sizes": np.bincount(clustering.labels, minlength=len(clustering.centres)),
        "inertia": clustering.inertia(X),
    }


def use(
    model: Clustering | None, ending: Clustering | None, mode: str, points: Floats
) -> dict[str, Any]:
    """Return the final summary, and the displayed clustering, which may be an earlier step."""
    X, displayed = points[:, :2], model if mode == "steps" else ending
    return summarize_clustering(ending, X) | {
        "clustering": displayed,
        "shown": summarize_clustering(displayed, X),
        "with_one_centre": fit(X, X[:1]).inertia(X) if len(X) else None,
    }
