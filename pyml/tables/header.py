"""Finds where tables begin in a grid, and which row is a table's header."""

import re

import numpy as np

from pyml.tables.cell_types import BLANK, DATE, NOTATION, TEXT, Mask, match_cells, match_numeric_na
from pyml.tables.grid import Grid, IntArray
from pyml.tables.grid_stats import GridStats

MAX_CANDIDATE_COUNT = 100
COMMENT = re.compile(r"(#+|//|%)(\s|$)")
YEAR = re.compile(r"(19|20)\d\d")
YEAR_LIKE = re.compile(r"\d{3,4}")
DIGITS = re.compile("[0-9]+")
STARTS_WITH_DIGIT = re.compile(r"[-−<>~]?\s?\d(?!/[a-z]).*")
WITH_UNIT = re.compile(r".*\d\s?[^\d.,]+")


def count_leading_comments(grid: Grid) -> int:
    """Count the leading comment rows but the last, which may be a header as NumPy writes it."""
    non_comments = (row for row, cell in enumerate(grid.cells[:, 0]) if not COMMENT.match(cell))
    return max(next(non_comments, 0) - 1, 0)


def find_table_starts(stats: GridStats) -> list[int]:
    """Return the text rows that interrupt the data, and have numbers or dates below."""
    grid, widths = stats.grid, stats.widths
    is_text = (widths > 1) & ((grid.types == TEXT).sum(axis=1) == widths)
    is_separated = stats.is_after_gap | np.append(True, widths[:-1] == 1)
    has_value = (grid.types >= DATE).sum(axis=1) > 0
    starts: dict[tuple[str, ...], int] = {}  # By header, so that a repeat starts no table.
    end = len(widths) - 1
    value_below = has_value[np.minimum(np.arange(len(widths))[:, None] + [1, 2, 3], end)]
    for top in np.flatnonzero(is_text & is_separated & value_below.any(axis=1))[:200]:
        first = next(row for row in range(top, end + 1) if has_value[row])
        row = max(range(top, first), key=lambda row: widths[row])
        if stats.is_after_gap[top + 1 : first].any() or _is_metadata(stats, row):
            continue
        breaks = stats.is_after_gap[first + 1 : first + 3]
        below = grid.types[first : first + 1 + int(np.append(breaks, True).argmax())]
        names = grid.cells[row, (below >= DATE).all(axis=0) & (grid.types[row] == TEXT)]
        # Above a table, a few lines like "Year;2024" are metadata.
        is_long_enough = len(below) >= (2 if starts else 3) or widths[row] >= stats.typical_width
        is_data = len(names) == 0 or (len(names) > 1 and match_numeric_na(names).all())
        # After a row with one cell, "Eva;ill;ill" is no header.
        is_data |= bool(starts) and len(names) > len(set(names)) == 1
        if is_long_enough and not is_data and not _is_metadata(stats, first):
            starts.setdefault(_get_names(grid, row), row)
    # A logger that restarts with other columns leaves no blank line.
    for row in _find_changed_headers(stats, np.flatnonzero(is_text)[:200], has_value):
        starts.setdefault(_get_names(grid, row), row)
    return sorted(starts.values())


def _get_names(grid: Grid, row: int) -> tuple[str, ...]:
    return tuple(cell.lower() for cell in grid.cells[row] if cell)


def _find_changed_headers(stats: GridStats, text_rows: IntArray, has_value: Mask) -> list[int]:
    """Return the `text_rows` amid data that change the width or repeat a name of the header.

    If there are any, the header precedes them.
    """
    grid, widths = stats.grid, stats.widths
    # The rows that data follow directly. The first is the header.
    rows = [row for row in text_rows[text_rows < len(widths) - 2] if has_value[row + 1]]
    changed = []
    for row in rows[1:]:
        names = set(grid.cells[row]) - {""}
        is_resized = (
            widths[row - 2] == widths[row - 1] != widths[row] == widths[row + 1] == widths[row + 2]
        )
        is_known = bool(names & set(grid.cells[rows[0]]))
        # Pairs like "Year;2024" may precede a header.
        follows_pair = widths[row - 1] == 2 and grid.types[row - 1, 0] == TEXT
        is_changed = is_known or (is_resized and not follows_pair)
        if has_value[row - 1] and len(names) == widths[row] and is_changed:
            changed.append(row)
    return [rows[0], *changed] if changed else []


