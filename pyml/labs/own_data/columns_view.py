"""The tab on which target and features are chosen."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from pyml.lab import Run
from pyml.labs.own_data.controls import make_column_select, paginate
from pyml.labs.own_data.formatting import format_names, format_value, truncate
from pyml.labs.own_data.plotting import make_legend
from pyml.labs.own_data.split_controls import make_split_controls
from pyml.labs.own_data.split_summary import describe_problem, describe_split, describe_split_kind
from pyml.scene import CLASS_TONES, Button, Buttons, Cell, Controls, Note, Panel, Scene, Text, Words
from pyml.scene.forms import Check, Form, Sheet, Spark

PAGE_SIZE = 60
BIN_COUNT = 12


def make_scene(run: Run) -> Scene:
    frame, split = run["frame"], run.models["split"]
    columns, pager = paginate(run, list(frame), PAGE_SIZE)
    summaries = run.cached(_summarize_all, frame, split, columns)
    rows = [_make_row(run, name, *cells) for name, cells in zip(columns, summaries, strict=True)]
    candidates = list(frame.columns.drop(run["target"]))
    used_count = len(set(candidates) & set(run["features"]))
    buttons = [
        Button(Text("columns.proposed"), sets={"features": None}),
        Button(Text("columns.all"), sets={"features": candidates}),
        Button(Text("columns.none"), sets={"features": []}),
    ]
    notes = [Note(describe_problem(run), "notice")] if split.problem else []
    if reason := describe_split_kind(run):
        notes.append(Note(reason))
    if unused := [name for name in candidates if name not in run["features"]]:
        notes.append(Note(Text("columns.left_out", why=format_names(unused, 8))))
    sealed = Cell(Text("columns.sealed"), tone="faint")
    legend = None if split.problem else make_legend(split, sealed)
    title = Text("columns.title", used=used_count, all=len(candidates))
    return Scene(
        Panel(title, [legend, Sheet([], rows), pager]),
        [
            make_column_select(run, "target", list(frame), run["target"]),
            Controls(["task"]),
            Buttons(buttons, Text("value.features")),
            *make_split_controls(run),
            Form([*notes, *map(Note, describe_split(run))], wide=True),
        ],
    )


def describe_finding(run: Run, name: str) -> Text:
    finding, state = run["findings"][name], "careful" if name in run["features"] else "left_out"
    return Text(
        f"columns.{state}", why=Text(f"finding.{finding.reason}", strength=finding.strength)
    )


def _make_row(run: Run, name: str, spark: Spark, summary: Words) -> list[Words]:
    if name == run["target"]:
        heading = Cell(Text("columns.target", name=truncate(name, 90)), strong=True)
        return [heading, spark, summary]
    checkbox = Check(truncate(name, 90), "features", name)
    if name in run["multi_selects"]:
        return [checkbox, spark, Text("spread.multi_select")]
    if name not in run["findings"]:
        return [checkbox, spark, summary]
    tint = "yellow" if name in run["features"] else "muted"
    return [checkbox, spark, Cell(describe_finding(run, name), tint=tint)]


def _summarize_all(frame: pd.DataFrame, split: Any, names: list[str]) -> list[tuple[Spark, Words]]:
    """Return each column's histogram, stacked by class, and summary. Test rows have no colour."""
    labels = pd.Series(-1, frame.index)
    if split.classes and not split.problem:
        labels[split.X.index[split.training]] = split.y[split.training]
    layers = labels.where(labels < len(CLASS_TONES), -1).to_numpy()
    return [(_make_histogram(frame[name], layers), _describe_column(frame[name])) for name in names]


def _make_histogram(column: pd.Series, layers: Any) -> Spark:
    is_present = column.notna().to_numpy()
    values, layers = column[is_present], layers[is_present]
    is_ordered = is_numeric_dtype(values) or is_datetime64_any_dtype(values)
    if is_ordered and values.nunique() > BIN_COUNT:
        halves = pd.to_numeric(values).to_numpy(float) / 2  # Their differences cannot overflow.
        fractions = (halves - halves.min()) / np.ptp(halves)
        bins = np.minimum(fractions * BIN_COUNT, BIN_COUNT - 1).astype(int)
    elif is_ordered:
        bins = pd.factorize(values, sort=True)[0]
    else:
        bins = values.value_counts().index[:BIN_COUNT].get_indexer(values)
    labels, layer_indices = np.unique(layers % (len(CLASS_TONES) + 1), return_inverse=True)
    counts = np.zeros((bins.max(initial=0) + 1, len(labels)))
    np.add.at(counts, (bins[bins >= 0], layer_indices[bins >= 0]), 1)
    # Quantize to about one pixel. Rounding up keeps every non-empty bin visible.
    heights = np.ceil(counts / max(counts.sum(axis=1).max(), 1) * 22).astype(int) * 4
    tones = [CLASS_TONES[label] if label < len(CLASS_TONES) else "faint" for label in labels]
    return Spark(heights.tolist(), tones if len(tones) > 1 else ["accent"], Text("columns.spark"))


def _describe_column(column: pd.Series) -> Words:
    values, missing_count = column.dropna(), int(column.isna().sum())
    suffix = [" ", Text("spread.missing", count=missing_count)] if missing_count else []
    if len(values) and is_numeric_dtype(values):
        low, median, high = (format_value(value, 4) for value in values.quantile([0, 0.5, 1]))
        return [Text("spread.numbers", low=low, median=median, high=high), *suffix]
    if len(values) and is_datetime64_any_dtype(values):
        low, high = format_value(values.min()), format_value(values.max())
        return [Text("spread.dates", low=low, high=high), *suffix]
    names = list(values.value_counts().index)
    return [Text("spread.categories", count=len(names), names=format_names(names)), *suffix]
