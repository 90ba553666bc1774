"""Proposes how to split a table: by groups, by time or at random. Row order plays no part."""

from typing import NamedTuple

import pandas as pd

from pyml.labs.own_data.group_detection import find_group_column
from pyml.labs.own_data.time_detection import find_time_column

MIN_ROW_COUNT = 20


class Proposal(NamedTuple):
    group: str | None = None
    time: str | None = None
    prefers_time: bool = False  # If there are both.


def propose_split(frame: pd.DataFrame, target: str, task: str) -> Proposal:
    rows = frame[frame[target].notna()]
    # Sorting by hash shuffles the rows into an order that the file's order does not affect.
    hashes = pd.util.hash_pandas_object(rows, index=False).drop_duplicates()
    rows = rows.loc[hashes.sort_values().index]
    if len(rows) < MIN_ROW_COUNT or rows[target].nunique() < 2:
        return Proposal()
    group, group_similarity = find_group_column(rows, target, task == "regression")
    time, time_similarity = find_time_column(rows, target, task == "regression")
    # In a time series, a month or a season also looks like a group, but a less uniform one.
    return Proposal(group, time, time_similarity > group_similarity + 0.05)
