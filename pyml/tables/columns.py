"""Infers each column's kind and parses its cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pyml.errors import InputError
from pyml.tables import categories, dates, numbers
from pyml.tables.cell_types import (
    BLANK,
    COMMA,
    DATE,
    NA,
    NATIVE_NUMBER,
    POINT,
    TEXT,
    Mask,
    match_numeric_na,
)
from pyml.tables.grid import RawColumn
from pyml.tables.notations import PlainColumn, rewrite_notation
from pyml.tables.number_columns import NumberColumn
from pyml.tables.table import Column, FlaggedCell, Remarks, Table, quote_cell, quote_cells
from pyml.tables.units import Floats

# A column of numbers or dates may have this fraction of unreadable cells, or a few more.
MAX_TYPO_FRACTION = 0.1
FEW_TYPOS_COUNT, FEW_TYPOS_FRACTION = 8, 0.25


@dataclass
class ColumnReader:
    """Reads a table's columns together, since one may resolve an ambiguity in another."""

    columns: Sequence[RawColumn]
    fixed_kinds: Mapping[str, str]
    corrections: Mapping[str, Any]
    separator: str | None
    remarks: Remarks
    reference: Table | None = None  # Supplies the default formats, the units and the spellings.
    used_marks: list[str] = field(default_factory=list)
    used_orders: list[str] = field(default_factory=list)
    flagged_cells: list[FlaggedCell] = field(default_factory=list)

    def read(self, raw: RawColumn) -> tuple[Column, Any]:
        kind = self._kinds[raw.name]
        if kind in ("category", "text"):
            return self._read_strings(raw, kind)
        remarks, missing = Remarks(), _find_missing(raw)
        if kind == "number":
            number_column = self._make_number_column(raw, remarks)
            values, has_other_unit = number_column.parse(self._resolve_mark(raw.name, remarks))
        else:
            values, has_other_unit = self._read_dates(raw, remarks), np.zeros(len(missing), bool)
        invalid, count = np.asarray(pd.isna(values)) & ~missing, int(pd.notna(values).sum())
        is_unreadable = invalid & ~has_other_unit
        # Numbers with another unit leave a column numeric, as long as they are the minority.
        readable_count = count + int(has_other_unit.sum())
        is_mixed = not _is_typo_rate(is_unreadable, readable_count) or invalid.sum() >= max(
            count, 1
        )
        if raw.name not in self.fixed_kinds and is_mixed:
            self.remarks.add(f"not_all_{kind}s", **raw.locate_cell(np.argmax(invalid)))
            return self._read_strings(raw, _infer_string_kind(raw))
        if invalid.any() and not count:
            key = f"not_a_{kind}" if is_unreadable.any() else "other_unit"
            raise InputError(f"table.{key}", **raw.locate_cell(np.argmax(invalid)))
        self._report_na_markers(raw, missing)
        raw.report_cells(remarks, f"no_{kind}", is_unreadable)
        raw.report_cells(remarks, "other_unit", has_other_unit)
        self.flagged_cells += raw.flag_cells(is_unreadable, "unreadable")
        self.flagged_cells += raw.flag_cells(has_other_unit, "unit")
        column = Column(raw.name, kind, len(values) - count)
        if kind == "number":
            column = self._finish_numbers(number_column, values)
        self.remarks += remarks
        return column, pd.Series(values)

    @cached_property
    def _plain_columns(self) -> dict[str, PlainColumn]:
        """The columns with their notations rewritten as plain numbers."""
        return {c.name: rewrite_notation(c, self._get_reference(c.name)) for c in self.columns}

    @cached_property
    def _date_columns(self) -> dict[str, RawColumn]:
        return {
            c.name: dates.expand_compact_dates(c, self.fixed_kinds.get(c.name) == "date")
            for c in self.columns
        }

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {c.name: self.fixed_kinds.get(c.name) or self._infer_kind(c) for c in self.columns}

    def _infer_kind(self, raw: RawColumn) -> str:
        if converted := dates.find_converted_range(raw, is_workbook=self.separator is None):
            self.remarks.add(
                "range_as_date", range=quote_cell(converted[1]), **raw.locate_cell(converted[0])
            )
        is_present, plain = ~_find_missing(raw), self._plain_columns[raw.name].column
        is_date = self._date_columns[raw.name].types == DATE
        is_date &= (raw.types != DATE) | (plain.types == DATE)  # 18.00.00 is a time.
        for kind, valid in (("date", is_date), ("number", plain.types >= NATIVE_NUMBER)):
            invalid = is_present & ~valid
            if valid.sum() <= invalid.sum() or (converted and kind == "date"):
                continue
            if not _is_typo_rate(invalid, int(valid.sum())) or _is_ordinal_scale(raw, invalid):
                if not converted:
                    self.remarks.add(f"not_all_{kind}s", **raw.locate_cell(np.argmax(invalid)))
            elif kind == "number" and (row := numbers.find_identifier(plain)) is not None:
                self.remarks.add("codes", **raw.locate_cell(row))
            else:
                return kind
        return _infer_string_kind(raw)

    def _get_reference(self, name: str) -> Column | None:
        """Return the reference table's column `name`, if it has numbers."""
        columns = self.reference.columns if self.reference else ()
        return next((c for c in columns if (c.name, c.kind) == (name, "number")), None)

    def _make_number_column(self, raw: RawColumn, remarks: Remarks) -> NumberColumn:
        reference, values = self._get_reference(raw.name), np.zeros(0)
        if self.reference and reference:
            values = self.reference.frame[raw.name].dropna().to_numpy()
        return NumberColumn(raw, self._plain_columns[raw.name], remarks, reference, values)

    def _finish_numbers(self, column: NumberColumn, values: Floats) -> Column:
        name = column.raw.name
        column.remove_filler(values, self.corrections.get("fillers", {}).get(name))
        self.flagged_cells += column.flag_other_scales(values, self._get_corrected_lines(name))
        present = values[~np.isnan(values)]
        details = (_compute_mean(present), column.unit, column.plain.notation, column.filler)
        return Column(name, "number", len(values) - len(present), *details)

    def _resolve_mark(self, name: str, remarks: Remarks) -> str | None:
        column = self._plain_columns[name].column
        if lines := self._get_corrected_lines(name):
            is_typed = np.isin(column.lines, lines) & np.isin(column.types, (POINT, COMMA))
            column = replace(column, types=np.where(is_typed, NATIVE_NUMBER, column.types))
        hints = {self._default_mark, numbers.infer_mark(column)}
        if not self._detected_marks:
            hints.add(numbers.get_implied_mark(column, self.separator))
            hints.add(self.reference.decimal if self.reference else None)
        hints -= {None}
        default = hints.pop() if len(hints) == 1 else None
        mark = numbers.resolve_mark(column, self.corrections.get("decimal"), default, remarks)
        self.used_marks += [mark] if mark else []
        return mark

    @cached_property
    def _detected_marks(self) -> set[str]:
        marks = set[str]()
        for name, plain in self._plain_columns.items():
            # A corrected cell is typed in the user's convention, which may differ from the file's.
            is_original = ~np.isin(plain.column.lines, self._get_corrected_lines(name))
            if self._kinds[name] == "number":
                marks |= numbers.detect_marks(plain.column.types[is_original])
        return marks

    def _get_corrected_lines(self, name: str) -> list[int]:
        return list(map(int, self.corrections.get("cells", {}).get(name, ())))

    @property
    def _default_mark(self) -> str | None:
        return min(self._detected_marks) if len(self._detected_marks) == 1 else None

    def _read_dates(self, raw: RawColumn, remarks: Remarks) -> Any:
        column = self._dates[raw.name]
        override = self.corrections.get("date_order")
        if self.reference and column.is_short.any():
            override = override or self.reference.date_order
        order = column.resolve_order(override, self._default_order)
        self.used_orders += [order] if order else []
        if column.column is not raw:
            remarks.add("compact_dates", **raw.locate_cell(np.argmax(column.column.types == DATE)))
        return column.to_series(order)

    @cached_property
    def _dates(self) -> dict[str, dates.DateColumn]:
        columns = self._date_columns.items()
        return {name: dates.parse_dates(c) for name, c in columns if self._kinds[name] == "date"}

    @cached_property
    def _default_order(self) -> str | None:
        orders = set[str]().union(*(column.detected_orders for column in self._dates.values()))
        if len(orders) == 1:
            return orders.pop()
        if self.reference and self.reference.date_order:
            return self.reference.date_order
        # Locales with a decimal comma put the day first.
        return "dmy" if self._default_mark == "," and not orders else None

    def _read_strings(self, column: RawColumn, kind: str) -> tuple[Column, Any]:
        series = self.reference.frame.get(column.name) if self.reference else None
        spellings = list(getattr(getattr(series, "dtype", None), "categories", []))
        missing = categories.find_missing(column, spellings)
        self._report_na_markers(column, missing)
        if kind == "text":
            values = categories.parse_texts(column, missing)
        else:
            values = categories.parse_categories(column, missing, spellings, self.remarks)
        return Column(column.name, kind, int(missing.sum())), values

    def _report_na_markers(self, column: RawColumn, missing: Mask) -> None:
        markers = column.texts[missing & (column.types != BLANK)]
        if len(markers):
            name, examples = quote_cell(column.name), quote_cells(pd.unique(markers), 4)
            self.remarks.add("missing", column=name, count=len(markers), marks=examples)


