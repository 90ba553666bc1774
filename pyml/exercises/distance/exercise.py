from random import Random

import numpy as np

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_point
from pyml.exercises.pictures import make_plane_plot
from pyml.lab import Values
from pyml.plane.data import make_query_param
from pyml.plane.panels import QUERY
from pyml.plane.regions import PLANE, make_grid_points
from pyml.scene import Contours, Dots, Labels, Num, Plot, Raster, Segments, quantize_opacity

GRID_SIZE = 21
MAX_DISTANCE = 8
TARGET = (2.0, 2.0)


def make_case(rng: Random, size: int) -> Arguments:
    a, b = make_point(rng, size), make_point(rng, size)
    return (a, b) if rng.random() < 0.5 else (tuple(x / 4 for x in a), tuple(x / 10 for x in b))


def draw_rings(distance: AnyFunction, values: Values) -> Plot:
    """Draw the lines of equal distance around the query, and its distance to TARGET."""
    query = tuple(values["query"].tolist())
    points = make_grid_points(GRID_SIZE).tolist()
    grid = np.array([float(distance(query, tuple(point))) for point in points])
    levels = grid.reshape(GRID_SIZE, GRID_SIZE) / MAX_DISTANCE
    rings = tuple(255 * radius / MAX_DISTANCE for radius in range(1, MAX_DISTANCE))
    label = Num(float(distance(query, TARGET)), ".2f")
    marks = [
        Raster(quantize_opacity(0.3 * (1 - levels.clip(0, 1))), *PLANE, tone="accent", smooth=True),
        Contours(quantize_opacity(levels), *PLANE, levels=rings, tone="muted", width=1),
        Segments(query[0], query[1], *TARGET, tone="ink", width=2),
        Dots(*TARGET, tone="blue", size=6),
        Labels(*TARGET, [label], dy=-13, bold=True, halo=True),
    ]
    return make_plane_plot(marks, [QUERY])


EXERCISE = Exercise(
    id="distance",
    position=1,
    labs=["knn", "knn-3d"],
    goal=Function(
        "distance",
        [
            ((0, 0), (3, 4)),
            ((1, 2), (4, 6)),
            ((5,), (2,)),
            ((1, 1), (1, 1)),
            ((0, 0, 0), (1, 2, 2)),
        ],
        make_case,
    ),
    mistakes={
        "no_root": ("math.sqrt(total)", "total"),
        "manhattan": ("(x - y) ** 2\n    return math.sqrt(total)", "abs(x - y)\n    return total"),
        "no_square": ("(x - y) ** 2", "abs(x - y)"),
        "doubled": ("** 2", "* 2"),
        "sum": ("(x - y)", "(x + y)"),
        "two_features": ("zip(a, b)", "[(a[0], b[0]), (a[1], b[1])]"),
        "last_feature": ("total +=", "total ="),
        "early_return": ("    return math", "        return math"),
        "halved": ("math.sqrt(total)", "total / 2"),
    },
    draw=draw_rings,
    params=[make_query_param(-1, -2)],
)
