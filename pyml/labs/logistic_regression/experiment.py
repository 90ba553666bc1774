"""One neuron: set manually, or trained by the perceptron rule or by gradient descent."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.algorithms.log_loss import minimize_log_loss
from pyml.algorithms.neuron import LogisticNeuron, Neuron, Perceptron
from pyml.arrays import Floats
from pyml.datasets.points import select_binary_subset

STEPS = 60
START = np.array([-1.0, 0.5]), 1.0  # Initial weights and bias, far from the optimum.


def train_perceptron(mode: str, points: Floats, rate: float) -> Iterator[Perceptron]:
    X, y = select_binary_subset(points, held_out=False)
    neuron = Perceptron(*START)
    yield neuron
    for _ in range(STEPS if mode == "perceptron" else 0):
        updated = neuron.step(X, y, rate)
        if updated is None:  # No training point is misclassified.
            return
        neuron = updated
        yield neuron


def train(mode: str, points: Floats, rate: float) -> Iterator[Any]:
    """Logistic regression, by gradient descent on the log loss."""
    X, y = select_binary_subset(points, held_out=False)
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = LogisticNeuron(*START)
    if not isinstance(model, LogisticNeuron):  # Fitted in one call.
        model.fit(X, y)
        yield model
        return
    yield minimize_log_loss(X, y) if mode == "fit" and len(X) else model
    for _ in range(STEPS if mode == "logistic" and len(X) else 0):
        model = model.step(X, y, rate)
        yield model


def use(
    model: Any,
    perceptron: Any,
    mode: str,
    points: Floats,
    query: Floats,
    w1: float,
    w2: float,
    bias: float,
    activation: str,
) -> dict[str, Any]:
    manual = (LogisticNeuron if activation == "sigmoid" else Neuron)(np.array([w1, w2]), bias)
    active = {"hand": manual, "perceptron": perceptron}.get(mode, model)
    scores = {}
    for name, held_out in [("training", False), ("validation", True)]:
        X, y = select_binary_subset(points, held_out)
        scores[name] = np.mean(active.predict(X) == y) if len(X) else None
    return {
        "shown": active,
        "weights": getattr(active, "coef_", None),
        "bias": getattr(active, "intercept_", None),
        "prediction": active.predict(np.array([query]))[0],
        "scores": scores,
    }
