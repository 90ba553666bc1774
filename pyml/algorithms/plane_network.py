"""A network for points in a plane. Its inputs are features that are derived from x₁ and x₂."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.algorithms.network import Network
from pyml.arrays import Floats, Ints

FEATURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x₁": lambda x1, x2: x1,
    "x₂": lambda x1, x2: x2,
    "x₁²": lambda x1, x2: x1**2,
    "x₂²": lambda x1, x2: x2**2,
    "x₁x₂": lambda x1, x2: x1 * x2,
    "sin x₁": lambda x1, x2: np.sin(x1),
    "sin x₂": lambda x1, x2: np.sin(x2),
}


def derive(X: Floats, features: Sequence[int]) -> Floats:
    """Return shape (sample_count, len(features)). `features` are indices into `FEATURES`."""
    formulas = list(FEATURES.values())
    return np.column_stack(
        [formulas[feature](X[:, 0], X[:, 1]) for feature in features]
    )


@dataclass(eq=False)
class PlaneNetwork:
    """A snapshot of a network during training."""

    network: Network
    features: Sequence[int]
    classes_: Ints  # The class of each output. Empty for regression.
    losses: dict[str, float]
    diverges: bool = False  # Whether the next epoch would diverge.

    def forward(self, X: Floats) -> list[Floats]:
        return self.network.forward(derive(X, self.features))

    def predict_proba(self, X: Floats) -> Floats:
        return self.network.predict_proba(derive(X, self.features))

    def predict(self, X: Floats) -> Any:
        predictions: Any = self.network.predict(derive(X, self.features))
        return (
            predictions
            if self.network.regression
            else self.classes_[predictions]
        )
