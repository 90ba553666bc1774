"""Linear regression: the line that minimises the squared residuals, and ways to find it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from pyml.algorithms.least_squares import (
    LeastSquares,
    LinearModel,
    Thresholded,
    gradient_descent,
    mean_squared_error,
    r_squared,
)
from pyml.arrays import Floats
from pyml.datasets.points import select_binary_subset, select_regression_subset

STEPS = 50
DIVERGENCE_LIMIT = 30  # A slope or intercept beyond this ends the descent.


def select_data(mode: str, samples: Floats, points: Floats, held_out: bool) -> tuple[Any, Any]:
    """Return X and y of the validation points if `held_out`, and else of the training points."""
    if mode == "classification":  # Blue is the label 0 and red is 1.
        return select_binary_subset(points, held_out)
    return select_regression_subset(samples, held_out)


def fit_line(X: Floats, y: Floats) -> Any:
    return LeastSquares().fit(X, y) if len(X) else None


def train(mode: str, samples: Floats, points: Floats, threshold: float) -> Any:
    X, y = select_data(mode, samples, points, held_out=False)
    if mode != "classification" or not len(X):
        return fit_line(X, y)
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = Thresholded(LeastSquares(), threshold)
    model.fit(X, y)
    return model


def train_pulled(mode: str, samples: Floats, points: Floats, outlier: Floats) -> Any:
    """Fit the training points together with `outlier`."""
    if mode != "outlier":
        return None
    X, y = select_data(mode, samples, points, held_out=False)
    return fit_line(np.vstack([X, outlier[:1]]), np.append(y, outlier[1]))


def train_descent(
    mode: str, samples: Floats, points: Floats, start: Floats, rate: float
) -> Iterator[LinearModel]:
    X, y = select_data(mode, samples, points, held_out=False)
    step_count = STEPS if mode == "descent" and len(X) else 0
    lines = gradient_descent(LinearModel(start[:1], start[1]), X, y, rate)
    for line in islice(lines, step_count + 1):
        yield line
        if max(abs(line.coef_[0]), abs(line.intercept_)) > DIVERGENCE_LIMIT:
            return


def make_line(handles: Floats) -> LinearModel:
    (x1, y1), (x2, y2) = sorted(handles.tolist())
    slope = (y2 - y1) / max(x2 - x1, 0.1)  # A vertical line has no slope.
    return LinearModel(np.array([slope]), y1 - slope * x1)


def use(
    model: Any,
    pulled: Any,
    descent: LinearModel,
    mode: str,
    samples: Floats,
    points: Floats,
    handles: Floats,
) -> dict[str, Any]:
    active = {"hand": make_line(handles), "outlier": pulled, "descent": descent}.get(mode, model)
    return {
        "shown": active,
        **evaluate_model(active, mode, samples, points),
        "least_squares": evaluate_model(model, mode, samples, points),
    }


def evaluate_model(model: Any, mode: str, samples: Floats, points: Floats) -> dict[str, Any]:
    """The scores are mean squared errors or, in classification, accuracies."""
    scores: dict[str, Any] = {"training": None, "validation": None}
    r2 = None
    for name, held_out in [("training", False), ("validation", True)]:
        X, y = select_data(mode, samples, points, held_out)
        if model is None or not len(X):
            continue
        predicted = model.predict(X)
        if mode == "classification":
            scores[name] = np.mean(predicted == y)
        else:
            scores[name] = mean_squared_error(y, predicted)
            r2 = r2 if held_out else r_squared(y, predicted)
    line = getattr(model, "regression", model)
    return {
        "weights": getattr(line, "coef_", None),
        "intercept": getattr(line, "intercept_", None),
        "scores": scores,
        "r_squared": r2,
    }
