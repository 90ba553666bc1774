"""The parts of pictures that several exercises share."""

from collections.abc import Callable, Sequence

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_CLASS_COUNT
from pyml.exercise import AnyFunction
from pyml.plane.regions import make_region_marks, sample_grid
from pyml.scene import Axis, Dots, Input, Labels, Line, Mark, Num, Plot, Text, get_class_tones

Point = tuple[float, ...]

GRID_SIZE = 13  # Coarse, since each sample is a call of a learner's plain Python.
POINTS: list[Point] = [
    *[(-3.6, 3.1), (-2.2, 1.7), (-3.9, 0.4), (-0.9, 3.3), (1.9, -0.3)],
    *[(2.1, 2.9), (3.7, 1.5), (3.3, 3.8), (0.8, 1.4), (-2.4, -1.1)],
    *[(-0.7, -2.1), (1.2, -3.4), (-2.9, -3.2), (3.1, -2.3), (0.2, -0.6)],
]
LABELS = [0] * 5 + [1] * 5 + [2] * 5
GROUP_SIZE = 20


def make_plane_plot(marks: Sequence[Mark], inputs: Sequence[Input] | None = None) -> Plot:
    x, y = (Axis(-5, 5, ticks=[-4, 0, 4]) for _ in range(2))
    return Plot(marks, x, y, Text("picture"), inputs=inputs, aspect=1, keep_aspect=True, clip=True)


def make_point_marks(points: Sequence[Point], labels: Sequence[int]) -> Dots:
    x, y = np.array(points, dtype=float).T
    return Dots(x, y, tone=get_class_tones(labels), size=5)


def make_regions(classify: Callable[[Point], int]) -> list[Mark]:
    """Return the decision regions of a function from a point to a class index."""

    def predict_shares(X: Floats) -> Floats:
        shares: Floats = np.eye(MAX_CLASS_COUNT)[[int(classify(tuple(row))) for row in X.tolist()]]
        return shares

    return make_region_marks(sample_grid(predict_shares, GRID_SIZE))


def plot_impurity(impurity: AnyFunction, red_count: int) -> Plot:
    """Plot the impurity of GROUP_SIZE blue and red labels against the number of red ones."""
    counts = range(GROUP_SIZE + 1)
    heights = [float(impurity([1] * count + [0] * (GROUP_SIZE - count))) for count in counts]
    height = heights[red_count]
    tones = ["red"] * red_count + ["blue"] * (GROUP_SIZE - red_count)
    anchor = "start" if red_count < 3 else "end" if red_count > GROUP_SIZE - 3 else "middle"
    marks = [
        Line(counts, heights, tone="accent", width=2.5),
        Dots(np.arange(GROUP_SIZE) + 0.5, 1.3, tone=tones, size=3.5),
        Dots(red_count, height, tone="accent", size=6),
        Labels(
            red_count, height, [Num(height, ".3f")], dy=-12, anchor=anchor, bold=True, halo=True
        ),
    ]
    x = Axis(0, GROUP_SIZE, Text("value.red_count"), ticks=[0, 10, 20])
    return Plot(marks, x, Axis(-0.1, 1.4, ticks=[0, 0.5, 1]), Text("picture"), aspect=1, clip=True)
