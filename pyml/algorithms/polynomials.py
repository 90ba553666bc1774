"""Polynomial regression: a weighted sum of basis functions of x."""

from typing import Self

import numpy as np

from pyml.arrays import Floats


def compute_basis(x: Floats, degree: int) -> Floats:
    """Return a row for each x, and a column for each n from 0 to `degree`."""
    # Legendre polynomials give the same curves as 1, x, x², ..., but with
    # far smaller rounding errors. Each is computed from the two before it.
    basis = np.ones((degree + 1, len(x)))
    t = 2 * x - 1
    for n in range(1, degree + 1):
        a, b = basis[n - 1], basis[n - 2]
        basis[n] = ((2 * n - 1) * t * a - (n - 1) * b) / n  # ✎
    return basis.T


def fit_weights(basis: Floats, y: Floats, penalty: float) -> Floats:
    """Minimise sum(residuals²) + penalty * sum(weights²) for each degree."""
    # Each point gives an equation: basis @ weights = y. The penalty adds
    # the equation weight = 0 for each weight except the constant.
    count = basis.shape[1]
    strength = np.sqrt(penalty + 1e-30)  # Above 0, so a solution exists.
    equations = np.vstack([basis, strength * np.eye(count)[1:]])
    targets = np.append(y, np.zeros(count - 1))

    # Least squares: if equations = Q @ R, then R @ weights = targets @ Q.
    Q, R = np.linalg.qr(equations)
    terms = np.tri(count) * (targets @ Q)  # Row d keeps the terms 0 to d.
    return np.linalg.solve(R, terms.T).T  # Row d has the weights of degree d.


class Polynomials:
    """One fitted polynomial for each degree from 1 to `highest_degree`."""

    def __init__(self, highest_degree: int, penalty: float = 0) -> None:
        self.highest_degree = highest_degree
        self.penalty = penalty

    def fit(self, x: Floats, y: Floats) -> Self:
        """Store the weights of degree d in row d - 1 of `weights_`."""
        degree = self.highest_degree
        if self.penalty == 0:  # n distinct x determine only n weights.
            degree = min(degree, len(set(x.tolist())) - 1)
        weights = fit_weights(compute_basis(x, degree), y, self.penalty)
        # Higher degrees repeat the last polynomial that is determined.
        rows = [min(d + 1, degree) for d in range(self.highest_degree)]
        self.weights_ = weights[rows]
        return self

    def predict_for_every_degree(self, x: Floats) -> Floats:
        """Return a row for each degree, and a column for each x."""
        degree = self.weights_.shape[1] - 1
        return self.weights_ @ compute_basis(x, degree).T
