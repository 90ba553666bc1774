"""Reads new data with the column names, kinds and formats of a reference table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyml.errors import InputError
from pyml.tables.cell_types import classify_cells
from pyml.tables.column_names import normalize_name
from pyml.tables.columns import ColumnReader
from pyml.tables.grid import RawColumn, clean_typed_text
from pyml.tables.reader import read_columns
from pyml.tables.table import Remarks, Table, quote_cell, quote_cells


def read_like(
    first: Table,
    source: Any,
    columns: Sequence[str] | None = None,
    name: str | None = None,
    **corrections: Any,
) -> Table:
    """Read `source`, which must have the `columns` of `first` (by default all), in any order.

    Shared columns get the names, kinds, units and spellings of `first`. Other columns are kept.
    """
    required = list(first.frame if columns is None else columns)

    def match_columns(raw_columns: list[RawColumn]) -> tuple[list[RawColumn], dict[str, str]]:
        file_names = {raw.name for raw in raw_columns}
        unmatched = {normalize_name(n): n for n in first.frame if n not in file_names}
        raw_columns = [
            raw
            if raw.name in first.frame
            else replace(raw, name=unmatched.pop(normalize_name(raw.name), raw.name))
            for raw in raw_columns
        ]
        names = [raw.name for raw in raw_columns]
        if missing := [column for column in required if column not in names]:
            details = {"columns": quote_cells(missing), "known": quote_cells(names)}
            raise InputError("table.lacks_columns", **details)
        return raw_columns, {c.name: c.kind for c in first.columns if c.name in names}

    if first.header == 0 and corrections.get("header") is None:
        corrections["header"] = 0
    return read_columns(source, name, corrections, first, match_columns)


def parse_cell(table: Table, column: str, typed: str, decimal: str | None = None) -> Any:
    """Parse `typed` as a float, Timestamp or str, by the kind of `column`; NaN or NaT if empty.

    `decimal` disambiguates 1.234, and defaults to the table's decimal mark.
    """
    kind = table.column(column).kind
    texts = np.array([clean_typed_text(typed)], object)
    raw = RawColumn(column, texts, classify_cells(texts), np.array([1]))
    reader = ColumnReader([raw], {column: kind}, {"decimal": decimal}, None, Remarks(), table)
    try:
        value = reader.read(raw)[1].iloc[0]
    except InputError as error:
        prefix = "ambiguous_" if "correction" in error.details else ""
        details = {"column": quote_cell(column), "value": quote_cell(typed)}
        problem = "unit" if error.key == "error.table.other_unit" else prefix + kind
        raise InputError(f"table.typed_{problem}", **details) from None
    return float(value) if kind == "number" else value
