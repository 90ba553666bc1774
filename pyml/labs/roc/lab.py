from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.lab import Algorithm, Lab, Prediction, Run, Task, Values
from pyml.labs.roc.view import view
from pyml.params import Integer, Numbers
from pyml.params.class_labels import encode_binary_labels

MAX_POINT_COUNT = 1_000_000
SCORES = [0.07, 0.15, 0.23, 0.31, 0.39, 0.46, 0.54, 0.62, 0.7, 0.78, 0.86, 0.94]
LABELS = [0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1]


def _make_add_action(label: int) -> Callable[[Run], Values]:
    def add_point(run: Run) -> Values:
        scores = run["scores"]
        edges = np.sort(np.clip([0, *scores, 1], 0, 1))
        widest = np.diff(edges).argmax()
        return {
            "scores": [*scores, round(edges[widest : widest + 2].mean(), 2)],
            "labels": [*run["labels"], label],
            "selected": len(scores),
        }

    return add_point


def _delete_point(run: Run) -> Values:
    count = len(run["scores"])
    mask = np.arange(count) != min(run["selected"], count - 1)
    return {name: run[name][mask].tolist() for name in ("scores", "labels")}


def _get_gini_sign(run: Run) -> str:
    gini = run.output["gini"]
    return "negative" if gini < 0 else "positive" if gini > 0 else "zero"


def _has_ties_but_no_inversions(run: Run) -> bool:
    pairs = run.output["pairs"]
    return bool(pairs and pairs["tied"] and pairs["right"] and not pairs["wrong"])


def _encode_labels(values: Values) -> dict[str, Any]:
    if "labels" not in values:
        return dict(values)
    return {**values, "labels": encode_binary_labels("labels", values["labels"])}


LAB = Lab(
    id="roc",
    chapter="evaluation",
    position=1,
    params=[
        Numbers("scores", SCORES, limit=MAX_POINT_COUNT),
        Numbers(
            "labels", LABELS, limit=MAX_POINT_COUNT, low=0, high=1, whole=True, as_many_as="scores"
        ),
        Integer("selected", 6, low=0, high=MAX_POINT_COUNT, passing=True),
    ],
    view=view,
    algorithm=Algorithm("pyml.algorithms.roc", suggestion="steps = [0.75, 0.5, 0.25, 0]"),
    prepare_call=_encode_labels,
    results=["auc", "gini", "threshold", "tpr", "fpr", "confusion", "pairs"],
    presets={
        "perfect": {"scores": SCORES, "labels": [0] * 6 + [1] * 6, "selected": 6},
        "reversed": {"scores": SCORES, "labels": [1] * 6 + [0] * 6, "selected": 6},
        "coin": {"scores": SCORES, "labels": [0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0], "selected": 6},
    },
    actions={
        "add_blue": _make_add_action(0),
        "add_red": _make_add_action(1),
        "delete": _delete_point,
    },
    tasks=[
        Task(
            "catch_all",
            lambda run: run.output["tpr"] == 1 and 0 < (run.output["fpr"] or 0) <= 0.5,
            solution={"selected": 3},
        ),
        Prediction(
            "swap",
            options=["positive", "zero", "negative"],
            setup={"scores": SCORES, "labels": [1 - label for label in LABELS]},
            answer=_get_gini_sign,
        ),
        Task(
            "tie",
            _has_ties_but_no_inversions,
            solution={"scores": [0.2, 0.5, 0.5, 0.8], "labels": [0, 0, 1, 1]},
        ),
    ],
)
