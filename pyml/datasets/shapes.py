"""Generated points in the square from -5 to 5, as rows of x, y, class and held out (0 or 1)."""

import numpy as np

from pyml.arrays import Floats, Ints

SHAPES = ("blobs", "moons", "circles", "xor", "spiral")
MAX_COORDINATE = 5
MAX_CLASS_COUNT = 4


def make_shape_points(shape: str, size: int, classes: int, noise: float, seed: int) -> Floats:
    """Return `size` rows. `noise` is from 0 to 1. A quarter of each class is held out."""
    rng = np.random.default_rng(seed)
    rank, labels = np.divmod(np.arange(size), classes)
    t = (rank + rng.random(size)) / (rank.max() + 1)  # Evenly from 0 to 1 within each class.
    # As complex numbers x + iy, rotating a point is a multiplication.
    positions = _make_noiseless_positions(shape, t, labels, classes, rng)
    positions += 1.6 * noise * (rng.normal(size=size) + 1j * rng.normal(size=size))
    return stack_points(positions.real, positions.imag, labels, rank % 4 == 3)


def make_curve_points(curve: str, size: int, noise: float, seed: int) -> Floats:
    """Return `size` rows for regression: y is the function `curve` of x, plus noise."""
    rng = np.random.default_rng(seed)
    x = 9.2 * (np.arange(size) + rng.random(size)) / size - 4.6
    y = {"line": 0.6 * x + 0.5, "wave": 2.6 * np.sin(x), "bend": 0.28 * x**2 - 2.6}[curve]
    return stack_points(
        x, y + rng.normal(0, 2 * noise, size), np.zeros(size), np.arange(size) % 4 == 2
    )


def stack_points(x: Floats, y: Floats, labels: Floats | Ints, held_out: np.ndarray) -> Floats:
    # Reflect at the boundary, where clipping would accumulate points.
    x, y = (
        np.clip(
            2 * np.clip(v, -MAX_COORDINATE, MAX_COORDINATE) - v, -MAX_COORDINATE, MAX_COORDINATE
        )
        for v in (x, y)
    )
    return np.column_stack([x, y, labels, held_out]).round(2)


def _make_noiseless_positions(
    shape: str, t: Floats, labels: Ints, classes: int, rng: np.random.Generator
) -> np.ndarray:
    size, rotation = len(labels), np.exp(2j * np.pi * labels / classes)
    if shape == "blobs":
        jitter = rng.normal(size=size) + 1j * rng.normal(size=size)
        return np.asarray((-1.7 - 1.7j) * rotation + 0.7 * jitter)
    if shape == "moons":
        radius, flip = 8.4 / (classes + 1), 1 - 2 * (labels % 2)
        centres = radius * (labels - (classes - 1) / 2) - 0.25j * radius * flip
        return np.asarray(centres + radius * np.exp(1j * np.pi * t * flip))
    if shape == "circles":
        return np.asarray((0.9 + 3.1 * labels / (classes - 1)) * np.exp(2j * np.pi * t))
    if shape == "xor":  # Each class has two opposite wedges.
        angle = np.pi * ((labels + rng.uniform(0.12, 0.88, size)) / classes + (t > 0.5))
        return np.asarray(np.sqrt(rng.uniform(1, 22, size)) * np.exp(1j * angle))
    radial = np.sqrt(t)
    return np.asarray((0.3 + 4.3 * radial) * rotation * np.exp(5j * np.pi * radial / classes))
