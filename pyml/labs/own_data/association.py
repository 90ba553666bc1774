"""Measures how closely a column is tied to the target, or to other columns."""

from itertools import pairwise

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from pyml.arrays import Floats, Ints
from pyml.labs.own_data.experiment import MAX_CLASS_COUNT, tidy

MIN_COUNT = 5  # The minimum of rows per class, or of distinct values, for any conclusion.
MAX_ONE_HOT_COUNT = 10


def is_ordered(column: pd.Series) -> bool:
    return bool(is_numeric_dtype(column) or is_datetime64_any_dtype(column))


def encode_values(column: pd.Series, use_ranks: bool = True) -> Floats:
    """Return centred ranks or one-hot columns of shape (row_count, width), with variance 1."""
    if use_ranks and is_ordered(column):
        values = column.rank(pct=True).fillna(0.5).to_numpy(float)[:, None]
    else:
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        frequent = np.argsort(-np.bincount(codes), kind="stable")[:MAX_ONE_HOT_COUNT]
        values = (codes[:, None] == frequent).astype(float)
    values = values - values.mean(axis=0)
    scale = np.sqrt(np.sum(values**2) / len(values))
    scaled: Floats = values / scale if scale > 1e-9 else np.zeros_like(values)
    return scaled


def compute_group_means(values: Floats, codes: Ints) -> Floats:
    """Return the means of `values`, of shape (group_count, width). `codes` run from 0 upwards."""
    sums = np.column_stack([np.bincount(codes, column) for column in values.T])
    means: Floats = sums / np.bincount(codes)[:, None]
    return means


def compute_intraclass_correlation(values: Floats, codes: Ints) -> float:
    """Return 1 if encoded `values` are equal within each group, and about 0 for random groups."""
    degrees = len(codes) - codes.max() - 1
    if not degrees or not values.any():
        return 0
    within = np.sum((values - compute_group_means(values, codes)[codes]) ** 2) / degrees
    return float(1 - within * (len(codes) - 1) / np.sum(values**2))


def depends_on(values: Floats, groups: pd.Series) -> bool:
    """Return whether encoded `values` differ between `groups` by clearly more than chance."""
    codes = pd.factorize(groups, use_na_sentinel=False)[0]
    standard_error = np.sqrt(2 * codes.max()) / len(codes)
    return bool(compute_intraclass_correlation(values, codes) > max(4 * standard_error, 0.01))


def is_relabelling(column: pd.Series, target: pd.Series) -> bool:
    """Return whether the values of `column`, or its being missing, name the classes one to one."""
    if len(target) < 3 * MIN_COUNT:  # So few rows can agree by chance.
        return False
    labels = column.isna() if column.nunique() > target.nunique() + 1 else column
    pairs = pd.DataFrame({"column": labels, "target": target})
    counts = pairs.value_counts(dropna=False).rename("row_count").reset_index()
    matched = counts.drop_duplicates("column").drop_duplicates("target")
    return bool(
        len(matched) == target.nunique() and matched["row_count"].sum() >= 0.99 * len(pairs)
    )


def is_conversion(column: pd.Series, target: pd.Series) -> bool:
    """Return whether `column` is `target` in another unit, up to rounding and with no noise."""
    x, y = tidy(pd.DataFrame({"x": column, "y": target})).dropna().to_numpy().T
    with np.errstate(all="ignore"):
        for a, b in (x, y), (np.log(x), y), (x, np.log(y)), (1 / x, y):
            if 1 - np.corrcoef(a, b)[0, 1] ** 2 < 1e-10:
                return True
    x, y = x - x.mean(), y - y.mean()
    slope = x @ y / (x @ x)
    residuals = y - slope * x
    # Rounding to a step leaves errors that are uniform within half a step.
    return any(
        np.abs(residuals).max() <= 0.65 * step and residuals.std() >= 0.22 * step
        for step in (_get_resolution(y), abs(slope) * _get_resolution(x))
    )


def _get_resolution(values: Floats) -> float:
    """Return the largest power of ten of which all differences between `values` are multiples."""
    differences = values - values[0]
    steps = (10.0**exponent for exponent in range(3, -7, -1))
    return next(
        (s for s in steps if np.allclose(differences, (differences / s).round() * s, 0, 1e-8)), 0
    )


def is_binning(column: pd.Series, target: pd.Series) -> bool:
    """Return whether the values of `column` cut `target` into adjacent ranges, as "passed" does.

    A cause leaves a gap between the ranges, or lets them overlap.
    """
    codes = pd.factorize(column)[0][np.argsort(target.to_numpy())]
    if np.count_nonzero(np.diff(codes[codes >= 0])) != codes.max():  # The ranges overlap.
        return False
    numbers = tidy(target.to_frame()).iloc[:, 0]
    ranges = numbers.groupby(column, observed=True).agg(["min", "max", "size"]).sort_values("min")
    if (ranges["size"] >= MIN_COUNT).sum() < 2 or numbers.nunique() < 2 * len(ranges):
        return False
    gaps = ranges["min"].to_numpy()[1:] - ranges["max"].to_numpy()[:-1]
    widths = (ranges["max"] - ranges["min"]).to_numpy()
    limit = np.maximum(np.minimum(widths[1:], widths[:-1]) / 4, np.diff(np.unique(numbers)).min())
    return bool((gaps > 0).all() and np.mean(gaps <= 1.001 * limit) >= 0.5)


def compute_spearman(column: pd.Series, target: pd.Series) -> float:
    pairs = pd.DataFrame({"column": column, "target": target}).dropna().rank()
    if len(pairs) < max(2 * MIN_COUNT, len(target) / 2) or pairs.nunique().min() < 2:
        return 0
    return float(abs(np.corrcoef(pairs["column"], pairs["target"])[0, 1]))


def compute_purity(column: pd.Series, target: pd.Series) -> float:
    """Return the leave-one-out balanced accuracy of predicting `target` from `column` alone."""
    class_sizes = target.value_counts()
    is_common = target.isin(class_sizes.index[class_sizes >= MIN_COUNT])
    column, (labels, classes) = column[is_common], pd.factorize(target[is_common])
    if not 2 <= len(classes) <= MAX_CLASS_COUNT:
        return 0
    is_continuous = is_ordered(column) and column.nunique() > 2 * len(classes)
    groups = _discretize_values(column.rank().to_numpy(float), labels) if is_continuous else column
    codes = pd.factorize(groups, use_na_sentinel=False)[0]  # Missingness can leak the class too.
    counts = np.zeros((codes.max() + 1, len(classes)))
    np.add.at(counts, (codes, labels), 1)
    totals = counts.sum(axis=0)
    fractions = counts / totals
    runner_up = np.sort(fractions, axis=1)[:, [-2]]
    is_correct = (counts - 1) / totals > runner_up
    return float((fractions * is_correct).sum(axis=0).mean())


def _discretize_values(values: Floats, labels: Ints) -> Ints:
    """Return bin indices, with edges that best separate adjacent classes. NaN gets -1."""
    is_present = ~np.isnan(values)
    by_class = [np.sort(values[is_present & (labels == y)]) for y in np.unique(labels[is_present])]
    edges = []
    for lower, upper in pairwise(sorted(by_class, key=lambda array: float(np.median(array)))):
        cdfs = [np.searchsorted(array, lower, "right") / len(array) for array in (lower, upper)]
        edges.append(lower[np.argmax(cdfs[0] - cdfs[1])])
    return np.where(is_present, np.searchsorted(np.sort(edges), values), -1)
