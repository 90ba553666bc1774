"""The point editor's value declarations, and the controls that generate and transfer points."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.datasets.shapes import MAX_CLASS_COUNT, MAX_COORDINATE, SHAPES, make_shape_points
from pyml.lab import Derived, Run, Values
from pyml.params import Choice, Integer, Number, Numbers, Param
from pyml.plane.origin import make_named_point_params
from pyml.scene import Block, Button, Buttons, Carry, Controls, Drawer, Note, Row, Text

MAX_SEED = 2**31 - 1


def make_shape_params(
    shape: str,
    size: int,
    noise: float = 0.3,
    classes: int = 2,
    shapes: Sequence[str] = SHAPES,
    class_limit: int = MAX_CLASS_COUNT,
) -> list[Param]:
    """Declare the parameters of the point generator."""
    return [
        Choice("shape", shape, options=shapes),
        Integer("size", size, low=10, high=1000, step=10),
        Number("noise", noise, low=0, high=1, step=0.05, format=".0%"),
        Integer("classes", classes, low=2, high=class_limit),
        Integer("seed", 0, low=0, high=MAX_SEED, slider=False),
    ]


def point_params(shape: str = "moons", size: int = 120, **options: Any) -> list[Param]:
    """Declare `points`, their `origin`, and the parameters that generate them until edited."""
    points = make_named_point_params(class_limit=options.get("class_limit", MAX_CLASS_COUNT))
    return [*points, *make_shape_params(shape, size, **options)]


def make_query_param(x: float = 0, y: float = 0) -> Numbers:
    return Numbers(
        "query",
        [x, y],
        least=2,
        limit=2,
        low=-MAX_COORDINATE,
        high=MAX_COORDINATE,
        private_with="origin",
    )


def _generate_points(shape: str, size: int, classes: int, noise: float, seed: int) -> Values:
    return {"points": make_shape_points(shape, size, classes, noise, seed), "origin": []}


GENERATED_POINTS = Derived(["points", "origin"], _generate_points)


def split_anew(run: Run, name: str = "points") -> Values:
    """The action `split`: a random quarter of each class becomes the validation data."""
    points = run[name].copy()
    for label in set(points[:, 2]):
        rows = np.flatnonzero(points[:, 2] == label).tolist()
        points[rows, 3] = 0
        points[random.sample(rows, len(rows) // 4), 3] = 1
    return {name: points}


def data_drawers(
    run: Run,
    controls: Sequence[str] = ("shape", "classes", "size", "noise"),
    points: str = "points",
    split: str | None = "split",
) -> Row:
    """Return the sidebar's first block: generating points, and transferring them to another lab."""
    buttons = [
        Button(Text("plane.shuffle"), sets={"seed": (run["seed"] + 1) % MAX_SEED}),
        Button(Text("plane.clear"), sets={points: []}),
        *([Button(Text("plane.split"), action=split)] if split else []),
    ]
    drawers: list[Block] = [Drawer(Text("plane.data"), [Controls(controls), Buttons(buttons)])]
    if points == "points":
        drawers.append(Drawer(Text("plane.carry"), [Note(Text("plane.carry_note")), Carry(points)]))
    return Row(drawers, stay=True)


def is_query_moved(run: Run) -> bool:
    """Return whether `query` was moved, so that other settings cannot solve a task by chance."""
    return not np.array_equal(run["query"], run.lab.get_param("query").default)
