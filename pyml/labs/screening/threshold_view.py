"""The tab that shows the confusion matrix, metrics and curves for one threshold."""

from typing import Any

import numpy as np

from pyml.lab import Run
from pyml.labs.screening.formulas import matches_formula
from pyml.labs.screening.plotting import make_confusion_table, make_strip_plot, set_threshold
from pyml.scene import (
    Axis,
    Cell,
    Column,
    Controls,
    Dots,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Row,
    Scene,
    Text,
    Words,
    Working,
)

MARKED_THRESHOLDS = np.arange(1, 10) / 10  # Thresholds that can be tapped on the curves.
LINKS = {
    "sensitivity": "tp+fn+sensitivity",
    "specificity": "tn+fp+specificity",
    "precision": "tp+fp+precision",
    "f1": "tp+fp+fn",
    "accuracy": "tp+tn",
}


def make_scene(run: Run) -> Scene:
    counts = run.output["scores"]["validation"]
    total = len(run.model["scored"]["validation"][0])
    title = Text("strip.title", count=total, threshold=run.output["threshold"])
    strip_panel = Panel(title, [make_strip_plot(run, "validation")], first=True)
    roc_panel = Panel(Text("roc.title", auc=run.output["auc"]), [_plot_roc(run)])
    pr_panel = Panel(Text("pr.title"), [_plot_precision_recall(run)])
    return Scene(
        Column([strip_panel, Row([roc_panel, pr_panel])]),
        [
            Controls(["features"]),
            make_confusion_table(counts),
            Working([_format_metric(name, counts, total) for name in LINKS]),
            Note(Text("matrix.key", right=counts["tn"] + counts["fp"], total=total)),
        ],
    )


def _format_metric(name: str, counts: dict[str, Any], total: int) -> Words:
    if not matches_formula(name, counts):
        return Text("working.edited", metric=Text(name), value=Num(counts[name], ".3g"))
    key = "no_precision" if counts[name] is None else name
    return Cell(Text(f"working.{key}", total=total, **counts), link=LINKS[name])


def _plot_roc(run: Run) -> Plot:
    current = run.output["scores"]["validation"]
    points = run.cached(_compute_points, run.experiment, run.model)
    fpr, tpr = run.model["roc"]
    marks: list[Mark] = [
        Line(np.r_[fpr, 1], np.r_[tpr, 0], tone="accent", fill=0.1, width=0),
        Line([0, 1], [0, 1], tone="muted", dashed=True, width=1),
        Labels(0.55, 0.5, [Text("guessing")], anchor="start", dy=4, tone="muted"),
        Line(fpr, tpr, width=2),
        _make_dots(1 - points["specificity"], points["sensitivity"], points["threshold"]),
        _make_marker(1 - current["specificity"], current["sensitivity"], "specificity"),
    ]
    description = Text("roc.title", auc=run.output["auc"])
    return Plot(marks, _make_axis("roc.x"), _make_axis("sensitivity"), description)


def _plot_precision_recall(run: Run) -> Plot:
    current = run.output["scores"]["validation"]
    points = run.cached(_compute_points, run.experiment, run.model)
    recall, precision = run.model["pr"]
    prevalence = run.model["scored"]["validation"][0].mean()
    marks: list[Mark] = [
        Line([0, 1], [prevalence, prevalence], tone="muted", dashed=True, width=1),
        Labels(0.5, prevalence, [Text("guessing")], dy=11, tone="muted"),
        Line(recall[:-1], precision[:-1], width=2),  # The last point has no positives.
        _make_dots(points["sensitivity"], points["precision"], points["threshold"]),
    ]
    if current["precision"] is not None:
        marks.append(_make_marker(current["sensitivity"], current["precision"], "precision"))
    return Plot(marks, _make_axis("pr.x"), _make_axis("precision"), Text("pr.title"))


def _compute_points(experiment: Any, model: Any) -> dict[str, Any]:
    _, scores = scored = model["scored"]["validation"]
    thresholds = MARKED_THRESHOLDS[scores.max() >= MARKED_THRESHOLDS]
    rows = [experiment.with_measures(**experiment.confusion(scored, t)) for t in thresholds]
    metrics = {name: np.array([row[name] for row in rows], float) for name in LINKS}
    return {"threshold": thresholds, **metrics}


def _make_dots(x: Any, y: Any, thresholds: Any) -> Dots:
    links = [f"stop-{index}" for index in range(len(thresholds))]
    tips = [Text("threshold_is", threshold=threshold) for threshold in thresholds]
    return Dots(x, y, size=4, link=links, sets=list(map(set_threshold, thresholds)), tip=tips)


def _make_marker(x: float, y: float, metric: str) -> Dots:
    return Dots(x, y, tone="accent", size=7.5, link=f"{LINKS[metric]} {metric} sensitivity")


def _make_axis(title: str) -> Axis:
    return Axis(0, 1, Text(title), ticks=[0, 0.5, 1], format=".0%")
