"""Distributions of scores: a single split against k folds, and with against without leakage."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyml.evaluation.lanes import lanes_plot, make_mean_column, spread_marks
from pyml.evaluation.luck import make_repeat_row
from pyml.lab import Run
from pyml.scene import (
    Axis,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
    get_class_tones,
)

OFFERED_REPEAT_COUNT = 100
DOMAIN = (0.25, 1.02)


def make_repeats_scene(run: Run) -> Scene:
    y, results, k = run.experiment.y, run.output["luck"], len(run.model["splits"])
    names = {name: Text(f"many.{name}", k=k) for name in ("single", "cv")}
    title = Text("many.title")
    plot = _plot_score_lanes(results, names, np.bincount(y).max() / len(y), title)
    statistics: dict[str, Any] = {
        "lowest": np.min,
        "mean": np.mean,
        "highest": np.max,
        "spread": np.std,
    }
    table: list[list[Words]] = []
    for label, statistic in statistics.items():
        values = [statistic([row[name] for row in results]) if results else None for name in names]
        table.append([Text(f"many.{label}"), *(Num(value, ".1%") for value in values)])
    legend = Text("many.key", repeats=len(results), k=k)
    return Scene(
        Panel(title, [plot, make_repeat_row(run, legend, OFFERED_REPEAT_COUNT)]),
        [Controls(["k", "depth"]), Table(["", *names.values()], table), Note(Text("many.note"))],
    )


def make_leakage_scene(run: Run) -> Scene:
    tables, means = run.models["leak"], run.output["leakage"]
    names = {name: Text(f"leak.{name}") for name in means}
    title = Text("leak.title")
    plot = _plot_score_lanes(tables, names, 0.5, title)
    sizes = {"rows": run.experiment.NOISE_ROWS, "columns": run["columns"]}
    legend = Text("leak.key", tables=run.experiment.NOISE_TABLES)
    figures = [Figure(Text(f"leak.{name}_mean"), Num(mean, ".0%")) for name, mean in means.items()]
    is_all_kept = run["kept"] >= run["columns"]
    scores = Panel(title, [plot, Note(legend, lines=3)], grow=1.3, first=True)
    best = Panel(Text("leak.best"), [_plot_best_columns(run), Note(Text("leak.chance"), lines=3)])
    return Scene(
        Row([scores, best]),
        [
            Controls(["columns", "kept"]),
            Figures(figures),
            Note(Text("leak.keeps_all") if is_all_kept else Text("leak.note", **sizes), lines=5),
        ],
    )


def _plot_score_lanes(
    results: Sequence[Mapping[str, float]], names: Mapping[str, Words], baseline: float, title: Text
) -> Plot:
    scores = [[result[name] for result in results] for name in names]
    rows, axis = np.arange(len(names)), Axis(*DOMAIN, Text("luck.accuracy"), format=".0%")
    marks = [
        Segments(baseline, rows - 0.26, baseline, rows + 0.46, tone="muted", dashed=True),
        Labels(baseline, 0.4, [Text("plane.baseline")], anchor="start", dx=5, tone="muted"),
        *spread_marks(scores, axis),
    ]
    means = make_mean_column([float(np.mean(lane)) if lane else None for lane in scores])
    return lanes_plot(list(names.values()), axis, marks, title, [means])


def _plot_best_columns(run: Run) -> Plot:
    marks: list[Mark] = []
    numbers = [None, None]
    if tables := run.models["leak"]:
        noise, labels = run.cached(run.experiment.make_noise, run["columns"], 0)
        best = tables[0]["best"]
        marks.append(Dots(*noise[:, best].T, tone=get_class_tones(labels), size=5))
        numbers = (best + 1).tolist()
    x_axis, y_axis = (Axis(-4, 4, Text("leak.column", number=Num(number))) for number in numbers)
    return Plot(marks, x_axis, y_axis, Text("leak.best"), aspect=1)
