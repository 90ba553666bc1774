from itertools import cycle, islice
from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_point
from pyml.exercises.pictures import Point, make_plane_plot, make_point_marks, make_regions
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Dots, Plot

POINTS: list[Point] = [(3, 1), (-2, 1), (1, 3.5), (1, -3), (4, -1), (-3, -2), (-1, 4), (-1, -1)]
LABELS = [1, 0, 1, 0, 1, 0, 1, 0]
RATE = 0.2


def make_case(rng: Random, size: int) -> Arguments:
    inputs, weights = (list(make_point(rng, 1 + (size + 1) // 2)) for _ in range(2))
    total = sum(x * w for x, w in zip(inputs, weights, strict=True))
    threshold = total + rng.choice([-4, -1, 0, 1, 4])
    return weights, threshold, inputs, rng.randint(0, 1), rng.choice([1, 0.5, 0.1])


def draw_training(update_perceptron: AnyFunction, values: Values) -> Plot:
    weights, threshold = [-1.0, 0.5], 0.0
    examples = list(islice(cycle(zip(POINTS, LABELS, strict=True)), values["example_count"]))
    for point, label in examples:
        weights, threshold = update_perceptron(weights, threshold, list(point), label, RATE)
    regions = make_regions(lambda x: weights[0] * x[0] + weights[1] * x[1] >= threshold)
    rings = [Dots(x[0], x[1], tone="ink", size=10, hollow=True) for x, _ in examples[-1:]]
    return make_plane_plot([*regions, *rings, make_point_marks(POINTS, LABELS)])


EXERCISE = Exercise(
    id="perceptron-rule",
    position=12,
    labs=["logistic-regression"],
    goal=Function(
        "update_perceptron",
        [([0, 0], 1, [1, 2], 1, 1), ([1, 1], 1, [1, 2], 0, 0.5), ([1, 1], 1, [1, 2], 1, 1)],
        make_case,
    ),
    mistakes={
        "sign": ("label - output", "output - label"),
        "threshold_sign": ("threshold - rate", "threshold + rate"),
        "threshold_fixed": ("threshold - rate * error", "threshold"),
        "no_rate": ("rate * ", ""),
        "no_input": ("error * x", "error"),
        "strict": (">=", ">"),
    },
    draw=draw_training,
    params=[Integer("example_count", 8, low=0, high=24)],
)
