"""A neural network trained on points in a plane, one epoch at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.algorithms.network import Network
from pyml.algorithms.plane_network import PlaneNetwork, derive
from pyml.arrays import Floats, Ints
from pyml.datasets.surfaces import measure

EPOCHS = 2000
DIVERGENCE_LIMIT = 1e6  # Training stops once a weight, a bias or a loss reaches this.

Data = dict[str, tuple[Floats, Any]]


def train_data(
    mode: str, points: Floats, samples: Floats, surface: str, noise: float, seed: int
) -> Data:
    """Return X and y of both subsets. Rows are x₁, x₂, class, and 1 if held out for validation."""
    rows = samples if mode == "regression" else points
    X, held_out = rows[:, :2], rows[:, 3] == 1
    y = measure(surface, X, noise, seed) if mode == "regression" else rows[:, 2].astype(int)
    return {"training": (X[~held_out], y[~held_out]), "validation": (X[held_out], y[held_out])}


def train(
    data: Data,
    mode: str,
    features: Ints,
    hidden: Ints,
    activation: str,
    learning_rate: float,
    batch_size: int,
    penalty: str,
    penalty_rate: float,
    start: int,
) -> Iterator[Any]:
    if not len(data["training"][0]):
        yield None
        return
    is_regression = mode == "regression"
    selected = sorted(set(features.tolist()))
    labels = np.concatenate([y for _, y in data.values()])
    classes = np.array([] if is_regression else sorted(set(labels.tolist())), dtype=int)
    # The network takes the derived features, and class indices that start at 0.
    examples: Data = {
        subset: (derive(X, selected), y if is_regression else classes.searchsorted(y))
        for subset, (X, y) in data.items()
        if len(X)
    }
    sizes = [len(selected), *hidden.tolist(), 1 if is_regression else len(classes)]
    # Try any other classifier here: it needs only `fit` and `predict`.
    network = Network(sizes, activation, is_regression, seed=start)
    if not isinstance(network, Network):  # Fitted in one call, on the raw x₁ and x₂.
        network.fit(*data["training"])
        yield network
        return
    l1, l2 = (penalty_rate * (penalty == kind) for kind in ("l1", "l2"))

    def take_snapshot() -> PlaneNetwork:
        losses = {subset: network.loss(X, y) for subset, (X, y) in examples.items()}
        return PlaneNetwork(network.copy(), selected, classes, losses)

    model = take_snapshot()
    yield model
    for _ in range(EPOCHS):
        with np.errstate(all="ignore"):  # Overflows are caught below.
            network.fit_epoch(*examples["training"], learning_rate, batch_size, l1, l2)
            previous, model = model, take_snapshot()
        values = [*network.weights, *network.biases, np.array([*model.losses.values()])]
        if not np.abs(np.concatenate(values, axis=None)).max() < DIVERGENCE_LIMIT:
            yield PlaneNetwork(previous.network, selected, classes, previous.losses, diverges=True)
            return
        yield model


def use(model: Any, data: Data, mode: str) -> dict[str, Any]:
    """The scores are the accuracy or, in regression, the mean squared error."""
    scores = dict.fromkeys(data)
    for subset, (X, y) in data.items():
        if model is not None and len(X):
            y_pred = model.predict(X)
            scores[subset] = np.mean((y_pred - y) ** 2 if mode == "regression" else y_pred == y)
    network = getattr(model, "network", None)
    return {
        "scores": scores,
        "weights": getattr(network, "weights", None),
        "biases": getattr(network, "biases", None),
        "losses": getattr(model, "losses", {}),
        "diverges": getattr(model, "diverges", False),
    }
