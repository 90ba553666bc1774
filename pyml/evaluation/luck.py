"""Repeated splits: the distribution of scores, and how often each model is best."""

from collections.abc import Mapping, Sequence

import numpy as np

from pyml.arrays import Floats
from pyml.evaluation.lanes import lanes_plot, make_mean_column, spread_marks
from pyml.lab import Run
from pyml.params import Integer
from pyml.scene import Axis, Button, Buttons, Column, Note, Num, Panel, Row, Text, Words


def repeats_param(default: int = 0, limit: int = 200) -> Integer:
    """Declare `repeats`: the number of further splits that `train_luck` evaluates."""
    return Integer("repeats", default, low=0, high=limit)


def count_wins(scores: Floats) -> Floats:
    """Return wins per model from `scores` (split_count, model_count). Ties share a win."""
    is_best = np.isclose(scores, scores.max(axis=1, keepdims=True), rtol=1e-9, atol=0)
    return np.asarray((is_best / is_best.sum(axis=1, keepdims=True)).sum(axis=0))


def luck_panel(
    run: Run,
    splits: Sequence[Mapping[str, float]],
    names: Mapping[str, Words],
    offer: int,
    domain: tuple[float, float],
    error_title: Words | None = None,
    grow: float | None = None,
) -> Panel:
    """`splits` holds scores by name. With `error_title`, lower is better, on a log axis.

    Scores are clipped to `domain`. The button sets `repeats` to `offer`.
    """
    axis = (
        Axis(*domain, error_title, log=True)
        if error_title
        else Axis(*domain, Text("luck.accuracy"), format=".0%")
    )
    scores = np.array([[split[name] for name in names] for split in splits]).reshape(-1, len(names))
    means = scores.mean(axis=0).tolist() if splits else [None] * len(names)
    columns = [make_mean_column(means, ".2g" if error_title else ".1%")]
    best_index = None
    if len(names) > 1:
        wins = count_wins(-scores if error_title else scores)
        columns.append((Text("lanes.wins"), [Num(count, ".4g") for count in wins.round(1)]))
        best_index = int(wins.argmax()) if (wins == wins.max()).sum() == 1 else None
    caption: Words = Text("luck.invitation")
    if run["repeats"]:
        caption = [Text("luck.open" if run["open_test"] else "luck.sealed", count=len(splits))]
        caption += [" ", Text("luck.ties")] * (len(names) > 1)
    marks = spread_marks(list(scores.T), axis)
    plot = lanes_plot(list(names.values()), axis, marks, caption, columns, best_index)
    return Panel(Text("luck.title"), [plot, make_repeat_row(run, caption, offer)], grow=grow)


def make_repeat_row(run: Run, caption: Words, repeat_count: int) -> Row:
    """Return `caption` beside a button that sets `repeats` to `repeat_count`."""
    start = Button(
        Text("luck.start", count=repeat_count),
        sets={"repeats": repeat_count},
        primary=True,
        disabled=run["repeats"] == repeat_count,
    )
    return Row([Column([Note(caption, lines=3)], grow=1.8), Buttons([start])])


def get_repeat_count(run: Run) -> int:
    """Return the total for a progress bar. Splits are computed only while their tab is visible."""
    is_visible = run[run.lab.tabs or ""] == "luck"
    return int(run["repeats"]) if is_visible else len(run.models["luck"])
