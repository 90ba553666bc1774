"""Finds which of the page's formulas and names describe the code that ran."""

from functools import cache
from typing import Any

import numpy as np

from pyml.algorithms.least_squares import LeastSquares, compute_loss, mean_squared_error
from pyml.arrays import Floats
from pyml.plane.linear_boundary import is_close, is_weighted_sum
from pyml.scene import Text

# For each text that presumes squares: its replacement for another loss.
EDITED_KEYS = {
    "least_squares": "edited.least_squares",
    "picture.hand": "edited.picture.hand",
    "picture.fit": "edited.picture.fit",
    "picture.descent": "edited.picture.descent",
    "fit.residuals": "edited.largest",
    "hand.residuals": "edited.largest",
    "hand.square": "edited.loss",
    "hand.mse": "edited.mean",
    "hand.mean_square": "edited.mean_loss",
    "hand.no_steps": "edited.formula",
    "outlier.mse": "edited.loss",
    "descent.description": "edited.surface",
}


def compute_losses(residuals: Floats) -> Floats:
    """Return one float per residual, even if an edited `compute_loss` returns a constant."""
    return np.full(len(residuals), compute_loss(residuals.copy()), dtype=float)


@cache  # An edit imports this module again.
def is_loss_squared() -> bool:
    residuals = np.linspace(-10, 12, 45)
    is_mse = is_close(mean_squared_error(residuals, np.zeros(45)), np.mean(residuals**2))
    return is_mse and is_close(compute_losses(residuals), residuals**2)


def make_loss_text(key: str, **arguments: Any) -> Text:
    """Return the text `key`, or its neutral wording if the loss is not the square."""
    return Text(key if is_loss_squared() else EDITED_KEYS.get(key, key), **arguments)


def is_straight_line(model: Any) -> bool:
    """Return whether `model` predicts slope · x + intercept."""
    if np.shape(getattr(model, "coef_", ())) != (1,):
        return False
    return is_weighted_sum(model.predict, np.append(model.coef_, model.intercept_))


def is_least_squares_fit(model: Any, x: Floats, y: Floats) -> bool:
    """Return whether `model` has the closed-form slope and intercept for `x` and `y`."""
    if not isinstance(model, LeastSquares):
        return False
    x_mean, y_mean = x.mean(), y.mean()
    offsets = (x - x_mean).round(12)
    slope = offsets @ (y - y_mean) / (offsets @ offsets or 1)
    expected = np.array([slope, y_mean - slope * x_mean])
    return is_close(np.append(model.coef_, model.intercept_), expected)
