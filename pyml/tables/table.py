"""The reader's result types, and the formatting of cells for messages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyml.errors import InputError
from pyml.texts import read_shared_texts


@dataclass(frozen=True)
class Remark:
    """Reports what the reader skipped, merged, renamed or treated as missing."""

    key: str
    details: Mapping[str, Any]
    alternative: Mapping[str, Any] | None = None  # The correction that gives the other reading.

    def message(self, language: str) -> str:
        templates = read_shared_texts(language)
        plural = "one" if self.details.get("count") == 1 else "other"
        details = {k: _format_detail(value, language) for k, value in self.details.items()}
        return (templates.get(self.key) or templates[f"{self.key}.{plural}"]).format(**details)


def _format_detail(value: object, language: str) -> object:
    if not isinstance(value, float):
        return value
    return f"{value:g}".replace(".", "," if language == "de" else ".")


class Remarks(list[Remark]):
    def add(
        self, key: str, alternative: Mapping[str, Any] | None = None, /, **details: object
    ) -> None:
        self.append(Remark(f"table.remark.{key}", details, alternative))

    def add_for_lines(
        self,
        key: str,
        lines: Any,
        alternative: Mapping[str, Any] | None = None,
        /,
        **details: object,
    ) -> None:
        if len(lines):
            self.add(key, alternative, count=len(lines), lines=format_ranges(lines), **details)


@dataclass(frozen=True)
class Column:
    name: str
    kind: str  # number, category, date or text
    missing: int
    # The rest is only for the kind "number".
    mean: float | None = None
    unit: str | None = None
    notation: str | None = None  # See `notations.PlainColumn`.
    filler: float | None = None  # The number that counts as missing.


@dataclass(frozen=True)
class FlaggedCell:
    """A cell that the user should check, and can replace with the correction `cells`."""

    line: int
    column: str
    text: str
    reason: str  # "unreadable" and "unit" count as missing; "scale" keeps its value.


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of a file as a DataFrame, and how they were read."""

    name: str
    frame: pd.DataFrame = field(repr=False)
    columns: tuple[Column, ...]
    lines: NDArray[np.intp] = field(repr=False)  # Each row's first line in the file, from 1.
    remarks: tuple[Remark, ...] = field(repr=False)
    encoding: str | None  # None for a workbook, like `separator`.
    separator: str | None
    sheets: tuple[str, ...]
    sheet: str | None
    header: int  # The line number, or 0 if there is no header.
    decimal: str | None  # None if no cell shows it, like `date_order`.
    date_order: str | None
    content: bytes = field(repr=False)
    corrections: Mapping[str, Any]
    flagged_cells: tuple[FlaggedCell, ...] = field(default=(), repr=False)
    # The unparsed cells by column. Only `read_like` keeps them, since they take much memory.
    texts: Mapping[str, NDArray[np.object_]] = field(default_factory=dict, repr=False)

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise InputError("table.no_column", column=quote_cell(name), known=quote_cells(self.frame))


def quote_cell(cell: object, max_length: int = 40) -> str:
    """Return `cell` in quotes, truncated to `max_length` characters."""
    text = " ".join(str(cell).split())
    return f"'{text}'" if len(text) <= max_length else f"'{text[: max_length - 1]}…'"


def quote_cells(cells: Iterable[object], max_count: int = 12) -> str:
    cells = list(cells)
    return ", ".join([*map(quote_cell, cells[:max_count]), *["…"] * (len(cells) > max_count)])


def format_ranges(lines: Any, max_count: int = 6) -> str:
    """Format ascending line numbers as "1–3, 7"."""
    lines = np.asarray(lines)
    starts = np.flatnonzero(np.diff(lines, prepend=-1) != 1)
    ends = np.append(starts[1:], len(lines)) - 1
    pairs = zip(lines[starts[:max_count]], lines[ends[:max_count]], strict=True)
    ranges = [str(first) if first == last else f"{first}–{last}" for first, last in pairs]
    return ", ".join(ranges + ["…"] * (len(starts) > max_count))
