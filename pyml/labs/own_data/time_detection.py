"""Finds a column of times at which neighbouring rows have similar targets."""

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from pyml.arrays import Floats
from pyml.labs.own_data.association import encode_values
from pyml.labs.own_data.column_roles import BIRTH_NAME, TIME_NAME, is_counter, is_year

MIN_TIME_COUNT = 10
MAX_CYCLE_LENGTH = 31  # Fewer repeating numbers may be hours, months or days of a month.
MIN_UNIX_TIME = 1e8


def find_time_column(
    rows: pd.DataFrame, target: str, is_regression: bool
) -> tuple[str | None, float]:
    """Return the column and the target's autocorrelation along it. `rows` must be shuffled."""
    correlations = {}
    for name, column in rows.drop(columns=target).select_dtypes(["number", "datetime"]).items():
        times = column.dropna()
        if len(times) < 0.8 * len(rows) or times.nunique() < MIN_TIME_COUNT:
            continue
        is_date = is_datetime64_any_dtype(times) and not BIRTH_NAME.search(name)
        is_clock = times.dtype.kind != "M" and bool(TIME_NAME.fullmatch(name)) and _is_clock(times)
        if not (is_date or is_clock or (times.dtype.kind != "M" and is_counter(times))):
            continue
        ordered = rows.loc[times.sort_values(kind="stable").index]
        y = encode_values(ordered[target], is_regression)
        correlation = _compute_autocorrelation(y)
        if correlation < max(0.1, 3.5 / np.sqrt(len(y))):
            continue
        if is_date or _is_series(ordered, name, target, y, is_clock):
            correlations[name] = correlation + 0.01 * is_date
    name = max(correlations, key=correlations.__getitem__, default=None)
    return name, correlations.get(name, 0)


def _is_clock(times: pd.Series) -> bool:
    """Return whether numbers run on like a clock, unlike a duration or a time of day."""
    if is_year(times) or times.min() > MIN_UNIX_TIME:
        return True
    counts = times.value_counts().sort_index()
    steps = np.diff(counts.index)
    is_regular = np.mean(np.isclose(steps, np.median(steps), rtol=0.2, atol=0)) >= 0.8
    is_balanced = np.mean(counts == counts.median()) >= 0.8
    return bool(
        is_regular and is_balanced and (counts.max() == 1 or times.max() > MAX_CYCLE_LENGTH)
    )


def _is_series(ordered: pd.DataFrame, name: str, target: str, y: Floats, is_clock: bool) -> bool:
    """Return whether a numeric column orders a time series, and is not merely a predictor."""
    others = ordered.drop(columns=[name, target])
    if others.empty or (not is_clock and _is_sorted(ordered[target])):
        return False
    # A straight trend can be learned from the column itself, so remove it first.
    x = encode_values(ordered[name])
    residuals = y - x @ (x.T @ y) / len(x)
    has_cycles = _compute_autocorrelation(residuals) >= max(0.3, 3 / np.sqrt(len(y)))
    numbers = (encode_values(column) for _, column in others.select_dtypes("number").items())
    has_drift = any(_compute_autocorrelation(values) >= 0.7 for values in numbers)
    if is_clock:
        return bool(has_cycles or has_drift)
    # A counter may only number the rows of a table that is ordered by something else.
    is_smooth = has_cycles and has_drift and _compute_autocorrelation(y) >= 0.85
    return is_smooth and not any(_is_sorted(column) for _, column in others.items())


def _is_sorted(column: pd.Series) -> bool:
    """Return whether equal values are adjacent, or nearly all steps go in one direction."""
    codes = pd.factorize(column.dropna(), sort=True)[0]
    directions = np.sign(np.diff(codes))
    directions = directions[directions != 0]
    if not directions.size:
        return False
    has_runs = len(directions) == codes.max() < len(codes) / 2
    return bool(has_runs or abs(directions.mean()) >= 0.8)


def _compute_autocorrelation(values: Floats) -> float:
    """Return the correlation between consecutive rows of the centred `values`."""
    return float(np.vdot(values[1:], values[:-1])) / max(float(np.vdot(values, values)), 1e-9)
