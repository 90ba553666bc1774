"""The plot of the plane with its tools, and the scores beside it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.plane.origin import get_axis_titles, make_class_legend
from pyml.scene import (
    Axis,
    Block,
    Figure,
    Figures,
    Handles,
    Input,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    PointEditor,
    PointTools,
    Rects,
    Row,
    Text,
    Words,
)

TICKS = [-4, -2, 0, 2, 4]
QUERY = Handles("query", Text("plane.query"), text="?")


def plane_plot(
    marks: Sequence[Mark],
    description: Words,
    inputs: Sequence[Input] | None = None,
    titles: tuple[Words, Words] = ("x₁", "x₂"),
) -> Plot:
    return Plot(
        [
            *marks,
            Rects(
                -MAX_COORDINATE,
                -MAX_COORDINATE,
                MAX_COORDINATE,
                MAX_COORDINATE,
                opacity=0,
                outline="faint",
            ),
        ],
        Axis(-MAX_COORDINATE, MAX_COORDINATE, titles[0], ticks=TICKS),
        Axis(-MAX_COORDINATE, MAX_COORDINATE, titles[1], ticks=TICKS),
        description,
        inputs=inputs,
        aspect=1,
        keep_aspect=True,
    )


def plane_panel(
    run: Run,
    title: Words,
    marks: Sequence[Mark],
    handles: Sequence[Input] = (),
    editor: PointEditor | None = None,
    titles: tuple[Words, Words] | None = None,
    grow: float = 1.4,
) -> Panel:
    """Return the lab's main plot, which is also its cover. `editor` defaults to four classes."""
    editor = editor or PointEditor("points")
    description = Text("plane.description", count=len(run[editor.points]))
    titles = titles or get_axis_titles(run, editor.points)
    plot = plane_plot(marks, description, [editor, *handles], titles)
    plot.cover = True
    legend = make_class_legend(run, editor.points) if editor.classes else None
    return Panel(title, [Row([plot, PointTools(editor.classes)]), legend], grow=grow, first=True)


def score_blocks(points: Floats, scores: dict[str, Any]) -> list[Block]:
    """`scores` has `training` and `validation`, each of which may be None."""
    figures = [
        Figure(Text(f"plane.{name}"), Num(score, ".0%"))
        for name, score in {**scores, "baseline": compute_majority_baseline(points)}.items()
    ]
    class_count = len(set(select_subset(points, held_out=False)[1].tolist()))
    key = ("no_points", "one_class", "key")[min(class_count, 2)]
    return [Figures(figures), Note(Text(f"plane.{key}"), "plain" if class_count > 1 else "notice")]


def make_error_blocks(samples: Floats, errors: dict[str, Any]) -> list[Block]:
    """Like `score_blocks`, for regression of y on x: mean squared errors and a mean baseline."""
    y, held_out = samples[:, 1], samples[:, 3] == 1
    y_true = y[held_out] if held_out.any() else y
    baseline = None if held_out.all() else np.mean((y_true - y[~held_out].mean()) ** 2)
    figures = [
        Figure(Text(f"plane.{name}"), "> 999" if (error or 0) > 999 else Num(error, ".2f"))
        for name, error in {**errors, "baseline": baseline}.items()
    ]
    return [Figures(figures), Note(Text("plane.errors_key"))]


def compute_majority_baseline(points: Floats) -> float | None:
    """Return the validation (or else training) accuracy of the training majority class."""
    _, training = select_subset(points, held_out=False)
    _, validation = select_subset(points, held_out=True)
    if not len(training):
        return None
    y_true = validation if len(validation) else training
    return float(np.mean(y_true == np.bincount(training).argmax()))
