"""k nearest neighbours: predict from the k training points that are closest to the query."""

from typing import Any

import numpy as np

from pyml.algorithms.knn import Metric, NearestNeighbours, NearestNeighboursRegressor, Neighbourhood
from pyml.arrays import Floats
from pyml.datasets.points import select_regression_subset, select_subset

LARGEST_K = 30
SUBSETS = {"training": False, "validation": True}


def select_data(mode: str, points: Floats, samples: Floats, held_out: bool) -> tuple[Any, Any]:
    """Return X and y of the validation points if `held_out`, and else of the training points."""
    if mode == "regression":
        return select_regression_subset(samples, held_out)
    return select_subset(points, held_out)


def train(
    mode: str, points: Floats, samples: Floats, k: int, metric: Metric, weighted: bool
) -> Any:
    X, y = select_data(mode, points, samples, held_out=False)
    if not len(X):
        return None
    if mode == "regression":
        return NearestNeighboursRegressor(k, metric, weighted).fit(X, y)
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = NearestNeighbours(k, metric, weighted)
    model.fit(X, y)
    return model


def compute_score(predictions: Any, y: Any, mode: str) -> Any:
    """Return the mean squared error for regression, and else the accuracy."""
    return np.mean((predictions - y) ** 2 if mode == "regression" else predictions == y, axis=-1)


def train_curves(
    mode: str, points: Floats, samples: Floats, metric: Metric, weighted: bool
) -> dict[str, Floats]:
    """Return each subset's scores for k from 1 to LARGEST_K."""
    model = train(mode, points, samples, LARGEST_K, metric, weighted)
    if not isinstance(model, NearestNeighbours | NearestNeighboursRegressor):
        return {}
    (X, y), (X_held, y_held) = (select_data(mode, points, samples, held) for held in (False, True))
    predictions = model.predict_for_every_k(np.vstack([X, X_held]))  # A row for each k.
    curves = {"training": compute_score(predictions[:, : len(y)], y, mode)}
    if len(y_held):
        curves["validation"] = compute_score(predictions[:, len(y) :], y_held, mode)
    return curves


def train_scores(
    model: Any, curves: dict[str, Floats], mode: str, points: Floats, samples: Floats
) -> dict[str, Any]:
    scores = dict.fromkeys(SUBSETS)
    for name, held_out in SUBSETS.items():
        X, y = select_data(mode, points, samples, held_out)
        if name in curves:
            scores[name] = curves[name][min(model.k, len(curves[name])) - 1]
        elif model is not None and len(X):
            scores[name] = compute_score(model.predict(X), y, mode)
    return scores


def use(
    model: Any, scores: dict[str, Any], mode: str, query: Floats, place: Floats
) -> dict[str, Any]:
    X = np.array([place[:1] if mode == "regression" else query])
    return {
        "scores": scores,
        "prediction": None if model is None else model.predict(X)[0],
        "neighbours": model.neighbours_of(X[0]) if isinstance(model, Neighbourhood) else [],
    }
