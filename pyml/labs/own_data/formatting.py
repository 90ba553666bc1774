"""Formats cell values, names and scores for the tabs and the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyml.lab import Run
from pyml.scene import Num, Text, Words


def truncate(text: object, max_length: int = 28) -> str:
    """Column names often differ only at the end, so keep that if `max_length` is 20 or more."""
    line = " ".join(str(text).split())
    if len(line) <= max_length:
        return line
    tail_length = max_length // 2 if max_length >= 20 else 0
    return f"{line[: max_length - tail_length - 1]}…{line[len(line) - tail_length :]}"


def format_value(value: Any, precision: int = 10) -> Words:
    if pd.isna(value) or value == "":
        return "–"
    if isinstance(value, pd.Timestamp):
        return format_date(value)
    if isinstance(value, int | float | np.number):
        value = float(value)
        if value % 1 == 0 and 0 <= value < 10_000:  # Years get no thousands separator.
            return f"{value:.0f}"
        integer_digits = len(f"{abs(value):.0f}") if abs(value) < 1e9 else 0
        return Num(value, f".{max(precision, integer_digits)}g")
    return truncate(value)


def format_date(value: pd.Timestamp) -> Words:
    """Return the date in the order of the reader's language, and its time unless that is 0:00."""
    day, _, time = str(value).partition(" ")
    date = Text(
        "format.date", **dict(zip(("year", "month", "day"), day.rsplit("-", 2), strict=True))
    )
    return date if time == "00:00:00" else [date, " ", time]


def format_class(value: Any, max_length: int = 28) -> str:
    return truncate(f"{value:.10g}" if isinstance(value, float) else value, max_length)


def format_names(names: Sequence[Any], max_count: int = 4) -> str:
    return ", ".join([*map(format_class, names[:max_count]), *["…"] * (len(names) > max_count)])


def format_score(run: Run, score: float | None) -> Num:
    return Num(score, ".1%" if run.models["split"].classes else ".3f")


def format_params(params: dict[str, Any]) -> Words:
    parts = ([name, " = ", Num(value, "g")] for name, value in params.items())
    return join_words(parts) or Text("no_settings")


def join_words(parts: Iterable[Words], separator: str = ", ") -> list[Words]:
    return [item for part in parts for item in (separator, part)][1:]


def get_model_title(run: Run, name: str) -> Text:
    is_logistic = name == "linear" and run["task"] == "classification"
    return Text("model.logistic" if is_logistic else f"model.{name}")


def get_metric_title(run: Run) -> Text:
    return Text(f"metric.{run.models['split'].metric}")
