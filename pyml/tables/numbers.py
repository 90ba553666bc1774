"""Parses numbers with either decimal mark, thousands separators and units."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.tables import cell_types
from pyml.tables.cell_types import (
    AMBIGUOUS_COMMA,
    AMBIGUOUS_POINT,
    COMMA,
    NATIVE_NUMBER,
    POINT,
    Mask,
)
from pyml.tables.corrections import Undecided
from pyml.tables.grid import RawColumn
from pyml.tables.table import Remarks
from pyml.tables.units import UNIT_ALIASES

IDENTIFIER = re.compile(r"0\d{2,}|\d{16,}")


def detect_marks(types: cell_types.CellTypes) -> set[str]:
    """Return the decimal marks that occur unambiguously."""
    return {mark for mark, type_ in ((".", POINT), (",", COMMA)) if (types == type_).any()}


def find_identifier(column: RawColumn) -> int | None:
    """Return the row of the first postcode, or identifier that is too long for a float."""
    text_rows = np.flatnonzero(column.types > NATIVE_NUMBER)
    if detect_marks(column.types):
        return None
    codes, shapes = cell_types.factorize_shapes(column.texts[text_rows])
    rows = text_rows[np.array([bool(IDENTIFIER.fullmatch(shape)) for shape in shapes], bool)[codes]]
    return int(rows[0]) if len(rows) else None


def infer_mark(column: RawColumn) -> str | None:
    """Beside 950, 12.500 has a thousands separator: decimals would be 950.000, or else 12.5."""
    ambiguous = column.types >= AMBIGUOUS_POINT
    if len(np.unique(column.types[ambiguous])) != 1:
        return None
    integers = column.texts[column.types == cell_types.INTEGER]
    has_hundreds = re.search(r"(?m)^\D*\d{3}\D*$", "\n".join(integers))
    has_trailing_zero = re.search(r"[.,]\d\d0", " ".join(column.texts[ambiguous]))
    if not (has_hundreds and has_trailing_zero):
        return None
    return "," if (column.types == AMBIGUOUS_POINT).any() else "."


def get_implied_mark(column: RawColumn, separator: str | None) -> str | None:
    """Return the decimal mark that programs write with `separator`: "." for ",", "," for ";"."""
    if separator == "," and AMBIGUOUS_COMMA not in column.types:
        return "."
    return "," if separator == ";" and AMBIGUOUS_POINT not in column.types else None


def resolve_mark(
    raw: RawColumn, override: str | None, default: str | None, remarks: Remarks
) -> str | None:
    """Return the column's only unambiguous decimal mark, else `override`, else `default`."""
    detected = detect_marks(raw.types)
    if len(detected) == 2:
        rarer = min(POINT, COMMA, key=lambda type_: (raw.types == type_).sum())
        remarks.add("both_marks", **raw.locate_cell(np.argmax(raw.types == rarer)))
    elif detected and override and override not in detected:
        row = np.argmax(np.isin(raw.types, (POINT, COMMA)))
        remarks.add("other_mark", **raw.locate_cell(row))
    if len(detected) == 1:
        return detected.pop()
    ambiguous = np.flatnonzero(raw.types >= AMBIGUOUS_POINT)
    mark = override or (None if detected else default)
    if len(ambiguous) and not mark:
        location = raw.locate_cell(ambiguous[0])
        raise Undecided("table.which_decimal", "decimal", [".", ","], **location)
    return mark if len(ambiguous) else None


def parse_numbers(
    column: RawColumn, mark: str | None
) -> tuple[NDArray[np.float64], dict[str, Mask]]:
    """Return floats, with NaN for each cell that is no number, and a mask for each unit."""
    values = np.full(len(column.texts), np.nan)
    rows = np.flatnonzero(column.types >= NATIVE_NUMBER)
    codes, shapes = cell_types.factorize_shapes(column.texts[rows])
    types = column.types[rows]
    is_resolved_comma = np.isin(types, (AMBIGUOUS_POINT, AMBIGUOUS_COMMA)) & (mark == ",")
    has_comma = (types == COMMA) | is_resolved_comma
    order = np.argsort(groups := 2 * codes + has_comma, kind="stable")
    units: dict[str, Mask] = {}
    for group in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if len(rows) else []:
        shape, indices = shapes[codes[group[0]]], rows[group]
        group_mark = "," if has_comma[group[0]] else "."
        values[indices], unit = _parse_same_shape(column.texts[indices], shape, group_mark)
        if unit:
            units.setdefault(unit, np.zeros(len(values), bool))[indices] = True
    values[np.isinf(values)] = np.nan
    return values, units


def _parse_same_shape(texts: Any, shape: str, mark: str) -> tuple[NDArray[np.float64], str]:
    """Return the values and unit of `texts`, which share `shape` and thus their digit offsets."""
    number = cell_types.NUMBER.fullmatch(shape)
    if not number:  # A workbook's cell with infinity, or with hundreds of digits.
        return np.full(len(texts), np.nan), ""
    start, end = number.span("digits")
    exponent = re.match(r"[eE][-+−]?\d+", shape[end:])
    end += exponent.end() if exponent else 0
    digits = "\0".join(texts if (start, end) == (0, len(shape)) else [t[start:end] for t in texts])
    for character in set(shape[start:end]) - set("09eE+-−" + mark):
        digits = digits.replace(character, "")
    values = np.array(digits.replace(",", ".").replace("−", "-").split("\0"), float)
    is_negative = re.search("[-−–(]", shape[:start]) or re.match(r"-", shape[end:])
    unit = "".join((number["before"] or number["after"] or "").split())
    return -values if is_negative else values, UNIT_ALIASES.get(unit, unit)
