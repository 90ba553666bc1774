from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_labels
from pyml.exercises.scored_cases import LABELS, THRESHOLD, predict_labels
from pyml.lab import Values
from pyml.scene import Axis, Dots, Labels, Line, Num, Plot, Text


def make_case(rng: Random, size: int) -> Arguments:
    count, class_count = 2 * size + rng.randint(0, 1), rng.randint(2, 3)
    return make_labels(rng, count, class_count), make_labels(rng, count, class_count)


def draw_curve(accuracy: AnyFunction, values: Values) -> Plot:
    def compute_score(threshold: float) -> float:
        return float(accuracy(LABELS, predict_labels(threshold)))

    thresholds = [step / 100 for step in range(101)]
    x, y = values["threshold"], compute_score(values["threshold"])
    marks = [
        Line(thresholds, list(map(compute_score, thresholds)), tone="accent", width=2.5),
        Dots(x, y, tone="accent", size=6),
        Labels(x, y, [Num(y, ".2f")], dy=-12, bold=True, halo=True),
    ]
    x_axis = Axis(-0.1, 1.1, Text("value.threshold"), ticks=[0, 0.5, 1])
    y_axis = Axis(-0.05, 1.1, ticks=[0, 0.5, 1])
    return Plot(marks, x_axis, y_axis, Text("picture"), aspect=1, clip=True)


EXERCISE = Exercise(
    id="accuracy",
    position=5,
    labs=["split"],
    goal=Function("accuracy", [([0, 1, 1, 0], [0, 1, 0, 0]), ([2, 1], [2, 1])], make_case),
    mistakes={
        "count": (" / len(actual)", ""),
        "percent": ("return ", "return 100 * "),
        "error_rate": (" == ", " != "),
        "whole_division": (" / ", " // "),
        "only_ones": ("a == p", "a == p == 1"),
    },
    draw=draw_curve,
    params=[THRESHOLD],
)
