"""The shapes tab: datasets on which the optimal k-means result misses the true clusters."""

from typing import Any

import numpy as np

from pyml.datasets.groups import make_clusters
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.k_means.marks import draw_voronoi_cells, get_tones
from pyml.scene import Axis, Block, Column, Dots, Note, Panel, Plot, Rects, Row, Text

DATA_SETTINGS = {"size": 150, "noise": 0.1, "seed": 0}
HARD_SHAPES: dict[str, dict[str, Any]] = {
    shape: {"shape": shape, "groups": k, **DATA_SETTINGS, "k": k, "points": None, "centres": None}
    for shape, k in [("circles", 2), ("stripes", 2), ("uneven", 3), ("even", 4)]
}


def make_shape_panels(run: Run) -> list[Block]:
    return run.cached(_make_gallery, run.experiment)


def _make_gallery(experiment: Any) -> list[Block]:
    examples = [_make_thumbnail(experiment, values) for values in HARD_SHAPES.values()]
    rows = [Row(examples[:2], stay=True), Row(examples[2:], stay=True)]
    return [Panel(Text("hard_shapes"), rows, first=True)]


def _make_thumbnail(experiment: Any, values: dict[str, Any]) -> Column:
    shape, k = values["shape"], values["k"]
    X = make_clusters(shape, values["size"], k, values["noise"], values["seed"])[:, :2]
    best = experiment.best_of_several(X, k)
    title = Text(f"option.shape.{shape}")
    marks = [
        *draw_voronoi_cells(best.centres),
        Dots(*np.round(X, 1).T, tone=get_tones(best.labels), size=2.5),
        Rects(
            -MAX_COORDINATE,
            -MAX_COORDINATE,
            MAX_COORDINATE,
            MAX_COORDINATE,
            opacity=0,
            sets=values,
            tip=title,
        ),
    ]
    axis = Axis(-MAX_COORDINATE, MAX_COORDINATE)
    plot = Plot(marks, axis, axis, title, aspect=1, keep_aspect=True)
    return Column([plot, Note(Text(f"why.{shape}"), lines=4)])
