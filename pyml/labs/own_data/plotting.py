"""Class colours, legends, axes and row sampling for plots."""

from typing import Any

import numpy as np
import pandas as pd

from pyml.labs.own_data.experiment import convert_to_dates
from pyml.labs.own_data.formatting import format_class, format_value
from pyml.scene import CLASS_TONES, Axis, Cell, Chips, Text, Words

MAX_DOT_COUNT = 400
LEGEND_SPACE = "\N{EN SPACE}"


def get_class_tone(label: int) -> str:
    return CLASS_TONES[label] if 0 <= label < len(CLASS_TONES) else "muted"


def make_class_cell(split: Any, label: int) -> Cell:
    return Cell(format_class(split.classes[label]), tone=get_class_tone(label))


def format_target(split: Any, value: Any) -> Words:
    """`value` is a class index, a number, or a date: a Timestamp or a fractional year."""
    if split.classes:
        return make_class_cell(split, int(value))
    if (unit := get_date_unit(split)) and not isinstance(value, pd.Timestamp):
        value = convert_to_dates([value], unit)[0]
    return format_value(value, 4)


def get_date_unit(split: Any) -> str | None:
    """Return the precision of a target that is a date. A learner's own `Split` may lack it."""
    return getattr(split, "date_unit", None)


def make_legend(split: Any, *extra_entries: Words) -> Chips | None:
    cells: list[Words] = [make_class_cell(split, label) for label in range(len(split.classes))]
    if len(cells) > len(CLASS_TONES):
        cells[len(CLASS_TONES) :] = [Cell(Text("other_classes"), tone="muted")]
    return Chips([[cell, LEGEND_SPACE] for cell in [*cells, *extra_entries]]) if cells else None


def make_axis(values: Any, title: Words, margin: float = 0.05) -> Axis:
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 1)
    padding = (high - low) * margin or abs(high) * margin or 1
    return Axis(low - padding, high + padding, title)


def make_date_axis(years: Any, title: Words) -> Axis:
    """Like `make_axis`, for fractional `years`, with two dates as ticks."""
    axis = make_axis(years, title)
    axis.ticks = np.interp([0.22, 0.78], [0, 1], [axis.start, axis.end]).tolist()
    unit = "D" if axis.end - axis.start > 7 / 365 else "min"
    axis.labels = list(map(format_value, convert_to_dates(axis.ticks, unit)))
    return axis


def sample_indices(row_count: int, max_count: int = MAX_DOT_COUNT) -> Any:
    """Return a sorted, deterministic sample of at most `max_count` row indices."""
    return np.sort(np.random.default_rng(0).permutation(row_count)[:max_count])
