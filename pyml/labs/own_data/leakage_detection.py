"""Finds identifiers and columns that restate the target, and proposes target, task and features."""

import re
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from pyml.labs.own_data import association, experiment
from pyml.labs.own_data.association import MIN_COUNT, is_ordered
from pyml.labs.own_data.column_roles import ID_NAME, is_counter, is_year

WARN_STRENGTH = 0.95  # How well one column alone must predict the target to be pointed out.
MAX_SAMPLE_SIZE = 5000  # A random sample of this many rows suffices to detect leakage.
TARGET_NAME = re.compile(r"(?i)target|label|class|klasse|ziel|outcome|survived|species|art|type?|y")


class Finding(NamedTuple):
    reason: str
    is_excluded: bool  # Whether the column is dropped by default, or only gets a warning.
    strength: float | None = None


def inspect_columns(
    frame: pd.DataFrame,
    text_columns: Collection[str],
    target: str,
    task: str,
    seed: int = 0,
    group_column: str | None = None,
    time_column: str | None = None,
    multi_selects: Collection[str] = (),
) -> dict[str, Finding]:
    """Return a finding for each column that is uninformative, leaks or is mostly missing.

    Columns are compared with the target on the training rows only.
    """
    labelled = frame[frame[target].notna()]
    findings = {}
    for name in frame.columns.drop(target):
        if name == group_column:
            findings[name] = Finding("group", True)
        elif name in multi_selects:
            continue
        elif reason := _detect_uninformative(labelled[name], name in text_columns):
            findings[name] = Finding(reason, True)
    features = propose_features(frame, target, findings) or list(findings)
    split = experiment.train_split(frame, target, task, features, seed, group_column, time_column)
    training = labelled if split.training is None else frame.loc[split.X.index[split.training]]
    sample = training.sample(min(len(training), MAX_SAMPLE_SIZE), random_state=0)

    for name in frame.columns.drop(target):
        column, reason = sample[name], findings[name].reason if name in findings else None
        if reason == "running" and (
            name == time_column or _is_informative(column, sample[target], task)
        ):
            del findings[name]
        if name in findings:
            continue
        if finding := _detect_leakage(column, sample[target], task):
            findings[name] = finding
        elif (missing_rate := column.isna().mean()) > 0.5:
            findings[name] = Finding("mostly_missing", False, missing_rate)
    # If no feature remains, downgrade exclusions to warnings, as for y = 2x with x = 1, 2, 3.
    for reason, downgraded in ("gives_away", "suspicious"), ("running", "only_running"):
        if not propose_features(frame, target, findings):
            names = [name for name in findings if findings[name].reason == reason]
            findings |= {key: Finding(downgraded, False, findings[key].strength) for key in names}
    return {name: findings[name] for name in frame if name in findings}


def propose_features(frame: pd.DataFrame, target: str, findings: dict[str, Finding]) -> list[str]:
    excluded = {target, *(name for name, finding in findings.items() if finding.is_excluded)}
    return [name for name in frame if name not in excluded]


def propose_target(frame: pd.DataFrame, text_columns: Collection[str]) -> str:
    """Return the last usable column, preferring names that match `TARGET_NAME`."""

    def is_usable(column: pd.Series) -> bool:
        is_unsuitable = is_datetime64_any_dtype(column) or column.isna().mean() > 0.5
        return not is_unsuitable and not _detect_uninformative(column, column.name in text_columns)

    names: list[str] = list(frame)[::-1]
    ranked = sorted(names, key=lambda name: not TARGET_NAME.fullmatch(name))
    return next((name for name in ranked if is_usable(frame[name])), names[0])


def propose_task(column: pd.Series) -> str:
    """Treat numbers as class labels if there are very few, or all are about equally frequent."""
    if not is_numeric_dtype(column):
        return "regression" if is_datetime64_any_dtype(column) else "classification"
    counts = column.value_counts()
    is_integer = (counts.index.to_numpy(float) % 1 == 0).all()
    is_balanced = len(counts) <= 12 and counts.max() <= 1.5 * counts.min()
    is_label = is_integer and counts.median() >= MIN_COUNT and (len(counts) <= 4 or is_balanced)
    return "classification" if len(counts) <= 2 or is_label else "regression"


def _detect_uninformative(column: pd.Series, is_text: bool) -> str | None:
    values = column.dropna()
    unique_count = values.nunique()
    # In a non-numeric column, missing counts as a value: "x" or empty is not constant.
    if unique_count + (len(values) < len(column) and not is_numeric_dtype(column)) <= 1:
        return "constant"
    if unique_count < MIN_COUNT:
        return None
    if ID_NAME.search(str(column.name)):
        return "identifier"
    if is_numeric_dtype(column):
        return "running" if is_counter(values) and not is_year(values) else None
    min_unique_count = min(len(column), 2 * MIN_COUNT)
    is_mostly_unique = unique_count > len(values) / 2 and unique_count >= min_unique_count
    if is_datetime64_any_dtype(column):
        return "running" if is_mostly_unique else None
    return "names" if is_mostly_unique else "text" if is_text else None


def _is_informative(column: pd.Series, target: pd.Series, task: str) -> bool:
    """Return whether a column of timestamps or consecutive numbers is more than an identifier."""
    if is_datetime64_any_dtype(column):
        periods = column.rank() * 5 // (len(column) + 1), column.dt.day_of_week, column.dt.hour // 3
        values = association.encode_values(target, task == "regression")
        return any(association.depends_on(values, period) for period in periods)
    if task != "regression" or not is_ordered(target):
        return False
    # In a table that is sorted by its target, the numbers are only the target's ranks.
    pairs = pd.DataFrame({"column": column, "target": target}).dropna().sort_values("column")
    is_rank = pairs["target"].is_monotonic_increasing or pairs["target"].is_monotonic_decreasing
    is_rank = is_rank and column.min() < MIN_COUNT
    return not is_rank and association.compute_spearman(column, target) >= WARN_STRENGTH


def _detect_leakage(column: pd.Series, target: pd.Series, task: str) -> Finding | None:
    if task == "classification":
        strength = association.compute_purity(column, target)
        restates = strength >= WARN_STRENGTH and association.is_relabelling(column, target)
    elif not is_ordered(target):
        return None
    elif column.nunique() <= 12 and association.is_binning(column, target):
        return Finding("made_from_target", len(target) >= 8 * MIN_COUNT)
    elif is_ordered(column):
        strength = association.compute_spearman(column, target)
        restates = strength >= WARN_STRENGTH and association.is_conversion(column, target)
    else:
        deciles = target.rank() * 10 // (len(target) + 1)
        strength = association.compute_purity(column, deciles)
        restates = strength >= WARN_STRENGTH and association.is_relabelling(column, target)
    if strength < WARN_STRENGTH:
        return None
    return Finding("gives_away" if restates else "suspicious", restates, strength)
