from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_labels
from pyml.exercises.scored_cases import LABELS, SCORES, THRESHOLD
from pyml.lab import Values
from pyml.scene import Axis, Dots, Line, Plot, Segments, Text


def make_case(rng: Random, size: int) -> Arguments:
    labels = [0, 1, *make_labels(rng, size + 1, 2)]
    rng.shuffle(labels)
    return [rng.randint(1, 9) / 10 for _ in labels], labels, rng.randint(2, 8) / 10


def draw_curve(roc_point: AnyFunction, values: Values) -> Plot:
    thresholds = [values["threshold"], 1, *reversed(SCORES)]
    rates = [roc_point(SCORES, LABELS, threshold) for threshold in thresholds]
    x, y = [float(fpr) for fpr, _ in rates], [float(tpr) for _, tpr in rates]
    marks = [
        Segments(0, 0, 1, 1, tone="faint", dashed=True),
        Line(x[1:], y[1:], tone="accent", width=2.5),
        Dots(x[0], y[0], tone="accent", size=6),
    ]
    x_axis, y_axis = (Axis(-0.06, 1.06, title, ticks=[0, 1]) for title in ("FPR", "TPR"))
    return Plot(marks, x_axis, y_axis, Text("picture"), aspect=1, keep_aspect=True, clip=True)


EXERCISE = Exercise(
    id="roc-point",
    position=15,
    labs=["roc", "screening"],
    goal=Function(
        "roc_point", [([0.2, 0.9], [0, 1], 0.5), ([0.1, 0.5, 0.8], [0, 0, 1], 0.5)], make_case
    ),
    mistakes={
        "swapped": ("return fpr, tpr", "return tpr, fpr"),
        "strict": (">=", ">"),
        "below": (">=", "<"),
        "all_cases": ("labels.count(", "len(labels) + 0 * ("),
        "counts": (" / labels.count(", " + 0 * ("),
    },
    draw=draw_curve,
    params=[THRESHOLD],
)
