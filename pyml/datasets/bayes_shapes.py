"""Point sets that satisfy or violate naive Bayes' independence assumption."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import stack_points

# Per class: relative size, centre, and standard deviation along each axis.
BLOB_WEIGHTS = np.array([4, 2, 1, 1])
BLOB_CENTRES = np.array([[-1.4, -1.0], [1.1, 2.2], [2.0, -1.9], [-3.0, 3.2]])
BLOB_STDS = np.array([[1.3, 1.2], [1.3, 0.5], [0.8, 0.7], [0.4, 0.4]])


def make_uneven_blobs(size: int, classes: int, noise: float, seed: int) -> Floats:
    """Return classes of different sizes and variances, each with independent x and y."""
    rng = np.random.default_rng(seed)
    cumulative_shares = np.cumsum(BLOB_WEIGHTS[:classes]) / BLOB_WEIGHTS[:classes].sum()
    labels = np.searchsorted(cumulative_shares, (np.arange(size) + 0.5) / size)
    spreads = np.hypot(BLOB_STDS[labels], 1.6 * noise)
    x, y = rng.normal(BLOB_CENTRES[labels], spreads).T
    return stack_points(x, y, labels, np.arange(size) % 4 == 2)


def make_crossed_stripes(size: int, classes: int, noise: float, seed: int) -> Floats:
    """Return one stripe through the origin per class. Two have equal marginal distributions."""
    rng = np.random.default_rng(seed)
    rank, labels = np.divmod(np.arange(size), classes)
    offset = 10.4 * (rank + rng.random(size)) / (rank.max() + 1) - 5.2
    deviation = rng.normal(0, 0.1 + noise, size)
    positions = (offset + 1j * deviation) * np.exp(1j * np.pi * (0.25 + labels / classes))
    return stack_points(positions.real, positions.imag, labels, rank % 4 == 2)
