from pyml.exercise import AnyFunction, Exercise, Function
from pyml.exercises.cases import make_prediction_case
from pyml.exercises.scored_cases import LABELS, THRESHOLD, predict_labels
from pyml.lab import Values
from pyml.scene import Axis, Labels, Num, Plot, Rects, Text


def draw_matrix(count_outcomes: AnyFunction, values: Values) -> Plot:
    tp, fp, fn, tn = map(float, count_outcomes(LABELS, predict_labels(values["threshold"])))
    counts = [tp, fn, fp, tn]
    x, y = [0, 1, 0, 1], [0, 0, 1, 1]
    edges = [[centre + offset for centre in axis] for offset in (-0.48, 0.48) for axis in (x, y)]
    opacities = [0.08 + min(abs(count), 6) / 14 for count in counts]
    marks = [
        Rects(
            edges[0],
            edges[1],
            edges[2],
            edges[3],
            tone=["green", "orange", "orange", "green"],
            opacity=opacities,
            corner=6,
        ),
        Labels(x, y, [Num(count) for count in counts], size=22, bold=True, dy=-4),
        Labels(x, y, ["TP", "FN", "FP", "TN"], dy=16),
    ]
    x_axis = Axis(-0.5, 1.5, Text("axis.predicted"), ticks=[0, 1], labels=["1", "0"])
    y_axis = Axis(1.5, -0.5, Text("axis.actual"), ticks=[0, 1], labels=["1", "0"])
    return Plot(marks, x_axis, y_axis, Text("picture"), aspect=1, keep_aspect=True)


EXERCISE = Exercise(
    id="confusion-counts",
    position=6,
    labs=["screening", "roc"],
    goal=Function(
        "count_outcomes", [([1, 1, 0], [1, 0, 0]), ([0, 0, 1], [1, 1, 1])], make_prediction_case
    ),
    mistakes={
        "errors_swapped": ("return tp, fp, fn, tn", "return tp, fn, fp, tn"),
        "classes_swapped": ("return tp, fp, fn, tn", "return tn, fn, fp, tp"),
        "order": ("return tp, fp, fn, tn", "return tp, tn, fp, fn"),
        "not_added": ("+= 1", "= 1"),
    },
    draw=draw_matrix,
    params=[THRESHOLD],
)
