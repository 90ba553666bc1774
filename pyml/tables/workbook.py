"""Selects a sheet of an XLSX, XLS or ODS workbook, and parses it into a grid."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

import numpy as np

from pyml.errors import InputError
from pyml.tables.cell_types import BLANK, NATIVE_NUMBER
from pyml.tables.column_names import to_column_letters
from pyml.tables.corrections import Undecided
from pyml.tables.grid import Grid, make_grid
from pyml.tables.sheets import Sheet, Workbook
from pyml.tables.table import quote_cell, quote_cells

WORKBOOK_FORMATS = ("XLSX", "XLS", "ODS")
SAMPLE_ROW_COUNT = 60


@contextmanager
def open_workbook(content: bytes, file_format: str) -> Iterator[Workbook]:
    """The readers are imported on first use: they are slow to import, and most tables are text."""
    workbook_class: Any
    if file_format == "XLS":
        from pyml.tables.xls import XlsWorkbook as workbook_class
    elif file_format == "ODS":
        from pyml.tables.ods import OdsWorkbook as workbook_class
    else:
        from pyml.tables.xlsx import XlsxWorkbook as workbook_class
    try:
        with warnings.catch_warnings(action="ignore"):
            yield workbook_class(content)
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # A damaged file causes errors of any class, or a Rust panic.
        raise InputError(
            "table.password" if "encrypted" in str(error) else "table.damaged"
        ) from error


def read_grid(book: Workbook, overrides: Mapping[str, Any], row_limit: int | None = None) -> Grid:
    names, requested = tuple(book.visibility), overrides.get("sheet")
    if requested is not None and str(requested) not in names:
        details = {"sheet": quote_cell(requested), "known": quote_cells(names)}
        raise Undecided("table.no_sheet", "sheet", names, **details)
    name = _select_sheet(book) if requested is None else str(requested)
    sheet = book.read_sheet(name, row_limit)
    grid = make_grid(sheet.rows, sheet.lines, sheet.lines)
    # A numeric cell has no decimal mark to infer, and is no evidence for that of other cells.
    for index, is_number in enumerate(zip_longest(*sheet.is_number, fillvalue=False)):
        grid.types[np.array(is_number), index] = NATIVE_NUMBER
    grid.lengths[:] = grid.cells.shape[1]
    grid.sheets, grid.sheet = names, name
    if requested is None and len(names) > 1:
        others = quote_cells(other for other in names if other != name)
        grid.remarks.add("sheet", sheet=quote_cell(name), others=others)
    _fill_merged_cells(grid, sheet)
    return _handle_hidden_cells(grid, sheet, overrides.get("hidden") == "skip")


def _select_sheet(book: Workbook) -> str:
    """Return the first sheet with a table, skipping cover sheets, notes and hidden sheets."""

    def rank_sheet(name: str) -> tuple[bool, bool, int]:
        try:
            sheet = book.read_sheet(name, SAMPLE_ROW_COUNT)
        except InputError:  # It exceeds a limit, which matters only if no other sheet has cells.
            return False, True, 1
        rows = zip(sheet.rows, sheet.is_number, strict=True)
        score = sum((len(row) - row.count("") > 1) + 2 * any(is_number) for row, is_number in rows)
        return bool(sheet.rows), book.visibility[name], min(score, 10)

    names = list(book.visibility)
    return names[0] if len(names) == 1 else max(names, key=rank_sheet)


def _fill_merged_cells(grid: Grid, sheet: Sheet) -> None:
    """Copy the value of each vertically merged cell to all of its rows."""
    filled = np.zeros(len(grid.lines), bool)
    for column, top, bottom in sheet.merged_ranges:
        first, end = np.searchsorted(grid.lines, [top, bottom + 1])
        is_vertical = end - first > 1 and grid.lines[first] == top
        if is_vertical and column < grid.cells.shape[1] and grid.types[first, column] != BLANK:
            grid.cells[first:end, column] = grid.cells[first, column]
            grid.types[first:end, column] = grid.types[first, column]
            filled[first + 1 : end] = True
    grid.remarks.add_for_lines("merged_cells", grid.lines[filled])


def _handle_hidden_cells(grid: Grid, sheet: Sheet, is_skipped: bool) -> Grid:
    """Report the hidden rows and columns that have content. With `is_skipped`, remove them."""
    is_hidden_row = np.isin(grid.lines, sheet.hidden_lines)
    is_hidden_column = np.isin(np.arange(grid.cells.shape[1]), sheet.hidden_columns)
    columns = np.flatnonzero(is_hidden_column & (grid.types != BLANK).any(axis=0)).tolist()
    state, alternative = ("skipped", "read") if is_skipped else ("read", "skip")
    correction = {"hidden": alternative}
    grid.remarks.add_for_lines(f"hidden_rows_{state}", grid.lines[is_hidden_row], correction)
    if columns:
        letters = ", ".join(map(to_column_letters, columns[:12]))
        grid.remarks.add(f"hidden_columns_{state}", correction, count=len(columns), columns=letters)
    if not is_skipped:
        return grid
    grid.cells, grid.types = grid.cells[:, ~is_hidden_column], grid.types[:, ~is_hidden_column]
    grid.lengths[:] = grid.cells.shape[1]
    return grid.drop_rows(is_hidden_row | (grid.types == BLANK).all(axis=1))
