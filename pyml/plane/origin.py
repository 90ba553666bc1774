"""Points from a user's table: axis titles, class names, and the labs that accept them.

An origin is a list of the two axes' titles and then the classes' names. Generated points have an
empty one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_CLASS_COUNT, MAX_COORDINATE
from pyml.lab import Run
from pyml.params import Points, Writings
from pyml.scene import Cell, Chips, Text, Words, get_class_tones

MAX_NAME_LENGTH = 30
MARGIN = 0.4  # Keeps the outermost points off the frame.
ORIGIN_NAMES = {"points": "origin", "lift_points": "lift_origin"}  # By the name of the `Points`.

# The labs that accept points: each one's maximum class count and `Lab.carried`. They are
# listed here because the page fetches a lab's code only when it is opened.
RECEIVING_LABS: dict[str, tuple[int, dict[str, str]]] = {
    "knn": (MAX_CLASS_COUNT, {}),
    "naive-bayes": (MAX_CLASS_COUNT, {}),
    "linear-regression": (2, {"mode": "classification"}),
    "logistic-regression": (2, {}),
    "tree": (MAX_CLASS_COUNT, {"mode": "ask"}),
    "forest": (MAX_CLASS_COUNT, {}),
    "svm": (MAX_CLASS_COUNT, {}),
    "network": (MAX_CLASS_COUNT, {}),
    "k-means": (MAX_CLASS_COUNT, {}),
}


def make_named_point_params(
    points: str = "points", class_limit: int = MAX_CLASS_COUNT
) -> list[Points | Writings]:
    """Declare `points` and their origin. Points from a table are private."""
    origin = ORIGIN_NAMES[points]
    return [
        Points(points, private_with=origin, class_limit=class_limit),
        Writings(origin, limit=2 + MAX_CLASS_COUNT, length=MAX_NAME_LENGTH, private=True),
    ]


def make_transfer_values(
    X: Floats, y: Ints, held_out: Any, titles: Sequence[str], classes: Sequence[str]
) -> dict[str, dict[str, Any]]:
    """Return the values that show these rows, by id of each lab that supports the class count.

    `X` has two columns, and `y` holds indices into `classes`. Rows with non-finite values are
    dropped, and the rest are randomly subsampled to `Points.limit`.
    """
    rows = np.column_stack([X, y, held_out]).astype(float)
    rows = rows[np.isfinite(rows).all(axis=1)]
    if not len(rows):
        return {}
    rows = rows[np.sort(np.random.default_rng(0).permutation(len(rows))[: Points.limit])]
    low, high = rows[:, :2].min(axis=0) / 2, rows[:, :2].max(axis=0) / 2  # Halves cannot overflow.
    normalised = (rows[:, :2] - (low + high)) / np.where(high > low, high - low, 1)
    rows[:, :2] = (MAX_COORDINATE - MARGIN) * normalised
    origin = [_truncate_name(name) for name in (*titles, *classes)]
    values = {"points": rows.round(2).tolist(), "origin": origin}
    return {
        lab: values | carried
        for lab, (max_class_count, carried) in RECEIVING_LABS.items()
        if len(classes) <= max_class_count
    }


def _truncate_name(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


def _get_origin(run: Run, points: str) -> list[str]:
    origin: list[str] = run.values.get(ORIGIN_NAMES.get(points, ""), [])
    return origin


def get_axis_titles(run: Run, points: str = "points") -> tuple[Words, Words]:
    """Return x₁ and x₂, which formulas use, each with its column title if there is one."""
    titles: list[Words] = ["x₁", "x₂"]
    for axis, name in enumerate(_get_origin(run, points)[:2]):
        titles[axis] = Text("origin.axis", symbol=titles[axis], name=name)
    return titles[0], titles[1]


def get_class_name(run: Run, label: int, points: str = "points") -> Cell:
    """Return the class's symbol, followed by its name or else its colour."""
    (tone,), names = get_class_tones([int(label)]), _get_origin(run, points)[2:]
    return Cell(names[int(label)] if label < len(names) else Text(f"colour.{tone}"), tone=tone)


def make_class_legend(run: Run, points: str = "points") -> Chips | None:
    """Return the legend of a table's classes, or None for generated points."""
    labels = range(len(_get_origin(run, points)) - 2)
    return Chips([get_class_name(run, label, points) for label in labels]) if labels else None
