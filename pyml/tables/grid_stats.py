"""Row and column statistics of a grid, for locating the table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml.tables.cell_types import BLANK, DATE, TEXT, Mask, match_cells, match_numeric_na
from pyml.tables.grid import Grid, IntArray

UNIT = re.compile(
    r"""[(\[].*[)\]] | in\s.{1,12} | [-–%‰€$£]? | °\s?[CF]? | [kcmµd]?[mglsVAWJN][²³23]?(/\w{1,4})?
    | EUR|Euro|USD|kcal|kWh|min|h|Hz|h?Pa|bar|ppm|PS|Jahre|years|Anzahl|Prozent|Stück|units?|Einheit
    """,
    re.VERBOSE,
)


@dataclass
class GridStats:
    """A "value" is a number or a date. Arrays have one entry per row, except `has_values`."""

    grid: Grid
    kept_lines: Sequence[int] = ()  # The user has declared these to be data.

    @cached_property
    def widths(self) -> IntArray:
        """The number of non-blank cells."""
        counts: IntArray = (self.grid.types != BLANK).sum(axis=1)
        return counts

    @cached_property
    def typical_width(self) -> int:
        """The upper quartile of `widths`, among rows with several filled cells."""
        counts = self.widths[self.widths > 1]
        return int(np.quantile(counts, 0.75, method="lower")) if len(counts) else 1

    @cached_property
    def typical_length(self) -> int:
        """The most frequent cell count of wide rows, including empty cells."""
        return int(np.bincount(self.grid.lengths[self.is_wide]).argmax())

    @cached_property
    def is_wide(self) -> Mask:
        return self.widths > self.typical_width / 2

    @cached_property
    def has_values(self) -> Mask:
        """One entry per column. The first wide row is excluded, since it may be the header."""
        types = self.grid.types[np.argmax(self.is_wide) + 1 :]
        types = types[(types >= DATE).any(axis=1)]
        values, texts = (types >= DATE).sum(axis=0), (types == TEXT).sum(axis=0)
        all_texts = (self.grid.types[self.is_wide] == TEXT).sum(axis=0)
        mask: Mask = (values > texts) & (values >= all_texts - min(3, values.max()))
        return mask

    @cached_property
    def value_counts(self) -> IntArray:
        counts: IntArray = (self.grid.types[:, self.has_values] >= DATE).sum(axis=1)
        return counts

    @cached_property
    def text_counts(self) -> IntArray:
        """The number of text cells in value columns."""
        is_text = (self.grid.types == TEXT) & self.has_values
        cells = self.grid.cells[is_text]
        # "x" is a missing-value marker, but also the most common column name.
        is_text[is_text] = ~match_numeric_na(cells) | (cells == "x") | (cells == "X")
        counts: IntArray = is_text.sum(axis=1)
        return counts

    @cached_property
    def is_mostly_text(self) -> Mask:
        return self.text_counts > self.value_counts

    @cached_property
    def is_after_gap(self) -> Mask:
        return np.append(False, self.grid.lines[1:] > self.grid.ends[:-1] + 1)

    @cached_property
    def first_columns(self) -> IntArray:
        columns: IntArray = np.argmax(self.grid.types != BLANK, axis=1)
        return columns

    def get_first_cell(self, row: int) -> str:
        return str(self.grid.cells[row, self.first_columns[row]])

    def is_unit_row(self, row: int) -> bool:
        cells = self.grid.cells[row, self.has_values]
        if set(self.grid.cells[row]) <= {"", "-", "–"}:
            return True
        return bool(self.is_mostly_text[row] and match_cells(UNIT, cells).mean() > 0.5)

    def is_recurring(self, row: int) -> bool:
        """Return whether the row's texts recur below, as categories do and column names do not."""
        matches = self._match_categories(row)
        return sum(matches) > len(matches) / 2

    def is_outlier(self, row: int) -> bool:
        """Return whether there are categorical columns, and `row` matches none of them."""
        matches = self._match_categories(row)
        return bool(matches) and not any(matches)

    def _match_categories(self, row: int) -> list[bool]:
        cells = self.grid.cells[row : row + 500]
        below = cells[(cells != cells[0]).any(axis=1)]
        matches = []
        for column in np.flatnonzero(~self.has_values & (self.grid.types[row] == TEXT)):
            others = [cell.lower() for cell in below[:, column]]
            is_match = cells[0, column].lower() in others
            if is_match or len(set(others)) <= 0.7 * len(others):
                matches.append(is_match)
        return matches
