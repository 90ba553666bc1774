import math
from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import has_majority, make_labels, make_point
from pyml.exercises.pictures import LABELS, POINTS, make_plane_plot, make_point_marks, make_regions
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Plot


def make_case(rng: Random, size: int) -> Arguments:
    """Return a case in which no two distances are equal, and the vote has no tie."""
    while True:
        feature_count = rng.choice([2, 2, 3, 4])
        query, *points = (make_point(rng, feature_count) for _ in range(2 * size + 2))
        labels, k = make_labels(rng, len(points), 3), rng.randint(1, size + 1)
        distances = [round(math.dist(point, query), 9) for point in points]
        nearest = [label for _, label in sorted(zip(distances, labels, strict=True))[:k]]
        if len(set(distances)) == len(points) and has_majority(nearest):
            return points, labels, query, k


def draw_regions(predict: AnyFunction, values: Values) -> Plot:
    regions = make_regions(lambda query: predict(POINTS, LABELS, query, values["k"]))
    return make_plane_plot([*regions, make_point_marks(POINTS, LABELS)])


LINE = [(0, 0), (2, 0), (3, 0), (9, 0)]

EXERCISE = Exercise(
    id="knn",
    position=4,
    labs=["knn", "knn-3d", "rock-paper-scissors"],
    goal=Function(
        "predict",
        [
            ([(0, 0), (5, 0)], [0, 1], (4, 0), 1),
            (LINE, [0, 1, 1, 0], (0, 1), 3),
            ([(3, 3), (5, 0)], [0, 1], (0, 0), 1),  # The Manhattan distance gives another result.
            ([(4, 4), (5, 0)], [0, 1], (0, 0), 1),  # So does the Chebyshev distance.
        ],
        make_case,
    ),
    mistakes={
        "farthest": ("pairs.sort()", "pairs.sort(reverse=True)"),
        "unsorted": ("pairs.sort()", "pass"),
        "only_nearest": ("[:k]", "[:1]"),
        "all_vote": ("[:k]", ""),
        "largest": ("max(votes, key=votes.count)", "max(votes)"),
        "count": ("max(votes, key=votes.count)", "max(map(votes.count, votes))"),
        "manhattan": ("math.dist(point, query)", "sum(abs(a - b) for a, b in zip(point, query))"),
        "two_features": ("math.dist(point, query)", "math.dist(point[:2], query[:2])"),
    },
    draw=draw_regions,
    params=[Integer("k", 3, low=1, high=9)],
)