def _find_missing(column: RawColumn) -> Mask:
    """Return the mask of missing cells in a column of numbers or dates."""
    missing: Mask = column.types <= NA
    if (column.types >= DATE).any():
        is_word = column.types == TEXT
        missing[is_word] = match_numeric_na(column.texts[is_word])
    return missing


def _compute_mean(values: Floats) -> float | None:
    if not len(values):
        return None
    scale = 2.0**64 if np.abs(values).max() > 1e300 else 1  # The sum must stay finite.
    return float((values / scale).mean() * scale)


def _is_typo_rate(invalid: Mask, valid_count: int) -> bool:
    invalid_count = int(invalid.sum())
    fraction = invalid_count / max(invalid_count + valid_count, 1)
    is_few = valid_count >= 4 and invalid_count <= FEW_TYPOS_COUNT
    return fraction <= (FEW_TYPOS_FRACTION if is_few else MAX_TYPO_FRACTION)


def _is_ordinal_scale(column: RawColumn, invalid: Mask) -> bool:
    """Return whether a few levels repeat, as in 0, 1, 2 and "3+"."""
    if invalid.sum() < 3:
        return False
    repeat_count = pd.Series(column.texts[invalid]).value_counts().max()
    return bool(repeat_count >= 3 and len(pd.unique(column.texts)) <= 12)


def _infer_string_kind(column: RawColumn) -> str:
    return "text" if categories.is_free_text(column) else "category"
