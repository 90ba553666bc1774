"""Validates the user's overrides of the reader's inferences."""

import codecs
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

from pyml.errors import InputError
from pyml.tables.table import quote_cell, quote_cells

KINDS = ("number", "category", "date", "text")
ONE_COLUMN = "none"
SEPARATORS = ("\t", ";", "|", ",", " ", ONE_COLUMN)  # In tie-breaking order.
ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Mac-Roman", "CP850"),
    *(f"Windows-{number}" for number in (1250, 1251, 1253, 1254, 1255, 1256, 1257)),
)
OPTIONS = {
    "encoding": ENCODINGS,
    "separator": SEPARATORS,
    "quotes": ("single_line", "multiline"),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy", "ymd"),
    "hidden": ("read", "skip"),
}
# These corrections are dicts: `rows` by line, the others by column.
ENTRY_OPTIONS = {"kinds": KINDS, "fillers": ("missing", "keep"), "rows": ("keep", "skip")}
NAMES = ("sheet", "header", *OPTIONS, *ENTRY_OPTIONS, "cells")


class Undecided(InputError):
    """The file can be read once `correction` is set to one of `options`."""

    def __init__(self, key: str, correction: str, options: Sequence[Any], **details: object):
        self.correction, self.options = correction, list(options)
        super().__init__(key, correction=correction, options=self.options, **details)


def validate_corrections(corrections: Mapping[str, Any]) -> dict[str, Any]:
    """Return the corrections that are set, as JSON. Raises an `InputError` for an invalid one."""
    given = {name: value for name, value in corrections.items() if value is not None}
    for name, value in given.items():
        if name not in NAMES:
            raise InputError("table.no_correction", got=quote_cell(name), known=", ".join(NAMES))
        if name == "encoding":
            given[name] = value = _normalize_encoding(value)
        if name in OPTIONS:
            _check_option(name, value, OPTIONS[name])
        elif name in ENTRY_OPTIONS:
            given[name] = _clean_entries(name, value, is_by_line=name == "rows")
            for entry in given[name].values():
                _check_option(name, entry, ENTRY_OPTIONS[name])
        elif name == "cells":
            columns = _clean_entries(name, value, is_by_line=False)
            cells = {column: _clean_cells(entries) for column, entries in columns.items()}
            given[name] = {column: entries for column, entries in cells.items() if entries}
    header = given.get("header", 0)
    if not isinstance(header, Integral) or isinstance(header, bool) or int(header) < 0:
        raise InputError("table.not_a_line", got=quote_cell(header))
    return {name: value for name, value in given.items() if not isinstance(value, dict) or value}


def merge_corrections(current: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return `current` updated with `changes`, entry by entry. None removes an entry."""
    merged = dict(current)
    for key, change in changes.items():
        key = str(key)  # A line may be given as an int.
        is_nested = isinstance(change, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge_corrections(merged[key], change) if is_nested else change
    return {key: value for key, value in merged.items() if value is not None}


def _clean_entries(name: str, entries: object, is_by_line: bool) -> dict[str, Any]:
    if not isinstance(entries, Mapping):
        raise InputError("table.not_a_dict", correction=name, got=quote_cell(entries))
    for key in entries:
        if is_by_line and not re.fullmatch("[1-9][0-9]{0,8}", str(key)):
            raise InputError("table.not_by_line", correction=name, got=quote_cell(key))
    return {str(key): entry for key, entry in entries.items() if entry is not None}


def _clean_cells(entries: object) -> dict[str, str]:
    cells = _clean_entries("cells", entries, is_by_line=True)
    return {line: format_number(c) if isinstance(c, float) else str(c) for line, c in cells.items()}


def format_number(value: float) -> str:
    """Format `value` for the correction `cells`. Three decimals could pass for thousands."""
    text = f"{value:.15g}"
    return f"{text}0" if text[-4:-3] == "." else text


def _normalize_encoding(name: Any) -> Any:
    """Return the entry of `ENCODINGS` for an alias, such as "cp1252", or else `name`."""
    with suppress(LookupError, TypeError, ValueError):
        codec = codecs.lookup(name).name
        return next((known for known in ENCODINGS if codecs.lookup(known).name == codec), name)
    return name


def _check_option(name: str, value: object, options: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in options:
        allowed = ", ".join(map(repr, options))
        raise InputError("not_an_option", name=name, got=quote_cells([value]), known=allowed)
