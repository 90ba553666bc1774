"""Finds a column whose values name persons, sites or devices that have several rows each.

An ordinary category has few values, or the other columns do not reveal it. A group can be
recognized from the other columns, which lets a model look up its target without learning a rule.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from pyml.arrays import Floats, Ints
from pyml.labs.own_data.association import (
    compute_group_means,
    compute_intraclass_correlation,
    encode_values,
    is_ordered,
)
from pyml.labs.own_data.column_roles import (
    CALENDAR_WORD,
    ENTITY_NAME,
    ID_NAME,
    OCCASION_NAME,
    is_counter,
)

MIN_GROUP_COUNT = 4.5  # An effective count, which discounts small groups.
MAX_CANDIDATE_COUNT = 6
MAX_FEATURE_COUNT = 20
SAMPLE_SIZE = 800


@dataclass
class Candidate:
    name: str
    is_named: bool  # Whether the column's name suggests an identifier.
    is_panel: bool  # Whether each group has at most one row per occasion, such as a day.
    group_count: float
    group_size: float
    codes: Ints  # The group of each row of a sample, like `y` and `features`.
    y: Floats
    features: list[Floats]


def find_group_column(
    rows: pd.DataFrame, target: str, is_regression: bool
) -> tuple[str | None, float]:
    """Return the column and the target's intraclass correlation. `rows` must be shuffled."""
    y = encode_values(rows[target], is_regression)
    features = {name: encode_values(rows[name]) for name in _select_features(rows, target)}
    occasions = [
        pd.factorize(column)[0]
        for name, column in rows.drop(columns=target).items()
        if column.dtype.kind == "M" or (OCCASION_NAME.fullmatch(name) and is_ordered(column))
    ]
    candidates = []
    for name, column in rows.drop(columns=target).select_dtypes(exclude="datetime").items():
        others = [values for other, values in features.items() if other != name]
        candidate = _make_candidate(column, y, others, occasions)
        if candidate and not (is_numeric_dtype(column) and _is_quantity(candidate)):
            candidates.append(candidate)
    candidates.sort(key=_compute_cohesion, reverse=True)
    if group := next(filter(_is_group, candidates[:MAX_CANDIDATE_COUNT]), None):
        return group.name, compute_intraclass_correlation(group.y, group.codes)
    return None, 0


def _select_features(rows: pd.DataFrame, target: str) -> list[str]:
    """Return the columns by which rows are compared. Those with many values identify rows best."""
    head = rows.drop(columns=target).head(SAMPLE_SIZE)
    counts = head.nunique().sort_values(ascending=False, kind="stable")

    def is_feature(name: str) -> bool:
        if not is_ordered(head[name]):
            return bool(counts[name] <= len(head) / 10)
        return (
            is_numeric_dtype(head[name])
            and not ID_NAME.search(name)
            and not is_counter(rows[name].dropna())
        )

    return list(filter(is_feature, counts.index[counts > 1]))[:MAX_FEATURE_COUNT]


def _make_candidate(
    column: pd.Series, y: Floats, features: list[Floats], occasions: list[Ints]
) -> Candidate | None:
    """Sample whole groups. Return None if `column` has too few groups, or hardly repeats."""
    name, is_number = str(column.name), is_numeric_dtype(column)
    if is_number and (np.any(column.to_numpy(float) % 1 > 0) or OCCASION_NAME.fullmatch(name)):
        return None
    codes, labels = pd.factorize(column, sort=is_number)
    sizes = np.bincount(codes[codes >= 0])
    if all(CALENDAR_WORD.fullmatch(str(label)) for label in labels):  # These recur in new data.
        return None
    # A "subject" is a person if it is numbered, and otherwise taught at school.
    is_subject = name.lower() == "subject" and any(map(str.isdigit, str(labels[:1].tolist())))
    is_named = bool(ID_NAME.search(name) or ENTITY_NAME.fullmatch(name) or is_subject)
    if sizes[sizes > 1].sum() < len(column) * (0.2 if is_named else 0.5):
        return None
    group_count = sizes.sum() ** 2 / np.sum(sizes.astype(float) ** 2)
    if group_count < MIN_GROUP_COUNT - is_named:
        return None
    is_panel = any(_is_key(codes, occasion) for occasion in occasions)
    # Take the rows of as many consecutive groups as make a sample, but of 40 groups at least.
    sampled_count = max(np.searchsorted(sizes.cumsum(), SAMPLE_SIZE), 40)
    indices = np.flatnonzero((codes >= 0) & (codes < sampled_count))[:SAMPLE_SIZE]
    codes = np.unique(codes[indices], return_inverse=True)[1]
    y, *features = (values[indices] - values[indices].mean(axis=0) for values in [y, *features])
    return Candidate(name, is_named, is_panel, group_count, sizes.mean(), codes, y, features)