def find_data_above(stats: GridStats, header: int) -> int | None:
    """Return the row at which a table may begin, if the rows above `header` could be data."""
    grid, widths = stats.grid, stats.widths[:header]
    is_value = grid.types[:header] >= DATE
    could_be_data = (widths > 1) & (is_value.any(axis=1) | ~stats.has_values.any())
    could_be_data[could_be_data] = [
        not _is_preamble(stats, r) for r in np.flatnonzero(could_be_data).tolist()
    ]
    keys = grid.cells[:header, 0][could_be_data]
    if is_plausible_header(stats, header):
        if len(set(keys)) == len(keys):  # Pairs like "Year;2024" describe the table.
            could_be_data &= (widths > 2) | is_value[:, 0]
        # As in any table, consecutive rows have the same width.
        is_repeated = could_be_data[1:] & could_be_data[:-1] & (widths[1:] == widths[:-1])
        starts = np.flatnonzero(is_repeated[1:] & is_repeated[:-1])
        starts = np.union1d(
            starts, np.flatnonzero(could_be_data & (is_value.sum(axis=1) == widths))
        )
        if not len(starts) and _is_rival_header(stats, header - 1):
            return header - 1
    else:
        starts = np.flatnonzero(
            could_be_data & (widths >= min(stats.widths[header] - 1, stats.typical_width))
        )
    if not len(starts):
        return None
    start = int(starts[0])
    return (
        start - 1
        if start and widths[start - 1] >= widths[start] and not is_value[start - 1].all()
        else start
    )


def _is_rival_header(stats: GridStats, row: int) -> bool:
    """Return whether `row` has as many distinct names as the row directly below it."""
    grid = stats.grid
    if row < 0 or stats.is_after_gap[row + 1]:
        return False
    if grid.lines[row] in grid.sentence_lines and grid.lines[row + 1] not in grid.sentence_lines:
        return False
    names = grid.cells[row, grid.types[row + 1] != BLANK]
    is_name = (grid.types[row, grid.types[row + 1] != BLANK] == TEXT) | match_cells(YEAR, names)
    is_full = len(set(names)) == len(names) == stats.widths[row] > 1
    return bool(is_full and is_name.all() and not _is_preamble(stats, row))


def is_plausible_header(stats: GridStats, row: int) -> bool:
    """Return whether `row` looks like names, rather than like data with an irregular cell."""
    cells = stats.grid.cells[row, stats.has_values]
    is_numeric = match_cells(STARTS_WITH_DIGIT, cells).sum() > len(cells) / 3
    return not stats.is_recurring(row) and (not is_numeric or _is_numeric_header(stats, row))


def find_header(stats: GridStats) -> tuple[int | None, int]:
    """Return the index of the header row, or None, and that of the first data row."""
    rows = _find_candidates(stats)
    first = rows[0]
    text_rows = [row for row in rows[:4] if stats.is_mostly_text[row]]
    top = text_rows[0] if text_rows else first
    if text_rows and (top == first or (stats.text_counts[top] > 1 and not stats.value_counts[top])):
        adjacent = [row for step, row in enumerate(text_rows) if row == top + step]
        best = max(adjacent, key=lambda row: _rank_header(stats, row))
        return best, best + 1
    if stats.has_values.any():
        has_text = stats.text_counts[first] > 0 and not stats.is_recurring(first)
        has_header = has_text or _is_numeric_header(stats, first)
    else:
        has_header = (stats.grid.types[first] == TEXT).any() and not stats.is_recurring(first)
    if has_header:
        return first, first + 1
    # Sparse data rows may precede `first`, and so may a header with few names.
    while first and not stats.is_after_gap[first] and not _is_preamble(stats, first - 1):
        if stats.is_mostly_text[first - 1] and stats.widths[first - 1] > 1:
            return first - 1, first
        if not stats.value_counts[first - 1]:
            break
        first -= 1
    return None, first


