"""Extracts the table from a grid. Each omitted row and column gets a remark."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.cell_types import BLANK, INTEGER, TEXT, Strings
from pyml.tables.column_names import make_unique_names, to_column_letters
from pyml.tables.corrections import Undecided
from pyml.tables.grid import Grid, IntArray, RawColumn
from pyml.tables.grid_stats import GridStats
from pyml.tables.header import (
    count_leading_comments,
    find_data_above,
    find_header,
    find_table_starts,
    is_plausible_header,
)
from pyml.tables.row_filters import drop_extra_headers, drop_notes, make_row_correction
from pyml.tables.table import format_ranges, quote_cell
from pyml.tables.totals import drop_totals


def extract_table(
    full_grid: Grid, overrides: Mapping[str, Any], trusts_labels: bool = True
) -> tuple[int, list[RawColumn]]:
    """Return the header's line number, or 0 if there is none, and the columns."""
    header_line, choices = overrides.get("header"), overrides.get("rows", {})
    full_grid = _skip_rows(full_grid, [int(line) for line in choices if choices[line] == "skip"])
    if full_grid.declared_kinds is not None:
        return _extract_declared_table(full_grid)
    grid = _select_table(full_grid, header_line)
    stats = GridStats(grid, [int(line) for line in choices if choices[line] == "keep"])
    header, start = _locate_header(stats, header_line)
    top = int(grid.lines[start if header is None else header])
    grid.remarks.add_for_lines("above", full_grid.lines[full_grid.lines < top])
    rows = np.arange(start, len(grid.lines))
    if header is None:
        grid.remarks.add("no_header")
    else:
        rows = drop_extra_headers(stats, header, rows)
    rows = drop_totals(stats, drop_notes(stats, rows), trusts_labels)
    kept_lines = grid.lines[rows][np.isin(grid.lines[rows], stats.kept_lines)]
    grid.remarks.add_for_lines("kept_rows", kept_lines, make_row_correction(kept_lines, None))
    if not len(rows):
        raise InputError("table.no_rows", line=top)
    names = np.full(grid.cells.shape[1], "", object) if header is None else grid.cells[header]
    has_row_names = header is not None and _has_row_names(grid, header, rows)
    names = np.roll(names, 1) if has_row_names else _align_names(grid, header, names, rows)
    columns = _find_used_columns(grid, names, rows)
    if header is not None and header_line is None:
        _reject_adjacent_tables(grid, header, rows, columns)
    # Drop the rows whose only content was a note beside the table.
    rows = rows[(grid.types[rows][:, columns] != BLANK).any(axis=1)]
    limits.check_table(len(rows), len(columns))
    _report_empty_lines(stats, start if header is None else header, int(rows[-1]))
    unique_names = make_unique_names(list(names[columns]), columns, grid.remarks)
    cells, types, lines = grid.cells, grid.types, grid.lines[rows]
    pairs = zip(unique_names, columns, strict=True)
    raw_columns = [RawColumn(name, cells[rows, i], types[rows, i], lines) for name, i in pairs]
    if has_row_names:
        grid.remarks.add("row_names", column=quote_cell(unique_names[0]))
        raw_columns[0] = replace(raw_columns[0], declared_kind="text")
    return 0 if header is None else top, raw_columns


def _skip_rows(grid: Grid, lines: list[int]) -> Grid:
    if not (is_skipped := np.isin(grid.lines, lines)).any():
        return grid
    skipped = grid.lines[is_skipped]
    grid.remarks.add_for_lines("skipped_rows", skipped, make_row_correction(skipped, None))
    return grid.drop_rows(is_skipped)


def _extract_declared_table(grid: Grid) -> tuple[int, list[RawColumn]]:
    """The first row is the header, and all others are data."""
    rows, kinds = np.arange(1, len(grid.lines)), grid.declared_kinds or {}
    if not len(rows):
        raise InputError("table.no_rows", line=int(grid.lines[0]))
    columns = _find_used_columns(grid, _align_names(grid, 0, grid.cells[0], rows), rows)
    limits.check_table(len(rows), len(columns))
    names = make_unique_names(list(grid.cells[0, columns]), columns, grid.remarks)
    return int(grid.lines[0]), [
        RawColumn(name, grid.cells[1:, i], grid.types[1:, i], grid.lines[1:], kinds.get(i))
        for name, i in zip(names, columns, strict=True)
    ]


def _select_table(grid: Grid, header_line: int | None) -> Grid:
    """Return one table's rows. Raises `Undecided` if there are several and no `header_line`."""
    if header_line == 0:
        return grid
    if header_line is None:
        grid = grid.slice_rows(count_leading_comments(grid), None)
        lines = grid.lines[find_table_starts(GridStats(grid))].tolist()
        if len(lines) > 1:
            line_list = ", ".join(map(str, lines[:8]))
            raise Undecided("table.several_tables", "header", lines[:8], lines=line_list)
        return grid
    row = int(np.searchsorted(grid.ends, min(header_line, grid.ends[-1] + 1)))
    if row == len(grid.lines) or grid.lines[row] > header_line:
        raise InputError("table.empty_header", line=header_line)
    grid = grid.slice_rows(row, None)
    stats = GridStats(grid)
    end = next((start for start in find_table_starts(stats) if start > 1), None)
    if end is not None:
        while end > 2 and not stats.is_after_gap[end] and stats.widths[end - 1] == 1:
            end -= 1  # The next table's title.
        grid.remarks.add_for_lines("other_table", grid.lines[end:])
    return grid.slice_rows(0, end)


