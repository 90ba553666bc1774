import math
from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import has_majority, make_labels
from pyml.exercises.pictures import (
    LABELS,
    POINTS,
    Point,
    make_plane_plot,
    make_point_marks,
    make_regions,
)
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Plot


def make_case(rng: Random, size: int) -> Arguments:
    while not has_majority(labels := make_labels(rng, size + 2, rng.randint(2, 5))):
        pass
    return (labels,)


def draw_regions(vote: AnyFunction, values: Values) -> Plot:
    def classify(query: Point) -> int:
        order = sorted(range(len(POINTS)), key=lambda index: math.dist(POINTS[index], query))
        labels = [LABELS[index] for index in order[: values["k"]]]
        while not has_majority(labels):  # The task promises that there is no tie.
            labels.pop()
        return int(vote(labels))

    return make_plane_plot([*make_regions(classify), make_point_marks(POINTS, LABELS)])


EXERCISE = Exercise(
    id="majority-vote",
    position=3,
    labs=["knn", "forest"],
    goal=Function("vote", [([0, 1, 1],), ([2, 0, 0, 1],), ([2, 2, 1, 0, 2],), ([1],)], make_case),
    mistakes={
        "count": ("return winner", "return labels.count(winner)"),
        "largest": ("return winner", "return max(labels)"),
        "rarest": (" > ", " < "),
        "mean": ("return winner", "return round(sum(labels) / len(labels))"),
        "two_classes": ("return winner", "return int(labels.count(1) > labels.count(0))"),
    },
    draw=draw_regions,
    params=[Integer("k", 5, low=1, high=9)],
)
