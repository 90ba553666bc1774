"""Noisy samples of a known function, against which a model can be compared."""

import numpy as np

from pyml.arrays import Floats

TEST_SIZE = 200


def true_function(x: Floats) -> Floats:
    return np.asarray(np.cos(1.5 * np.pi * x) + 0.4 * x)


def measure(x: Floats, noise: float, rng: np.random.Generator) -> Floats:
    return true_function(x) + rng.normal(0, noise, len(x))


def draw_sample(size: int, noise: float, rng: np.random.Generator) -> Floats:
    """Return `size` rows of (x, y), sorted by x. `noise` is the standard deviation."""
    x = np.sort(rng.uniform(0, 1, size))
    return np.column_stack([x, measure(x, noise, rng)])


def training_and_test(size: int, noise: float, seed: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(seed)
    return draw_sample(size, noise, rng), draw_sample(TEST_SIZE, noise, rng)
