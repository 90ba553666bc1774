from collections import Counter
from fractions import Fraction
from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_labels
from pyml.lab import Values
from pyml.params import Numbers
from pyml.scene import Axis, Handles, Labels, Num, Plot, Rects, Segments, Text, get_class_tones

LABELS = [0, 0, 0, 0, 1, 1, 1, 1]
POSITIONS = [[1, 1], [2.5, 2], [4, 3], [7, 4], [5.5, 5], [6.5, 6], [8, 7], [9, 8]]


def has_unique_best_split(sorted_labels: list[int]) -> bool:
    def compute_purity(part: list[int]) -> Fraction:
        return Fraction(sum(count**2 for count in Counter(part).values()), len(part))

    cuts = range(1, len(sorted_labels))
    scores = [compute_purity(sorted_labels[:i]) + compute_purity(sorted_labels[i:]) for i in cuts]
    return scores.count(max(scores)) == 1


def make_case(rng: Random, size: int) -> Arguments:
    while not has_unique_best_split(labels := make_labels(rng, size + 3, rng.randint(2, 3))):
        pass
    rows = list(zip(sorted(rng.sample(range(30), len(labels))), labels, strict=True))
    rng.shuffle(rows)
    return [value for value, _ in rows], [label for _, label in rows]


def draw_threshold(best_threshold: AnyFunction, values: Values) -> Plot:
    # The offsets keep dragged values distinct, as the task promises.
    x = [row[0] + index * 1e-6 for index, row in enumerate(values["positions"].tolist())]
    threshold = float(best_threshold(x, LABELS))
    marks = [
        Rects(0, 0, threshold, 9, tone="well"),
        Segments(threshold, 0, threshold, 9, tone="accent", width=2.5),
        Labels(threshold, 9.6, [Num(threshold, ".2f")], bold=True),
    ]
    handles = Handles("positions", Text("point"), tone=get_class_tones(LABELS), along="x", snap=0.1)
    x_axis = Axis(0, 10, ticks=[0, 5, 10])
    return Plot(marks, x_axis, Axis(0, 10.2), Text("picture"), inputs=[handles], aspect=1)


EXERCISE = Exercise(
    id="best-split",
    position=10,
    labs=["tree", "forest", "tree-depth"],
    goal=Function(
        "best_threshold", [([1, 2, 6], [0, 0, 1]), ([9, 1, 5, 3], [1, 0, 1, 1])], make_case
    ),
    mistakes={
        "not_midway": ("(a + b) / 2", "a"),
        "unsorted": ("sorted(values)", "values"),
        "unweighted": ("len(part) * gini(part)", "gini(part)"),
        "worst": ("key=score_split", "key=lambda t: -score_split(t)"),
    },
    draw=draw_threshold,
    params=[Numbers("positions", POSITIONS, width=2, least=8, limit=8, low=0, high=10)],
)
