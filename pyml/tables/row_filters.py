"""Removes the rows that are not samples: extra headers and notes."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from pyml.tables.cell_types import TEXT, Strings, match_cells, match_numeric_na
from pyml.tables.grid import IntArray
from pyml.tables.grid_stats import GridStats
from pyml.tables.header import STARTS_WITH_DIGIT
from pyml.tables.table import quote_cells

MAX_NOTE_ROW_COUNT = 200
NOTE = re.compile(
    r"""[#*©_=¹²³]|---|//|```|\(?\d\)|\(\d+\s(rows|zeilen)|\S{,30}:\s|.{,40}:$
    |(quellen?|sources?|notes?|anmerkung(en)?|hinweise?|stand|copyright)\W|ende?$""",
    re.VERBOSE | re.IGNORECASE,
)
COMMENT = re.compile(r"(#|//)\s.*")
WORDS = re.compile(r".*[^\W\d]{3}.*", re.DOTALL)
HORIZONTAL_RULE = re.compile(r"[-=_+:]{3,}|")
MAX_CORRECTED_ROW_COUNT = 1000


def drop_extra_headers(stats: GridStats, header: int, rows: IntArray) -> IntArray:
    """Return `rows` without unit rows below the header, and without repeats of the header."""
    grid, headers = stats.grid, [header]
    for row in rows[:-1][:2]:
        is_unlabelled = (grid.types[row, ~stats.has_values] != TEXT).all()
        is_all_text = stats.text_counts[row] >= max(2, stats.has_values.sum())
        is_header = (is_all_text or stats.is_unit_row(row)) and not stats.value_counts[row]
        is_numeric = match_cells(STARTS_WITH_DIGIT, grid.cells[row, stats.has_values])
        is_data = is_numeric.sum() > len(is_numeric) / 2 or grid.lines[row] in stats.kept_lines
        if not is_header or is_data or (not is_unlabelled and stats.is_recurring(row)):
            break
        headers.append(row)
        cells = quote_cells(filter(None, grid.cells[row]), 4)
        grid.remarks.add(
            "units",
            make_row_correction(grid.lines[[row]], "keep"),
            line=int(grid.lines[row]),
            cells=cells,
        )
    rows = rows[len(headers) - 1 :]
    for row in headers:
        repeats = rows
        for column in range(grid.cells.shape[1]):
            repeats = repeats[grid.cells[repeats, column] == grid.cells[row, column]]
        if len(repeats) < len(rows) / 2:
            rows = drop_rows(stats, rows, repeats, "repeated_header")
    return rows


def drop_notes(stats: GridStats, rows: IntArray) -> IntArray:
    """Return `rows` without footnotes, comments and horizontal rules. Sparse data rows stay."""
    grid, widths = stats.grid, stats.widths
    start, min_start = len(rows), max(1, len(rows) - MAX_NOTE_ROW_COUNT)
    while start > min_start and _is_note_candidate(stats, rows[start - 1]):
        start -= 1
    above = rows[:start][-500:]
    end = next((i for i in range(start, len(rows)) if _is_note_start(stats, rows[i], above)), None)
    rows = drop_rows(stats, rows, rows[len(rows) if end is None else end :], "below")

    valueless = rows[stats.value_counts[rows] == 0]
    sparse = valueless[widths[valueless] < max(2, stats.typical_width)]
    rules = valueless[widths[valueless] > 0]
    for column in range(grid.cells.shape[1]):
        rules = rules[match_cells(HORIZONTAL_RULE, grid.cells[rules, column])]
    comments = sparse[match_cells(COMMENT, grid.cells[sparse, 0])]
    notes = _find_inner_notes(stats, np.setdiff1d(rows, sparse)[:500], sparse)
    return drop_rows(stats, rows, np.unique(np.concatenate([rules, comments, notes])), "comments")


def _find_inner_notes(stats: GridStats, data_rows: IntArray, sparse_rows: IntArray) -> IntArray:
    """Return the `sparse_rows` whose first cell is unlike any that `data_rows` have there."""
    grid, notes = stats.grid, [sparse_rows[:0]]
    if stats.typical_width == 1 or not len(data_rows):
        return notes[0]
    if not stats.has_values.any():  # Then every row with an empty cell is among `sparse_rows`.
        sparse_rows = sparse_rows[stats.widths[sparse_rows] == 1]
    for column in np.unique(stats.first_columns[sparse_rows]):
        rows = sparse_rows[stats.first_columns[sparse_rows] == column]
        rows = rows[grid.types[rows, column] == TEXT]
        cells, others = grid.cells[rows, column], grid.cells[data_rows, column]
        is_note = np.array(_match_notes(cells, others), bool)
        if stats.has_values[column]:  # Words, where the data have numbers or dates.
            is_note |= (
                match_cells(WORDS, cells) & ~match_numeric_na(cells) & (stats.widths[rows] == 1)
            )
        notes.append(rows[is_note])
    return np.concatenate(notes)


def _match_notes(cells: Iterable[str], others: Strings) -> list[bool]:
    """Return for each cell whether it is marked as a note or is a sentence, unlike `others`."""
    is_mark_unusual, max_length = not any(map(NOTE.match, others)), max(map(len, others))
    return [
        bool(is_mark_unusual and NOTE.match(cell))
        or (cell.count(" ") > 2 and len(cell) > 1.5 * max_length)
        for cell in cells
    ]


def _is_note_candidate(stats: GridStats, row: int) -> bool:
    lacks_values = stats.has_values.any() and not stats.value_counts[row]
    is_short = stats.widths[row] <= 2 and stats.widths[row] < stats.typical_width
    is_irregular = stats.is_after_gap[row] or stats.grid.lengths[row] != stats.typical_length
    first, width = stats.get_first_cell(row), stats.widths[row]
    is_marked = (is_irregular and NOTE.match(first)) or (width <= 2 and first.endswith(":"))
    return bool(lacks_values or is_short or is_marked or not stats.is_wide[row])


def _is_note_start(stats: GridStats, row: int, above: IntArray) -> bool:
    grid, first, column = stats.grid, stats.get_first_cell(row), stats.first_columns[row]
    if grid.types[row, column] != TEXT:
        return first.startswith("---") and stats.widths[row] == 1 < stats.typical_width
    others = grid.cells[above, column]
    if first in others:
        return False
    is_single_cell = stats.widths[row] == 1 < stats.typical_width
    is_truncated = grid.lengths[row] < grid.lengths[above].min()
    if stats.is_after_gap[row] and (is_single_cell or is_truncated or not stats.value_counts[row]):
        return True
    if is_single_cell and (stats.has_values[column] or is_truncated):
        return True
    return _match_notes([first], others)[0] and bool(
        NOTE.match(first) or not stats.value_counts[row]
    )


def drop_rows(stats: GridStats, rows: IntArray, skipped: IntArray, remark: str) -> IntArray:
    """Return `rows` without those in `skipped` that the user has not chosen to keep."""
    skipped = skipped[~np.isin(stats.grid.lines[skipped], stats.kept_lines)]
    lines = stats.grid.lines[skipped]
    alternative = None if remark == "repeated_header" else make_row_correction(lines, "keep")
    stats.grid.remarks.add_for_lines(remark, lines, alternative)
    return np.setdiff1d(rows, skipped, assume_unique=True)


def make_row_correction(lines: IntArray, choice: str | None) -> dict[str, Any] | None:
    is_short = len(lines) <= MAX_CORRECTED_ROW_COUNT
    return {"rows": dict.fromkeys(map(str, lines), choice)} if is_short else None