def _find_candidates(stats: GridStats) -> list[int]:
    """Return the wide rows at the top, without multi-cell titles and metadata."""
    widths = stats.widths
    rows: list[int] = np.flatnonzero(stats.is_wide)[:MAX_CANDIDATE_COUNT].tolist()
    rows = [row for row in rows if not _is_preamble(stats, row)] or rows
    for index in reversed(range(1, min(len(rows), 30))):
        row, above = rows[index], rows[:index]
        is_separated = stats.is_after_gap[above[-1] + 1 : row + 1].any()
        is_fuller = widths[row] >= stats.typical_width > widths[above].max()
        if not (is_fuller or (is_separated and index < 3)):
            continue
        if value_count := stats.has_values.sum():
            is_header = stats.text_counts[row] >= value_count and not stats.is_unit_row(row)
        else:
            is_header = stats.is_outlier(row)
        if is_header:
            return rows[index:]
    return rows


def _rank_header(stats: GridStats, row: int) -> tuple[bool, bool, int, int]:
    """Return a sort key. In a narrow table, a title is as full as the header but has more words."""
    spaces = "".join(stats.grid.cells[row]).count(" ") if stats.typical_width <= 3 else 0
    is_long = stats.grid.lengths[row] > stats.typical_length
    is_oversized = is_long and stats.widths[row] > stats.typical_width
    tiebreak = row if stats.typical_width == 1 else -spaces
    name_count = len(set(stats.grid.cells[row]) - {""})
    return not stats.is_unit_row(row), not is_oversized, name_count, tiebreak


def _is_preamble(stats: GridStats, row: int) -> bool:
    is_comment = COMMENT.match(stats.get_first_cell(row))
    return bool(
        (is_comment and stats.widths[row] < stats.typical_width) or _is_metadata(stats, row)
    )


def _is_metadata(stats: GridStats, row: int) -> bool:
    """Return whether `row` holds one or two key-value pairs, as in "Date:;1.2.2024"."""
    colons = [cell.endswith(":") for cell in stats.grid.cells[row] if cell]
    return colons in ([True, False], [True, False] * 2)


def _is_numeric_header(stats: GridStats, row: int) -> bool:
    """Return whether the numbers or dates in `row` are names, judging by the cells below."""
    grid = stats.grid
    columns = np.flatnonzero(stats.has_values & (grid.types[row] >= DATE))
    names, below = grid.cells[row, columns], grid.cells[row + 1 : row + 50, columns].ravel()
    if not len(names) or len(set(names)) < len(names) or stats.is_recurring(row):
        return False
    for cell_type in DATE, NOTATION:
        if (grid.types[row, columns] == cell_type).all():
            is_same_type = grid.types[row + 1 : row + 50, columns] == cell_type
            return not is_same_type.any()
    if len(names) == 1:
        return bool(YEAR.fullmatch(names[0]) and not match_cells(YEAR_LIKE, below).any())
    if match_cells(YEAR, names).all():
        return bool(match_cells(YEAR, below).mean() < 0.5)
    if match_cells(WITH_UNIT, names).all():
        return not match_cells(WITH_UNIT, below).any()
    if not match_cells(DIGITS, names).all():
        return False
    steps, has_row_labels = np.diff(names.astype(float)), columns[0] > 0
    if (steps == 1).all() and names[0] == "0":  # As pandas names them.
        return len(names) > 2 or not grid.cells[row, 0]
    is_counter = (steps == 1).all() and names[0] == "1"
    is_scale = (steps > 0).all() and match_cells(DIGITS, below).mean() < 0.2  # Such as wavelengths.
    return bool(has_row_labels and len(names) > 2 and (is_counter or is_scale))
