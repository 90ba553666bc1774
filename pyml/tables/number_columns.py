"""Reads a column of numbers: its notation, its unit, its fillers and its outliers."""

from dataclasses import dataclass, field

import numpy as np

from pyml.tables import outliers, units
from pyml.tables.cell_types import FLAGGED_NUMBER, NATIVE_NUMBER, Mask
from pyml.tables.corrections import format_number
from pyml.tables.grid import RawColumn
from pyml.tables.notations import PlainColumn
from pyml.tables.numbers import parse_numbers
from pyml.tables.table import Column, FlaggedCell, Remarks, quote_cell, quote_cells
from pyml.tables.units import Floats


@dataclass
class NumberColumn:
    """`reference` and `reference_values` are those of the first table, for a second one."""

    raw: RawColumn
    plain: PlainColumn
    remarks: Remarks
    reference: Column | None
    reference_values: Floats
    unit: str | None = field(init=False, default=None)
    filler: float | None = field(init=False, default=None)  # Only if it counts as missing.

    def parse(self, mark: str | None) -> tuple[Floats, Mask]:
        """Return the values in `unit`, and the mask of those with an inconvertible unit."""
        values, masks = parse_numbers(self.plain.column, mark)
        has_unit = np.logical_or.reduce([np.zeros(len(values), bool), *masks.values()])
        self.unit = self._select_unit(values, masks, values[~has_unit & ~np.isnan(values)])
        is_other = has_unit & ~masks[self.unit] if self.unit in masks else has_unit
        for unit, mask in masks.items():
            if unit != self.unit:
                values[mask] = units.convert_values(values[mask], unit, self.unit)
        if self.unit in masks and not self.reference and has_unit.mean() > 0.5:
            is_stray = ~has_unit & units.find_other_scale(
                values, self.unit, values[masks[self.unit]]
            )
            values[is_stray], is_other = np.nan, is_other | is_stray
        if self.plain.notation:
            self._report_notation(values)
        if self.unit and has_unit.any() and self.plain.notation != "time":
            self.remarks.add("unit", column=quote_cell(self.raw.name), unit=self.unit)
            self.raw.report_cells(
                self.remarks, "converted", is_other & ~np.isnan(values), unit=self.unit
            )
        return values, is_other & np.isnan(values)

    def _select_unit(self, values: Floats, masks: dict[str, Mask], bare: Floats) -> str | None:
        if self.reference and self.reference.unit:
            return self.reference.unit
        named = units.find_unit_in_name(self.raw.name)
        if named and (not masks or masks.keys() & units.CONVERTIBLE_UNITS[named]):
            return named
        if self.reference and len(self.reference_values):
            return units.select_unit(values, masks, self.reference_values, is_bare_decisive=True)
        return units.select_unit(values, masks, bare, len(bare) >= sum(map(np.sum, masks.values())))

    def _report_notation(self, values: Floats) -> None:
        notation, row = self.plain.notation or "", self.plain.example_row
        details = self.raw.locate_cell(row)
        if notation == "flag":
            is_rewritten = self.raw.texts != self.plain.column.texts
            matches = map(FLAGGED_NUMBER.fullmatch, self.raw.texts[is_rewritten])
            flags = dict.fromkeys(match["flag"].strip() for match in matches if match)
            details |= {"flags": quote_cells(flags, 6)}
        elif notation == "time":
            notation = f"time.{self.unit}"
        if not np.isnan(values[row]):
            key = "score" if notation.startswith("/") else notation
            self.remarks.add(f"notation.{key}", number=float(f"{values[row]:.6g}"), **details)

    def remove_filler(self, values: Floats, choice: str | None) -> None:
        """Set fillers to NaN. `choice` is the user's correction: "missing" or "keep"."""
        if self.reference and self.reference.filler is not None:
            found: tuple[float, bool] | None = self.reference.filler, True
        else:
            found = outliers.find_filler(np.append(values, self.reference_values))
            if found and found[0] in self.reference_values:  # The first table kept it.
                found = found[0], False
        if not found or not (is_filler := values == found[0]).any():
            return
        is_missing = choice == "missing" if choice else found[1]
        key, alternative = ("filler", "keep") if is_missing else ("filler_kept", "missing")
        location = self.raw.locate_cell(np.argmax(is_filler))
        correction = {"fillers": {self.raw.name: alternative}}
        self.remarks.add(key, correction, count=int(is_filler.sum()), **location)
        if is_missing:
            values[is_filler], self.filler = np.nan, found[0]

    def flag_other_scales(self, values: Floats, corrected_lines: list[int]) -> list[FlaggedCell]:
        """Return the cells that seem to be in another unit. They keep their values."""
        suggestions = outliers.suggest_rescaling(np.append(values, self.reference_values))
        is_flagged = ~np.isnan(suggestions[: len(values)]) & ~np.isin(
            self.raw.lines, corrected_lines
        )
        is_flagged &= self.raw.types >= NATIVE_NUMBER
        cells = {
            str(self.raw.lines[row]): format_number(suggestions[row])
            for row in np.flatnonzero(is_flagged)
        }
        if cells:
            example = float(suggestions[np.argmax(is_flagged)])
            self.raw.report_cells(
                self.remarks, "scale", is_flagged, {"cells": {self.raw.name: cells}}, number=example
            )
        return self.raw.flag_cells(is_flagged, "scale")
