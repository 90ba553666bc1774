"""A model sees only numbers: encode the categories, then scale the columns."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from pyml.arrays import Floats


def numbered(entries: Sequence[str], categories: Sequence[str]) -> Floats:
    """Return one column, in which each category has a number: 1, 2, 3."""
    table = np.zeros((len(entries), 1))
    for row, entry in enumerate(entries):
        number = categories.index(entry) + 1
        table[row, 0] = number  # ✎
    return table


def one_hot(entries: Sequence[str], categories: Sequence[str]) -> Floats:
    """Return a column for each category. In each row, one of them is 1."""
    table = np.zeros((len(entries), len(categories)))
    for row, entry in enumerate(entries):
        column = categories.index(entry)
        table[row, column] = 1
    return table


class Standardiser:
    """Gives each column the mean 0 and the standard deviation 1."""

    def fit(self, X: Floats) -> Self:
        """Measure each column of the training data."""
        self.mean_ = X.mean(axis=0)
        spread = X.std(axis=0)
        is_constant = X.min(axis=0) == X.max(axis=0)
        self.scale_ = np.where(is_constant, 1, spread)  # Never divide by 0.
        return self

    def transform(self, X: Floats) -> Floats:
        """Return how many standard deviations each value is from the mean."""
        return (X - self.mean_) / self.scale_
