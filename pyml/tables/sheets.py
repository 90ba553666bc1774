"""What the readers of XLSX, XLS and ODS share: a sheet's cells, as text."""

import datetime
import io
import re
import zipfile
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol

from pyml.tables import limits
from pyml.tables.grid import normalize_text
from pyml.tables.units import CONVERTIBLE_UNITS

NUMBER_TYPES = (int, float)  # Not bool.
# In a number format: quoted text, an escaped or padding character, a colour or a locale.
FORMAT_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


@dataclass
class Sheet:
    """Lines count from 1, and columns from 0. Blank rows are omitted."""

    lines: list[int] = field(default_factory=list)
    rows: list[tuple[str, ...]] = field(default_factory=list)
    is_number: list[tuple[bool, ...]] = field(default_factory=list)  # Same shape as `rows`.
    merged_ranges: list[tuple[int, int, int]] = field(default_factory=list)  # Column, top, bottom.
    hidden_lines: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)

    def add_row(self, line: int, cells: list[tuple[int, Any, str]]) -> None:
        """Append a row, given as (column, value, number format) in ascending column order."""
        texts, is_number = list[str](), list[bool]()
        for column, value, number_format in cells:
            if is_numeric := type(value) in NUMBER_TYPES:
                text = _format_number(value, number_format)
                # With leading zeros it is a code, as it would be in a CSV file.
                is_numeric = not (text[0] == "0" and len(text) > 1 and text.isdigit())
            elif value is None or not (text := _format_other_value(value)):
                continue
            if gap := column - len(texts):
                limits.check_grid(0, column)
                texts += [""] * gap
                is_number += [False] * gap
            texts.append(text)
            is_number.append(is_numeric)
        if texts:
            limits.check_grid(len(self.rows), len(texts))
            self.lines.append(line)
            self.rows.append(tuple(texts))
            self.is_number.append(tuple(is_number))


class Workbook(Protocol):
    visibility: dict[str, bool]  # Whether each sheet is visible, by name.

    def read_sheet(self, name: str, row_limit: int | None) -> Sheet:
        """Return the sheet's first `row_limit` non-blank rows, or all of them."""


def open_archive(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    unpacked_size = sum(part.file_size for part in archive.infolist())
    limits.check_bytes(unpacked_size, limits.MAX_UNPACKED_BYTES, "too_large_unpacked")
    return archive


def _format_number(value: float, number_format: str) -> str:
    """Return `value` as a CSV export has it, but unrounded: 0.455 formatted as 0% is "45.5%"."""
    width, unit = _parse_number_format(number_format)
    if unit == "%":
        return f"{100 * value:.15g}%"
    return repr(value).removesuffix(".0").zfill(width) + unit


def _format_other_value(value: object) -> str:
    if isinstance(value, str):  # "_x000D_" is how Excel writes a carriage return.
        return normalize_text(value.replace("_x000D_", "")).strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds()), 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return f"-{clock}" if value.days < 0 else clock
    return str(value).removesuffix(" 00:00:00")


@cache
def _parse_number_format(number_format: str) -> tuple[int, str]:
    """Return the width to which zeros pad a number, and the unit that follows it."""
    section = number_format.partition(";")[0]
    pattern = FORMAT_LITERAL.sub("", section)
    if "%" in pattern:
        return 0, "%"
    literal = re.sub(r'^[#0.,]+|["\\ ]', "", section)
    unit = f" {literal}" if literal in CONVERTIBLE_UNITS else ""
    return len(pattern) if re.fullmatch("000+", pattern) else 0, unit
