"""Splits rows of points into X and y. A row has the features, the class and a held-out flag."""

from pyml.arrays import Floats, Ints


def select_subset(points: Floats, held_out: bool) -> tuple[Floats, Ints]:
    """Return X and y of the validation points if `held_out`, and else of the training points."""
    rows = points[points[:, -1] == held_out]
    return rows[:, :-2], rows[:, -2].astype(int)


def select_binary_subset(points: Floats, held_out: bool) -> tuple[Floats, Ints]:
    """Like `select_subset`, with only the classes 0 (blue) and 1 (red)."""
    return select_subset(points[points[:, -2] < 2], held_out)


def select_regression_subset(samples: Floats, held_out: bool) -> tuple[Floats, Floats]:
    """Like `select_subset`, with the first column as X and the second as y."""
    columns, _ = select_subset(samples, held_out)
    return columns[:, :1], columns[:, 1]
