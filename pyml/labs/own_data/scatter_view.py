"""The tab that plots two columns, and sends them to other labs."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from pyml.errors import InputError
from pyml.lab import Effect, Handover, Run
from pyml.labs.own_data.controls import make_column_select
from pyml.labs.own_data.formatting import format_class, truncate
from pyml.labs.own_data.plotting import (
    MAX_DOT_COUNT,
    get_class_tone,
    make_axis,
    make_date_axis,
    make_legend,
    sample_indices,
)
from pyml.plane.origin import RECEIVING_LABS, make_transfer_values
from pyml.scene import Axis, Block, Button, Buttons, Dots, Note, Panel, Plot, Scene, Text
from pyml.scene.forms import Select

MAX_CATEGORY_COUNT = 8
# The spam lab's limits. They are repeated here because its code loads only when it is opened.
MAX_MESSAGE_COUNT, MAX_MESSAGE_LENGTH = 2000, 1000


def make_scene(run: Run) -> Scene:
    rows = _get_visible_rows(run["frame"], run.models["split"])
    note = Text("scatter.some" if len(rows) > MAX_DOT_COUNT else "scatter.all", count=len(rows))
    title = Text("scatter.title", target=truncate(run["target"]))
    panel = Panel(title, [make_target_legend(run), make_plot(run), Note(note)])
    return Scene(panel, [*make_axis_selects(run), *_make_send_controls(run)])


def make_axis_selects(run: Run) -> list[Block]:
    pairs = zip(("across", "up"), get_axis_columns(run), strict=True)
    return [make_column_select(run, axis, list(run["frame"]), selected) for axis, selected in pairs]


def get_axis_columns(run: Run) -> tuple[str, str]:
    """Return the x and y columns. The defaults prefer continuous features and a numeric target."""
    first, *rest = run.cached(_rank_columns, run["frame"], run["features"], run["target"])
    second = run["target"] if run["task"] == "regression" or not rest else rest[0]
    x_name, y_name = (run[name] if run[name] in run["frame"] else None for name in ("across", "up"))
    return x_name or first, y_name or second


def _rank_columns(frame: pd.DataFrame, features: list[str], target: str) -> list[str]:
    def get_sort_key(name: str) -> tuple[bool, ...]:
        column = frame[name].head(1000)
        has_few_values = column.nunique() < 10
        return name == target, name not in features, not is_numeric_dtype(column), has_few_values

    return sorted(frame, key=get_sort_key)


def make_target_legend(run: Run) -> Block | None:
    split = run.models["split"]
    if split.problem:
        return None
    return make_legend(split) or Note(Text("scatter.shades", target=truncate(run["target"])))


def make_plot(run: Run, limit: int = MAX_DOT_COUNT, cover: bool = True) -> Plot:
    names = get_axis_columns(run)
    dots, x_axis, y_axis = run.cached(
        _make_dots, run["frame"], run.models["split"], run.experiment.tidy, names, limit
    )
    description = Text("scatter.description", across=truncate(names[0]), up=truncate(names[1]))
    return Plot([dots], x_axis, y_axis, description, cover=cover)


def _make_dots(
    frame: pd.DataFrame, split: Any, tidy: Any, names: tuple[str, str], limit: int
) -> tuple[Dots, Axis, Axis]:
    rows = _get_visible_rows(frame, split)
    sample = sample_indices(len(rows), limit)
    (x, x_axis), (y, y_axis) = (
        _encode_column(frame.loc[rows[sample], name], tidy, i) for i, name in enumerate(names)
    )
    is_complete = ~np.isnan(x + y)
    style: dict[str, Any] = {"tone": "accent", "opacity": 0.75}
    if not split.problem:
        targets = split.y[split.training][sample][is_complete]
        if split.classes:
            style["tone"] = list(map(get_class_tone, targets.tolist()))
        else:
            style["opacity"] = (0.15 + 0.85 * pd.Series(targets).rank(pct=True)).round(1).tolist()
    return Dots(x[is_complete], y[is_complete], size=4.5, **style), x_axis, y_axis


def _get_visible_rows(frame: pd.DataFrame, split: Any) -> pd.Index:
    """Return the training rows, or all rows if there is no split."""
    return frame.index if split.problem else split.X.index[split.training]


def _encode_column(column: pd.Series, tidy: Any, seed: int) -> tuple[Any, Axis]:
    """Return the coordinates and the axis of `column`. Categories get integers plus jitter."""
    name = column.name
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        values = tidy(column.to_frame())[name].to_numpy()
        build_axis = make_axis if is_numeric_dtype(column) else make_date_axis
        return values, build_axis(values[~np.isnan(values)], truncate(name, 40))
    counts = column.value_counts()
    frequent = counts.index[counts > 0][:MAX_CATEGORY_COUNT]
    lanes = frequent.get_indexer(column) % (len(frequent) + 1)  # The last is for all others.
    labels = [*(truncate(value, 12) for value in frequent), "…"][: lanes.max(initial=0) + 1]
    positions = (lanes + np.random.default_rng(seed).uniform(-0.3, 0.3, len(lanes))).round(2)
    ticks = range(len(labels))
    return positions, Axis(-0.5, len(labels) - 0.5, truncate(name, 40), ticks=ticks, labels=labels)


def _make_send_controls(run: Run) -> list[Block]:
    split = run.models["split"]
    if not (labs := _get_receiving_labs(run)):
        blocks: list[Block] = [Note(Text("send.impossible"))]
    else:
        selected = run["taker"] if run["taker"] in labs else labs[0]
        titles = [Text(f"option.taker.{lab}") for lab in labs]
        note_key = "send.note" if split.classes else "send.halves"
        blocks = [
            Select(Text("value.taker"), "taker", labs, selected, texts=titles),
            Buttons([Button(Text("send.points"), action="send_points", primary=True)]),
            Note(Text(note_key, target=truncate(run["target"]))),
        ]
    if text_column := _get_text_column(run):
        label = Text("send.texts", name=truncate(text_column))
        blocks.append(Buttons([Button(label, action="send_texts")]))
    return blocks


def _get_receiving_labs(run: Run) -> list[str]:
    split = run.models["split"]
    class_count = len(split.classes) or 2
    labs = [lab for lab, (limit, _) in RECEIVING_LABS.items() if class_count <= limit]
    return [] if split.problem else labs


def send_points(run: Run) -> Effect:
    """Send the training rows, with fold 0 held out. A numeric target is split at its median."""
    split, names = run.models["split"], get_axis_columns(run)
    if not _get_receiving_labs(run):
        return {}
    rows, tidy = _get_visible_rows(run["frame"], split), run.experiment.tidy
    columns = [run["frame"].loc[rows, name] for name in names]
    X = np.column_stack([_encode_column(column, tidy, i)[0] for i, column in enumerate(columns)])
    y, classes = split.y[split.training], list(map(format_class, split.classes))
    if not classes:
        median = min(np.median(y), y[y < y.max()].max(initial=y.min()))
        y = y > median
        classes = [f"{truncate(run['target'], 18)} {sign} {median:.4g}" for sign in "≤>"]
    handovers = make_transfer_values(
        X, y, np.isin(split.training, split.folds[0][1]), names, classes
    )
    if not handovers:
        raise InputError("no_complete_rows")
    lab = run["taker"] if run["taker"] in handovers else next(iter(handovers))
    return Handover(lab, handovers[lab])


def _get_text_column(run: Run) -> str | None:
    """Return the column with the most words per cell, or None unless the target is binary."""
    return run.cached(_find_text_column, run["frame"], run["target"])


def _find_text_column(frame: pd.DataFrame, target: str) -> str | None:
    texts = frame.drop(columns=target).select_dtypes(exclude=["number", "datetime"]).head(200)
    lengths = {name: texts[name].dropna().astype(str).str.count(r"\S+").mean() for name in texts}
    names = [name for name in lengths if lengths[name] >= 2.5]  # Mean words per cell.
    return max(names, key=lengths.__getitem__) if names and frame[target].nunique() == 2 else None


def send_texts(run: Run) -> Effect:
    if not (name := _get_text_column(run)):
        return {}
    rows = run["frame"][[name, run["target"]]].dropna()
    rows = rows.iloc[sample_indices(len(rows), MAX_MESSAGE_COUNT)]
    labels = rows[run["target"]].map(format_class).astype(str)
    counts = labels.value_counts()
    matches = [name for name in counts.index if name.lower() in ("spam", "1", "yes", "ja", "true")]
    spam = matches[0] if matches else counts.index[-1]  # Or the minority class.
    messages = [str(text)[:MAX_MESSAGE_LENGTH] for text in rows[name]]
    values = {"messages": messages, "labels": (labels == spam).astype(int).tolist()}
    return Handover("spam", values | {"mode": "training"})
