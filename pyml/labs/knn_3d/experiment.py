"""k nearest neighbours with three features. The algorithm is the same for any feature count."""

from typing import Any

import numpy as np

from pyml.algorithms.knn import Metric, NearestNeighbours
from pyml.arrays import Floats
from pyml.datasets.points import select_subset
from pyml.datasets.solids import solid_points

LARGEST_K = 30
SUBSETS = {"training": False, "validation": True}


def train_points(shape: str, size: int, classes: int, noise: float, seed: int) -> Floats:
    """Rows of x1, x2, x3, class, and 1 if the point is held out for validation."""
    return solid_points(shape, size, classes, noise, seed)


def compute_accuracy(model: Any, points: Floats, held_out: bool) -> float | None:
    X, y = select_subset(points, held_out)
    return float(np.mean(model.predict(X) == y)) if len(X) else None


def train(points: Floats, k: int, metric: Metric, weighted: bool) -> Any:
    X, y = select_subset(points, held_out=False)
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = NearestNeighbours(k, metric, weighted)
    model.fit(X, y)
    return model


def train_scores(model: Any, points: Floats) -> dict[str, float | None]:
    return {name: compute_accuracy(model, points, held_out) for name, held_out in SUBSETS.items()}


def train_shadows(points: Floats, k: int, metric: Metric, weighted: bool) -> dict[str, Any]:
    """Return the validation accuracy without x3 ("above") and without x2 ("front")."""
    projections = {"above": np.delete(points, 2, axis=1), "front": np.delete(points, 1, axis=1)}
    return {
        name: compute_accuracy(train(projected, k, metric, weighted), projected, held_out=True)
        for name, projected in projections.items()
    }


def train_curves(points: Floats, metric: Metric, weighted: bool) -> dict[str, Floats]:
    """Return each subset's accuracy for every k from 1 to LARGEST_K."""
    model = train(points, LARGEST_K, metric, weighted)
    curves = {}
    for name, held_out in SUBSETS.items():
        X, y = select_subset(points, held_out)
        if len(X) and isinstance(model, NearestNeighbours):
            curves[name] = (model.predict_for_every_k(X) == y).mean(axis=1)
    return curves


def use(
    model: Any, scores: dict[str, Any], shadows: dict[str, Any], query: Floats
) -> dict[str, Any]:
    return {
        "prediction": model.predict(np.array([query]))[0],
        "scores": scores,
        "shadows": shadows,
        "neighbours": model.neighbours_of(query) if isinstance(model, NearestNeighbours) else [],
    }
