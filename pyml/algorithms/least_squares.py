"""Linear regression: the line with the smallest squared residuals."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from pyml.arrays import Floats, Ints


def compute_loss(residuals: Floats) -> Floats:
    """Return the loss of each residual: y minus its prediction."""
    return residuals**2  # ✎


def mean_squared_error(y: Floats, predicted: Floats | float) -> float:
    """Return the mean loss of all points."""
    return float(np.mean(compute_loss(y - predicted)))


def r_squared(y: Floats, predicted: Floats) -> float | None:
    """Compare with predicting the mean: 1 is perfect, 0 is no better."""
    baseline = mean_squared_error(y, float(y.mean()))
    if baseline == 0 or y.min() == y.max():
        return None
    return 1 - mean_squared_error(y, predicted) / baseline


class LinearModel:
    def __init__(self, slopes: Any = (), intercept: float = 0) -> None:
        self.coef_: Floats = np.array(slopes)  # One for each column of X.
        self.intercept_ = intercept

    def predict(self, X: Floats) -> Floats:
        """Return slope * x + intercept for each row of X."""
        return X @ self.coef_ + self.intercept_

    def gradient(self, X: Floats, y: Floats) -> tuple[Floats, float]:
        """Return the mean loss's derivatives by slope and intercept."""
        r = y - self.predict(X)
        h = 0.0001  # Raising a prediction by h lowers its residual r by h.
        derivatives = (compute_loss(r - h) - compute_loss(r + h)) / (2 * h)
        return derivatives @ X / len(y), float(derivatives.mean())


class LeastSquares(LinearModel):
    def fit(self, X: Floats, y: Floats | Ints) -> Self:
        """Use the formula for squares: slope = covariance / variance."""
        centred = (X - X.mean(axis=0)).round(12)  # A constant x gives 0.
        variance = centred.T @ centred / len(y)
        covariance = centred.T @ y / len(y)
        self.coef_ = np.linalg.lstsq(variance, covariance, rcond=1e-10)[0]
        self.intercept_ = float(y.mean() - X.mean(axis=0) @ self.coef_)
        return self


def gradient_descent(
    model: LinearModel, X: Floats, y: Floats, learning_rate: float
) -> Iterator[LinearModel]:
    """Yield the model, and then the model after each step, without end."""
    while True:
        yield model
        slope_gradient, intercept_gradient = model.gradient(X, y)
        slopes = model.coef_ - learning_rate * slope_gradient
        intercept = model.intercept_ - learning_rate * intercept_gradient
        model = LinearModel(slopes, intercept)


class Thresholded:
    """Makes a classifier of a regression: 1 from the threshold up, else 0."""

    def __init__(self, regression: Any, threshold: float) -> None:
        self.regression, self.threshold = regression, threshold

    def fit(self, X: Floats, y: Ints) -> Self:
        self.regression.fit(X, y)
        return self

    def predict(self, X: Floats) -> Ints:
        return np.where(self.regression.predict(X) >= self.threshold, 1, 0)
