"""A support vector machine finds the boundary with the widest margin."""

from typing import Any

import numpy as np
from sklearn.svm import SVC


def make_svm(kernel: str, C: float, gamma: float, degree: int) -> Any:
    """Return an SVM. Its kernel measures how similar two points are."""
    return SVC(
        C=C,  # The penalty for a point in the margin or on the wrong side.
        # A factor for C per class. Class 0 is blue, and class 1 is red.
        class_weight=None,  # ✎
        # linear: s · x
        # poly:   (gamma * s · x + coef0) ** degree
        # rbf:    exp(-gamma * |s - x| ** 2)
        kernel=kernel,
        gamma=gamma,
        degree=degree,
        coef0=1,
    )


def fit_model(model: Any, X: np.ndarray, y: np.ndarray) -> None:
    """Find the support vectors, the only points that hold the boundary."""
    model.fit(X, y)


# With a third feature, a flat plane can separate what no line can.
THIRD_FEATURES = {
    "bowl": lambda x1, x2: (x1**2 + x2**2) / 5,
    "saddle": lambda x1, x2: x1 * x2 / 5,
    "wave": lambda x1, x2: x1**3 / 25,
}


def lift(X: np.ndarray, third: str) -> np.ndarray:
    """Return X with a third column, computed from the other two."""
    x1, x2 = X.T
    x3 = THIRD_FEATURES[third](x1, x2)
    return np.column_stack([x1, x2, x3])
