"""Marks and plots that the lab's tabs share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.lab import Run
from pyml.scene import CLASS_TONES, Axis, Cell, Dots, Labels, Mark, Plot, Text, get_class_tones

SPECIES = ("setosa", "versicolor", "virginica")
FEATURES = [
    Text(f"measure.{name}")
    for name in ("sepal_length", "sepal_width", "petal_length", "petal_width")
]


def make_cell(label: int) -> Cell:
    return Cell(SPECIES[label], tone=CLASS_TONES[label])


def make_dots(y: Ints, indices: Ints, xs: Any, ys: Any, **style: Any) -> Dots:
    index_list = indices.tolist()
    return Dots(
        xs,
        ys,
        tone=get_class_tones(y[indices]),
        link=[f"f{index}" for index in index_list],
        sets=[{"flower": index} for index in index_list],
        tip=[f"{index + 1}: {SPECIES[y[index]]}" for index in index_list],
        **style,
    )


def make_ring(xs: Any, ys: Any, size: float = 9, tone: str = "ink") -> Dots:
    return Dots(xs, ys, tone=tone, size=size, hollow=True)


def plot_petals(run: Run, indices: Ints, overlays: Sequence[Mark], hollow: Any = None) -> Plot:
    """Plot petal length against petal width, the features that best separate the species."""
    X: Floats = run.experiment.X
    names = Labels(
        [1.5, 2.7, 4], [0.8, 1.5, 2.3], list(SPECIES), tone=get_class_tones(np.arange(3)), bold=True
    )
    dots = make_dots(run.experiment.y, indices, *X[indices, 2:].T, size=4.5, hollow=hollow)
    return Plot(
        [names, dots, *overlays],
        Axis(0.5, 7.2, Text("in_cm", measure=FEATURES[2])),
        Axis(0, 2.7, Text("in_cm", measure=FEATURES[3])),
        Text("petal_description"),
        cover=True,
    )
