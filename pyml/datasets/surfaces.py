"""Surfaces over the plane, for regression with two features. Heights are about -1 to 1."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE, stack_points

SURFACES = ("slope", "saddle", "hills", "ripples")
HILLS = [
    (-3.2, 2.2, 1),
    (0, 2.2, -1),
    (3.2, 2.2, 1),
    (-3.2, -2.2, -1),
    (0, -2.2, 1),
    (3.2, -2.2, -1),
]


def make_uniform_points(size: int, seed: int) -> Floats:
    """Return `size` uniformly distributed points. Every fourth is held out for validation."""
    x1, x2 = np.random.default_rng(seed).uniform(
        -0.96 * MAX_COORDINATE, 0.96 * MAX_COORDINATE, (2, size)
    )
    return stack_points(x1, x2, np.zeros(size), np.arange(size) % 4 == 3)


def measure(surface: str, X: Floats, noise: float, seed: int) -> Floats:
    """Return the height at each row (x₁, x₂) of `X`, plus noise scaled by `noise` (0 to 1)."""
    x1, x2 = X.T
    if surface == "slope":
        heights = (x1 + x2) / (2 * MAX_COORDINATE)
    elif surface == "saddle":
        heights = x1 * x2 / MAX_COORDINATE**2
    elif surface == "hills":
        heights = sum(top * np.exp(-((x1 - a) ** 2 + (x2 - b) ** 2) / 3.5) for a, b, top in HILLS)
    else:
        heights = 0.9 * np.cos(1.1 * np.hypot(x1, x2))
    errors = np.random.default_rng([seed, 1]).normal(0, 0.4 * noise, len(X))
    return np.asarray(heights + errors)
