"""The top and front projections of the points, in which the query moves along two axes."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.solids import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.knn_3d.axes_box import AXIS_NAMES
from pyml.labs.knn_3d.neighbourhood import OUTLINES
from pyml.plane.level_sets import make_level_marks
from pyml.plane.neighbours import Neighbours
from pyml.scene import (
    Axis,
    Column,
    Dots,
    Handles,
    Labels,
    Line,
    Mark,
    Note,
    Plot,
    Rects,
    Text,
    get_class_tones,
)

PROJECTION_AXES = {"above": [0, 1], "front": [0, 2]}
MAX_DOT_COUNT = 200  # More would overplot so small a plot.


def make_projection(run: Run, neighbours: Neighbours, field: Floats | None, name: str) -> Column:
    axes = PROJECTION_AXES[name]
    score, tones = run.output["shadows"][name], get_class_tones(neighbours.labels)
    caption = Text(f"look.{name}") if score is None else Text(f"shadow.{name}", score=score)
    plot = Plot(
        [
            Rects(
                -MAX_COORDINATE,
                -MAX_COORDINATE,
                MAX_COORDINATE,
                MAX_COORDINATE,
                tone="muted",
                opacity=0.05,
                outline="faint",
            ),
            run.cached(_sample_training_dots, run.models["points"], axes),
            Labels(
                [MAX_COORDINATE, -MAX_COORDINATE],
                [-MAX_COORDINATE, MAX_COORDINATE],
                [f"{AXIS_NAMES[axes[0]]} →", f"↑ {AXIS_NAMES[axes[1]]}"],
                anchor=["end", "start"],
                dx=[-4, 4],
                dy=[-10, 10],
                tone="muted",
                halo=True,
            ),
            *_project_neighbourhood(run, neighbours, field, axes),
            Dots(*neighbours.rows[:, axes].T, tone=tones, size=3, link=neighbours.links),
        ],
        Axis(-MAX_COORDINATE, MAX_COORDINATE),
        Axis(-MAX_COORDINATE, MAX_COORDINATE),
        caption,
        inputs=[Handles("query", Text("plane.query"), text="?", directions=np.eye(3)[axes])],
        aspect=1,
        keep_aspect=True,
    )
    return Column([plot, Note(plot.description)])


def _project_neighbourhood(
    run: Run, neighbours: Neighbours, field: Floats | None, axes: list[int]
) -> list[Mark]:
    if neighbours.metric:
        outline = run["query"][axes] + neighbours.radius * OUTLINES[neighbours.metric]
        return [Line(*outline.T.round(2), tone="accent", width=1.2, fill=0.12)]
    assert field is not None
    area = -MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE
    (hidden_axis,) = {0, 1, 2} - set(axes)
    return make_level_marks(field.max(axis=hidden_axis).T, area)


def _sample_training_dots(points: Floats, axes: list[int]) -> Dots:
    rows = points[points[:, -1] == 0]
    rows = rows[np.random.default_rng(0).permutation(len(rows))[:MAX_DOT_COUNT]]
    tones = get_class_tones(rows[:, 3].astype(int))
    return Dots(*rows[:, axes].T, tone=tones, size=2, opacity=0.55)
