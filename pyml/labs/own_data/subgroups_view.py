"""Plots the score of each subgroup, with its confidence interval."""

import numpy as np
import pandas as pd

from pyml.evaluation.lanes import lanes_plot
from pyml.lab import Run
from pyml.labs.own_data.controls import make_column_select
from pyml.labs.own_data.formatting import format_score, get_metric_title, truncate
from pyml.labs.own_data.subgroups import can_form_subgroups, get_subgroup_scores
from pyml.scene import Axis, Block, Dots, Note, Num, Panel, Segments, Text, Words

MAX_LANE_COUNT = 12


def make_subgroup_select(run: Run) -> Block:
    return make_column_select(run, "by", run.cached(_list_columns, run["frame"]), _get_column(run))


def make_subgroup_panel(run: Run) -> Block:
    name, is_regression = _get_column(run), not run.models["split"].classes
    subgroups = get_subgroup_scores(run, name)
    largest = sorted(subgroups, key=lambda label: -subgroups[label]["rows"])[:MAX_LANE_COUNT]
    entries = {label: entry for label, entry in subgroups.items() if label in largest}
    scores = [entry["score"] for entry in entries.values()]
    spec, start = (".1f", -0.2) if is_regression else (".0%", 0)
    axis = Axis(start, 1.02, get_metric_title(run), ticks=[0, 0.5, 1], format=spec)
    lanes = [lane for lane, score in enumerate(scores) if score is not None]
    scored = [
        [entry["score"], *entry["interval"]] for entry in entries.values() if entry["interval"]
    ]
    x, low, high = np.reshape(scored, (-1, 3)).clip(start).round(4).T
    marks = [
        Segments(low, lanes, high, lanes, tone="accent", width=10, opacity=0.25),
        Dots(x, lanes, tone="accent", size=6),
    ]
    titles: list[Words] = [truncate(label, 23) or Text("rules.missing") for label in entries]
    columns: list[tuple[Words, list[Words]]] = [
        (Text("subgroups.score"), ["–" if x is None else format_score(run, x) for x in scores]),
        (Text("subgroups.rows"), [Num(entry["rows"]) for entry in entries.values()]),
    ]
    key = Text("subgroups.key")
    plot = lanes_plot(titles, axis, marks, key, columns, names_beside=True)
    limit = Text("subgroups.largest", count=MAX_LANE_COUNT, all=len(subgroups))
    note = Note([key, " ", limit] if len(subgroups) > MAX_LANE_COUNT else key)
    return Panel(Text("subgroups.title", name=truncate(name)), [plot, note])


def _list_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name in frame if can_form_subgroups(frame[name])]


def _get_column(run: Run) -> str:
    """Return the value `by`, or else the first feature with few values."""
    names, head = run.cached(_list_columns, run["frame"]), run["frame"].head(1000)
    if run["by"] in names:
        return str(run["by"])
    return min(names, key=lambda name: (name == run["target"], not 2 <= head[name].nunique() <= 8))
