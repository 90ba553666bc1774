"""Points for clustering: the shapes of `shapes`, and some that are easy or hard for k-means."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import SHAPES, make_shape_points, stack_points

CLUSTER_SHAPES = ("islands", "stripes", "uneven", "even", *SHAPES)
# Positions are complex numbers x + iy.
ISLANDS = np.array([-3.2 + 2.6j, 3.3 - 3j, -2.9 - 3j, 3.2 + 3j, -0.2 + 1.2j, 0.3 - 2.1j])


def make_clusters(shape: str, size: int, groups: int, noise: float, seed: int) -> Floats:
    """Return rows like `make_shape_points`. The class is the cluster index modulo 4."""
    if shape in SHAPES:
        points = make_shape_points(shape, size, groups, noise, seed)
        points[:, 2] %= 4
        return points
    rng = np.random.default_rng(seed)
    rank, group = np.divmod(np.arange(size), groups)
    jitter = rng.normal(size=size) + 1j * rng.normal(size=size)
    x, y = rng.uniform(-4.6, 4.6, (2, size))
    if shape == "islands":
        positions = ISLANDS[group] + (0.3 + 1.4 * noise) * jitter
    elif shape == "stripes":
        heights = (group - (groups - 1) / 2) * min(2.4, 8 / groups)
        positions = x + 1j * heights + (0.1 + noise) * jitter
    elif shape == "uneven":  # One wide cluster, and small ones at its edge.
        group[rank % 4 != 0] = 0
        large = -1.2 + 0.75 * np.sqrt(np.abs(x) * 4.6) * np.exp(1j * np.pi * y / 4.6)
        small = -1.2 + 5 * np.exp(0.42j * (group - groups / 2))
        positions = np.where(group == 0, large, small) + (0.1 + noise) * jitter
    else:
        positions = x + 1j * y
    return stack_points(
        positions.real, positions.imag, group % 4, np.arange(size) // groups % 4 == 3
    )