def _locate_header(stats: GridStats, line: int | None) -> tuple[int | None, int]:
    """Return the header's row or None, and the first data row. Asks rather than skip data."""
    if line is not None:
        return (0, 1) if line else (None, int(np.argmax(stats.is_wide | (stats.value_counts > 0))))
    header, start = find_header(stats)
    grid, top = stats.grid, start if header is None else header
    if header is None and grid.lengths[start] < stats.typical_length:
        # The first row may be a header, above rows that have a separator within a cell.
        _align_names(grid, start, grid.cells[start], np.arange(start, len(grid.lines)))
    if (other := find_data_above(stats, top)) is None:
        return header, start
    if not is_plausible_header(stats, top):  # Then rows of another length have misled the search.
        _align_names(grid, other, grid.cells[other], np.arange(other + 1, len(grid.lines)))
    first, second = grid.lines[[other, top]].tolist()
    raise Undecided("table.which_header", "header", [first, second, 0], first=first, second=second)


def _has_row_names(grid: Grid, header: int, rows: IntArray) -> bool:
    """R starts each row with a unique name, and leaves that column out of the header."""
    length = grid.lengths[header]
    if len(rows) < 2 or (grid.lengths[rows] != length + 1).any():
        return False
    names, types = grid.cells[rows, 0], grid.types[rows, 0]
    if (grid.types[rows, length] == BLANK).all() or len(set(names)) < len(rows):
        return False
    is_counter = names[0] in ("0", "1") and names[-1] == str(len(rows) - 1 + int(names[0]))
    # Between commas, the extra cell could come from a decimal comma or from a comma in a text.
    is_label = grid.separator != "," and np.isin(types, (TEXT, INTEGER)).all()
    return bool(is_counter or is_label or grid.quotes_first_cells)


def _align_names(grid: Grid, header: int | None, names: Strings, rows: IntArray) -> Strings:
    """Return `names` aligned with the data. Rejects long rows, whose cells would be shifted."""
    lengths = grid.lengths[rows]
    modal_length = int(np.bincount(lengths).argmax())
    expected = modal_length if header is None else int(grid.lengths[header])
    if names[0] == "#" and expected == modal_length + 1:
        names, expected = np.append(names[1:], ""), modal_length  # As NumPy writes it.
    name_count = expected if header is None else len(np.trim_zeros(names != "", "b"))
    is_long = (grid.types[rows, expected:] != BLANK).any(axis=1)
    has_unnamed = (grid.types[rows, name_count:] != BLANK).any(axis=1)
    is_long |= (lengths > max(expected, modal_length)) & has_unnamed
    if len(long_rows := rows[is_long]):
        row = long_rows[0]
        details = {"got": int(grid.lengths[row]), "wanted": expected}
        extra = quote_cell(next(filter(None, grid.cells[row, ::-1])))
        raise InputError("table.long_row", line=int(grid.lines[row]), value=extra, **details)
    grid.remarks.add_for_lines("short_rows", grid.lines[rows[lengths < name_count]])
    return names


def _find_used_columns(grid: Grid, names: Strings, rows: IntArray) -> list[int]:
    """Return the indices of the columns with a name or values, except notes beside the table."""
    counts = (grid.types[rows] != BLANK).sum(axis=0)
    used = (names != "") | (counts > 0)
    last = len(np.trim_zeros(names != "", "b"))
    is_margin = used & (np.arange(len(used)) > last)
    is_separated = is_margin.any() and not used[last] and counts[:last].any()
    if is_separated and counts[is_margin].max() <= len(rows) / 2:
        letters = ", ".join(map(to_column_letters, np.flatnonzero(is_margin)[:12].tolist()))
        grid.remarks.add("beside", count=int(is_margin.sum()), columns=letters)
        used &= ~is_margin
    columns: list[int] = np.flatnonzero(used).tolist()
    if empty := [column for column in range(columns[0], columns[-1]) if not used[column]]:
        letters = ", ".join(map(to_column_letters, empty[:12]))
        grid.remarks.add("empty_columns", count=len(empty), columns=letters)
    return columns


def _reject_adjacent_tables(grid: Grid, header: int, rows: IntArray, columns: list[int]) -> None:
    """Reject two tables side by side, whose rows would mix unrelated samples."""
    blocks = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
    blocks = [block for block in blocks if len(block) > 1]
    for left, right in pairwise(blocks):
        filled = [(grid.types[np.ix_(rows, side)] != BLANK).any(axis=1) for side in (left, right)]
        heights = [len(np.trim_zeros(side, "b")) for side in filled]
        is_contiguous = all(side[:n].all() and n for side, n in zip(filled, heights, strict=True))
        has_same_header = list(grid.cells[header, left]) == list(grid.cells[header, right])
        if has_same_header or (is_contiguous and abs(heights[0] - heights[1]) > 1):
            line, column = int(grid.lines[header]), to_column_letters(right[0])
            raise Undecided("table.side_by_side", "header", [line], line=line, column=column)


def _report_empty_lines(stats: GridStats, first: int, last: int) -> None:
    grid = stats.grid
    rows = np.arange(first + 1, last + 1)
    rows = rows[stats.is_after_gap[rows]]
    if len(rows):
        count = int((grid.lines[rows] - grid.ends[rows - 1] - 1).sum())
        grid.remarks.add("empty_rows", count=count, lines=format_ranges(grid.ends[rows - 1] + 1))
