"""Scores the held-out predictions separately for each value of a column."""

from typing import Any

import numpy as np
import pandas as pd

from pyml.errors import InputError
from pyml.lab import Run, Values
from pyml.labs.own_data.association import MIN_COUNT, is_ordered
from pyml.labs.own_data.confidence import compute_interval
from pyml.labs.own_data.derived import check_columns
from pyml.labs.own_data.experiment import score
from pyml.tables import Table

MAX_SUBGROUP_COUNT = 50
MAX_NUMBER_COUNT = 8  # A column with more distinct numbers or dates is cut into quarters.


def can_form_subgroups(column: pd.Series) -> bool:
    return is_ordered(column) or column.nunique() <= MAX_SUBGROUP_COUNT


def check_subgroup_column(source: Table, name: str) -> None:
    check_columns(source, "by", [name])
    if not can_form_subgroups(source.frame[name]):
        raise InputError("too_many_subgroups", name="by", column=name, limit=MAX_SUBGROUP_COUNT)


def report_subgroups(run: Run) -> Values:
    """Return the entry `subgroups` of `.result`, if the value `by` names a column."""
    if not run["by"] or run.output["problem"]:
        return {}
    check_subgroup_column(run["source"], run["by"])
    return {"subgroups": get_subgroup_scores(run, run["by"])}


def get_subgroup_scores(run: Run, name: str) -> dict[str, Values]:
    explanation = run.models["explanation"]
    if not explanation:
        return {}
    arguments = run.models["split"], explanation["rows"], explanation["predicted"]
    return run.cached(_score_subgroups, run["frame"], name, *arguments)


def _score_subgroups(
    frame: pd.DataFrame, name: str, split: Any, rows: Any, predicted: Any
) -> dict[str, Values]:
    """Return `rows`, `score` and `interval` by subgroup. Missing values form the subgroup ""."""
    values = _label_rows(frame[name])[split.X.index[rows]].reset_index(drop=True)
    subgroups: dict[str, Values] = {}
    for label, members in values.groupby(values, observed=True):
        y, indices = split.y[rows[members.index]], members.index
        entry: dict[str, Any] = {"rows": len(y), "score": None, "interval": None}
        if split.classes or len(np.unique(y)) >= MIN_COUNT:  # R² divides by the variance of y.
            entry["score"] = score(split.metric, y, predicted[indices])
            entry["interval"] = compute_interval(split, rows[indices], predicted[indices])
        subgroups[str(label)] = entry
    return subgroups


def _label_rows(column: pd.Series) -> pd.Series:
    """Return each row's subgroup, as a categorical in the order of the column's values."""
    values = column.dropna().sort_values()
    keys = values
    if is_ordered(values) and values.nunique() > MAX_NUMBER_COUNT:
        keys = (values.rank(method="min") - 1) * 4 // len(values)
    labels = pd.Series("", column.index)
    for _, members in values.groupby(keys, observed=True):
        bounds = dict.fromkeys(map(_format_bound, members.iloc[[0, -1]]))
        labels[members.index] = " – ".join(bounds)
    return labels.astype(pd.CategoricalDtype(list(dict.fromkeys([*labels[values.index], ""]))))


def _format_bound(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
