"""Generated points in the cube from -5 to 5, as rows of x1, x2, x3, class and held out (0 or 1)."""

import numpy as np

from pyml.arrays import Floats, Ints

SOLIDS = ("rings", "shells", "helix", "cubes", "blobs")
MAX_COORDINATE = 5
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
# A rotation that sets the rings obliquely in the cube, where they have the most space.
RING_ROTATION = np.array([[0.775, 0.544, 0.321], [-0.441, 0.83, -0.342], [-0.453, 0.123, 0.883]])


def solid_points(shape: str, size: int, classes: int, noise: float, seed: int) -> Floats:
    """Return `size` rows. `noise` is from 0 to 1. A quarter of each class is held out."""
    rng = np.random.default_rng(seed)
    rank, labels = np.divmod(np.arange(size), classes)
    t = (rank + rng.random(size)) / (rank.max() + 1)  # Evenly from 0 to 1 within each class.
    phase = 2 * np.pi * labels / classes
    if shape == "rings":
        positions = _make_rings(t, phase)
    elif shape == "shells":
        positions = _make_shells(t, rank, 4.1 * (labels + 0.8) / (classes - 0.2))
    elif shape == "helix":
        positions = _to_cartesian(2.9, phase + 2 * np.pi * t, 8 * t - 4)
    elif shape == "cubes":
        positions = _make_cubes(labels, classes, rng)
    else:
        positions = rng.normal(_to_cartesian(2.4, phase, 3.6 * (labels % 2) - 1.8), 0.8)
    positions += 1.6 * noise * rng.normal(size=(size, 3))
    # Reflect at the boundary, where clipping would accumulate points.
    positions = np.clip(
        2 * np.clip(positions, -MAX_COORDINATE, MAX_COORDINATE) - positions,
        -MAX_COORDINATE,
        MAX_COORDINATE,
    )
    return np.column_stack([positions, labels, rank % 4 == 3]).round(2)


def _to_cartesian(radius: Floats | float, angle: Floats, height: Floats) -> Floats:
    """Convert cylindrical coordinates to rows of (x1, x2, x3)."""
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle), height])


def _make_rings(t: Floats, phase: Floats) -> Floats:
    """Return points on rings that are tilted and off centre, so that any two interlock."""
    cos, sin = np.cos(2 * np.pi * t), np.sin(2 * np.pi * t)
    ellipse = 1.6 + 3.1 * cos + 2.3j * sin  # Complex, to get radius and angle.
    positions = _to_cartesian(np.abs(ellipse), np.angle(ellipse) + phase, 2.3 * sin)
    return np.asarray(positions @ RING_ROTATION)


def _make_shells(t: Floats, rank: Ints, radius: Floats) -> Floats:
    """Return points on concentric spheres, spread evenly by steps of the golden angle."""
    height = 2 * t - 1
    return _to_cartesian(radius * np.sqrt(1 - height**2), GOLDEN_ANGLE * rank, radius * height)


def _make_cubes(labels: Ints, classes: int, rng: np.random.Generator) -> Floats:
    """Return points in a 3-D checkerboard: every class occurs once along each axis."""
    cells = rng.integers(classes, size=(len(labels), 3))
    cells[:, 2] = (labels - cells[:, 0] - cells[:, 1]) % classes
    return np.asarray(9.6 * (cells + rng.uniform(0.25, 0.75, cells.shape)) / classes - 4.8)
