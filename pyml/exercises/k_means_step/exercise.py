import math
from collections.abc import Sequence
from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_point
from pyml.exercises.pictures import POINTS, Point, make_plane_plot, make_point_marks
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import CLASS_TONES, Dots, Line, Mark, Plot

FIRST_CENTRES: list[Point] = [(-4.4, 4.2), (-2, 3.4), (-4.2, -1.5)]


def find_nearest(point: Point, centres: Sequence[Point]) -> int:
    return min(range(len(centres)), key=lambda index: math.dist(point, centres[index]))


def make_case(rng: Random, size: int) -> Arguments:
    """Return a case in which every centre gets a point, and no point lies between two."""
    while True:
        centres = [make_point(rng, 2) for _ in range(2 + size // 4)]
        points = [make_point(rng, 2) for _ in range(size + 3)]
        distances = [{round(math.dist(point, centre), 9) for centre in centres} for point in points]
        used_indices = {find_nearest(point, centres) for point in points}
        if {len(used_indices), *map(len, distances)} == {len(centres)}:
            return points, centres


def draw_steps(k_means_step: AnyFunction, values: Values) -> Plot:
    history = [FIRST_CENTRES]
    for _ in range(values["step_count"]):
        history.append([(float(x), float(y)) for x, y in k_means_step(POINTS, history[-1])])
    marks: list[Mark] = [make_point_marks(POINTS, [find_nearest(x, history[-1]) for x in POINTS])]
    for tone, path in zip(CLASS_TONES, zip(*history, strict=True), strict=False):
        x, y = [centre[0] for centre in path], [centre[1] for centre in path]
        marks += [
            Line(x, y, tone=tone, dashed=True),
            Dots(x[-1], y[-1], tone=tone, shape="cross", size=9),
        ]
    return make_plane_plot(marks)


EXERCISE = Exercise(
    id="k-means-step",
    position=14,
    labs=["k-means"],
    goal=Function("k_means_step", [([(0, 0), (2, 4), (9, 8)], [(0, 1), (7, 7)])], make_case),
    mistakes={
        "farthest": ("min(distances)", "max(distances)"),
        "sum": (" / len(cluster)", ""),
        "all_points": ("len(cluster)", "len(points)"),
        "shared_list": ("[[] for _ in centres]", "[[]] * len(centres)"),
        "manhattan": ("math.dist(point, c)", "abs(point[0] - c[0]) + abs(point[1] - c[1])"),
    },
    draw=draw_steps,
    params=[Integer("step_count", 2, low=0, high=6)],
)
