"""Shuffle the samples, then cut them into test, validation and training sets.

`y` holds each sample's class: 0 for a cat and 1 for a dog.
"""

import numpy as np

from pyml.arrays import Ints


def split_rows(
    y: Ints,
    test_share: float,
    validation_share: float,
    stratified: bool,
    seed: int,
) -> tuple[Ints, Ints, Ints]:
    """Return the row indices of the training, validation and test sets."""
    rows = shuffle_rows(y, stratified, seed)  # ✎

    # At least one row is for testing, and at least one for training.
    test_count = min(max(round(test_share * len(y)), 1), len(y) - 1)
    validation_count = round(validation_share * len(y))
    held_out_count = min(test_count + validation_count, len(y) - 1)

    test = rows[:test_count]
    validation = rows[test_count:held_out_count]
    training = rows[held_out_count:]
    if len(training) == 0 or len(test) == 0:
        raise ValueError("training and test each need at least 1 row")
    return training, validation, test


def shuffle_rows(y: Ints, stratified: bool, seed: int) -> Ints:
    """Return all row indices in random order. A seed fixes that order."""
    rows = np.random.default_rng(seed).permutation(len(y))
    return stratify_rows(rows, y) if stratified else rows


def stratify_rows(rows: Ints, y: Ints) -> Ints:
    """Reorder `rows` so that every slice has the same mix of classes."""
    positions = np.zeros(len(rows))
    for label in set(y.tolist()):
        # Spread the rows of this class evenly between 0 and 1.
        is_member = y[rows] == label
        count = is_member.sum()
        positions[is_member] = (np.arange(count) + 0.5) / count
    return rows[positions.argsort(kind="stable")]
