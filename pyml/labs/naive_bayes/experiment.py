"""Gaussian naive Bayes: multiply each class's prior by the likelihood of each feature."""

from typing import Any

import numpy as np

from pyml.algorithms.gaussian_bayes import GaussianBayes
from pyml.arrays import Floats


def train(points: Floats, equal_priors: bool) -> Any:
    """The columns of `points` are x₁, x₂, class, and 1 if held out for validation."""
    rows = points[points[:, 3] == 0]
    if len(rows) == 0:
        return None
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = GaussianBayes(equal_priors)
    model.fit(rows[:, :2], rows[:, 2].astype(int))
    return model


def compute_accuracy(model: Any, rows: Floats) -> float | None:
    if model is None or len(rows) == 0:
        return None
    return float(np.mean(model.predict(rows[:, :2]) == rows[:, 2]))


def use(model: Any, points: Floats, query: Floats) -> dict[str, Any]:
    X = np.array([query])
    result: dict[str, Any] = {
        "prediction": None if model is None else model.predict(X)[0],
        "scores": {
            "training": compute_accuracy(model, points[points[:, 3] == 0]),
            "validation": compute_accuracy(model, points[points[:, 3] == 1]),
        },
        "classes": [],
    }
    if hasattr(model, "log_likelihoods"):
        likelihoods = np.exp(model.log_likelihoods(X)[0])
        probabilities = model.predict_proba(X)[0]
        result["classes"] = [
            {
                "class": label,
                "prior": model.priors_[row],
                "means": model.means_[row],
                "spreads": model.spreads_[row],
                "likelihoods": likelihoods[row],
                "product": model.priors_[row] * likelihoods[row].prod(),
                "probability": probabilities[row],
            }
            for row, label in enumerate(model.classes_)
        ]
    return result
