"""Gradient boosting: the residuals, the tree that is fitted to them, and the updated sum."""

from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.forest import panels
from pyml.labs.forest.geometry import get_boxes, get_decision_path, get_leaf_mask
from pyml.plane.origin import get_class_name
from pyml.plane.panels import QUERY, plane_panel
from pyml.plane.regions import regions
from pyml.scene import (
    Axis,
    Block,
    Column,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Text,
    Words,
    Working,
    get_class_tones,
)

MIN_RESIDUAL = 0.02  # Dots for smaller residuals would be under two pixels.


class LastTree(NamedTuple):
    """The tree of the last boosting round. With over two classes, that of the predicted class."""

    tree: Any
    class_index: int  # The index in `classes_` of the class that positive values favour.
    tones: list[str]  # For negative and positive values.


def get_last_tree(run: Run) -> LastTree:
    classes, trees = run.model.classes_, run.model.estimators_[-1]
    if len(trees) == 1:
        return LastTree(trees[0], 1, get_class_tones(classes))
    column = int(np.argmax(run.output["probabilities"]))
    return LastTree(trees[column], column, ["muted", *get_class_tones([classes[column]])])


def make_boosting_scene(run: Run) -> Scene:
    background, is_rough = regions(run, run.model)
    count = panels.count_trees(run)
    blocks: list[Block] = [panels.make_empty_note(run)]
    if "errors" in run.models["record"]:
        last = get_last_tree(run)
        name = get_class_name(run, run.model.classes_[last.class_index])
        note = "round.two" if len(run.model.classes_) == 2 else "round.many"
        blocks = [
            Row([_plot_residuals(run, last), _plot_leaf_values(run, last)], stay=True),
            Note(Text(note, name=name), lines=2),
            _make_working(run, last),
        ]
    title = Text("picture.boosting", count=count)
    plane = plane_panel(run, title, background, [QUERY], grow=panels.PLANE_GROW)
    heading = Text("round.title", number=count) if count else Text("round.none")
    panel = Panel(heading, blocks, grow=2.1, first=True)
    details = Column([panel, panels.make_score_panel(run)])
    side = panels.make_sidebar(run, ["boosting_depth", "rate"])
    return Scene(Row([plane, details]), side, rough=is_rough)


def _plot_thumbnail(run: Run, marks: list[Mark], title: Words) -> Plot:
    return Plot(
        [
            *marks,
            Rects(
                -MAX_COORDINATE,
                -MAX_COORDINATE,
                MAX_COORDINATE,
                MAX_COORDINATE,
                opacity=0,
                outline="faint",
            ),
            Dots(*run["query"], tone="accent", size=4.5),
            Labels(0, MAX_COORDINATE, [title], dy=-10, tone="muted"),
        ],
        Axis(-MAX_COORDINATE, MAX_COORDINATE),
        Axis(-MAX_COORDINATE, MAX_COORDINATE),
        title,
        aspect=1,
        keep_aspect=True,
        pad=(18, 2, 2, 2),
    )


def _get_sign_tones(values: Floats, last: LastTree) -> list[str]:
    return [last.tones[is_positive] for is_positive in (values > 0).tolist()]


def _plot_residuals(run: Run, last: LastTree) -> Plot:
    residuals = run.models["record"]["errors"][-2, :, last.class_index]
    is_visible = np.abs(residuals) >= MIN_RESIDUAL
    rows, residuals = np.flatnonzero(run["points"][:, 3] == 0)[is_visible], residuals[is_visible]
    max_size = 6 if len(is_visible) <= 300 else 3
    dots = Dots(
        *run["points"][rows, :2].T,
        tone=_get_sign_tones(residuals, last),
        size=max_size * np.sqrt(np.abs(residuals)),
        opacity=0.8,
        link=[f"point-{row}" for row in rows.tolist()],
    )
    return _plot_thumbnail(run, [dots], Text("round.errors"))


def _plot_leaf_values(run: Run, last: LastTree) -> Plot:
    leaves = get_leaf_mask(last.tree)
    boxes, values = get_boxes(last.tree)[leaves], last.tree.tree_.value[leaves, 0, 0]
    left, bottom, right, top = boxes.T
    marks = [
        Rects(
            *boxes.T,
            tone=_get_sign_tones(values, last),
            opacity=0.06 + 0.4 * np.tanh(np.abs(values)),
            outline="paper",
        ),
        Labels(
            (left + right) / 2,
            (bottom + top) / 2,
            [Num(value, "+.2f") for value in values],
            room=np.where(top - bottom > 0.9, right - left, 0),
        ),
    ]
    return _plot_thumbnail(run, marks, Text("round.tree"))


def _make_working(run: Run, last: LastTree) -> Working:
    totals, rate = run.output["totals"], run.model.learning_rate
    total = totals[0 if len(totals) == 1 else last.class_index]
    value = last.tree.tree_.value[get_decision_path(last.tree, run["query"])[-1], 0, 0]
    name = get_class_name(run, run.model.classes_[last.class_index])
    share = run.output["probabilities"][last.class_index]
    if len(totals) == 1:
        probability = Text("sum.sigmoid", name=name, negated=-total, share=share)
    else:
        terms = [[" + " if i else "", Text("sum.exp", total=t)] for i, t in enumerate(totals)]
        probability = Text("sum.softmax", name=name, total=total, terms=terms, share=share)
    step = Text("sum.step", before=total - rate * value, rate=rate, answer=value, total=total)
    # Another loss, such as "exponential", does not turn the totals into probabilities this way.
    has_formula = run.model.loss == "log_loss"
    return Working([Text("sum.title"), step, *([probability] if has_formula else [])])