def _is_key(groups: Ints, occasions: Ints) -> bool:
    """Return whether no pair of group and occasion repeats, although by chance many would."""
    pair_count = len(groups) * (len(groups) - 1) / 2
    group_rate, occasion_rate = (
        np.sum((counts := np.bincount(codes + 1).astype(float)) * (counts - 1)) / 2 / pair_count
        for codes in (groups, occasions)
    )
    expected_count = pair_count * group_rate * occasion_rate
    repeat_count = pd.DataFrame({"group": groups, "occasion": occasions}).duplicated().sum()
    return bool(expected_count >= 7 and repeat_count <= 0.02 * min(expected_count, len(groups)))


def _is_quantity(candidate: Candidate) -> bool:
    """Return whether adjacent numbers have similar rows, as ages have and identifiers have not."""
    if candidate.is_named or candidate.is_panel:
        return False
    codes = candidate.codes
    if codes.max() >= 30 and candidate.features:
        X, ranks = np.hstack(candidate.features), codes - codes.mean()
        norms = np.linalg.norm(X, axis=0) * np.linalg.norm(ranks)
        if (np.abs(ranks @ X) > 0.6 * norms).any():  # A feature correlates with the numbers.
            return True
    # A column that does not differ between the groups would only add noise.
    columns = [
        values * max(compute_intraclass_correlation(values, codes), 0)
        for values in [candidate.y, *candidate.features]
    ]
    means = compute_group_means(np.hstack(columns), codes)
    # In a random order, the squared difference of adjacent means is twice their variance.
    differences = np.mean(np.diff(means, axis=0) ** 2, axis=0)
    return bool(differences.sum() <= 0.6 * 2 * means.var(axis=0, ddof=1).sum())


def _compute_cohesion(candidate: Candidate) -> float:
    """Return how alike the rows of a group are, in the target and in the features."""
    target, *features = (
        compute_intraclass_correlation(values, candidate.codes)
        for values in [candidate.y, *candidate.features]
    )
    return target + float(np.mean(features or 0)) + 0.3 * candidate.is_named + candidate.is_panel


def _is_group(candidate: Candidate) -> bool:
    count, codes = candidate.group_count, candidate.codes
    similarity = compute_intraclass_correlation(candidate.y, codes)
    standard_error = np.sqrt(2 * codes.max()) / (len(codes) - codes.max())
    is_target_clustered = similarity > max(0.05, 4 * standard_error)
    recognition, inflation = _compare_neighbours(candidate)
    conditions = [
        candidate.is_panel,
        candidate.is_named and (count >= 10 or is_target_clustered or recognition >= 0.3),
        # The features reveal the group. The fewer the groups, the more this must matter.
        count >= 15 and recognition >= 0.5,
        count >= 15 and min(recognition, inflation) >= 0.15 and is_target_clustered,
        recognition >= 0.5 and inflation >= 0.25,
        # The column itself would let a model look up the target.
        count > max(18, candidate.group_size) and similarity >= 0.5 and is_target_clustered,
    ]
    return any(conditions)


def _compare_neighbours(candidate: Candidate) -> tuple[float, float]:
    """Return two measures of each row's nearest neighbour, from 0 (chance) to about 1.

    The first is how often it is in the row's own group. The second is how much better it predicts
    the target than the nearest neighbour from another group.
    """
    if not candidate.features:
        return 0, 0
    X, y, codes = np.hstack(candidate.features), candidate.y, candidate.codes
    distances = np.sum(X**2, axis=1) - 2 * X @ X.T  # Squared, less a constant for each row.
    distances += np.random.default_rng(0).random(distances.shape) * 1e-6  # Break ties at random.
    np.fill_diagonal(distances, np.inf)
    is_same_group = codes[:, None] == codes
    nearest, nearest_other = (
        distances.argmin(1),
        np.where(is_same_group, np.inf, distances).argmin(1),
    )
    chance = (is_same_group.sum() - len(codes)) / (len(codes) * (len(codes) - 1))
    recognition = (np.mean(codes[nearest] == codes) - chance) / (1 - chance)
    error, other_error = (np.sum((y - y[indices]) ** 2) for indices in (nearest, nearest_other))
    return float(recognition), float((other_error - error) / max(2 * np.sum(y**2), 1e-9))
