"""Synthetic cats and dogs, each with a weight in kg and a snout length in cm."""

import math
from typing import NamedTuple

import numpy as np

from pyml.arrays import Floats, Ints

CAT, DOG = 0, 1
CATS, DOGS = 60, 40
MIN_DISTANCE = 0.5  # The minimum distance between samples, so that their icons stay visible.

# For cats, then dogs: the mean weight and snout length, and the standard deviation.
POPULATIONS = {
    "usual": [((3.8, 3.3), 1.4), ((6.4, 6.1), 1.7)],
    "different": [((6.8, 3.8), 1.4), ((3.2, 5.0), 1.4)],  # Big cats, and puppies.
}


class Pets(NamedTuple):
    X: Floats  # Shape (sample_count, 2).
    y: Ints  # CAT or DOG.

    def take(self, rows: Ints) -> Pets:
        return Pets(self.X[rows], self.y[rows])


def make_pets(seed: int, population: str = "usual") -> Pets:
    """Return CATS + DOGS samples of `population`, in random order."""
    rng = np.random.default_rng(seed)
    y = rng.permutation([CAT] * CATS + [DOG] * DOGS)
    samples: list[list[float]] = []
    while len(samples) < len(y):
        means, std = POPULATIONS[population][y[len(samples)]]
        sample = [round(rng.normal(mean, std), 1) for mean in means]
        is_separated = all(math.dist(sample, other) > MIN_DISTANCE - 1e-9 for other in samples)
        if is_separated and 1 <= min(sample) <= max(sample) <= 9.5:
            samples.append(sample)
    return Pets(np.array(samples), y).take(rng.permutation(len(y)))
