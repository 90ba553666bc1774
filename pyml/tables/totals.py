"""Removes the rows that summarize other rows: sums, averages and similar statistics."""

import re

import numpy as np
import pandas as pd

from pyml.tables.cell_types import BLANK, COMMA, NATIVE_NUMBER, TEXT, Mask, Strings, match_cells
from pyml.tables.grid import IntArray, RawColumn
from pyml.tables.grid_stats import GridStats
from pyml.tables.numbers import parse_numbers
from pyml.tables.row_filters import drop_rows, make_row_correction
from pyml.tables.units import Floats

MAX_TRAILING_COUNT = 8
KEYWORD_STEMS = ("sum", "total", "gesamt", "ergebnis", "average", "schnitt", "mittelwert", "mean")
KEYWORD = re.compile(
    r".*(summe|\b(sub)?total|\bsum|gesamt|ergebnis|\baverage|durchschnitt|mittelwert|\bmean)\b.*",
    re.IGNORECASE,
)
AVERAGE = re.compile(r".*(average|avg|schnitt|mittel|mean|[Ø⌀]).*", re.IGNORECASE)
OTHER_STATISTIC = re.compile(r"(median|min|max|count|anzahl|sd|std|standard).*", re.IGNORECASE)
# Whole labels. Those of `WORD_LABEL` are also names, ratings or places.
STATISTIC_LABEL = re.compile(
    r"""((grand\s|sub)totals?|totals|(gesamt|zwischen)?summen?|(ins)?gesamt(ergebnis)?|zusammen
    |mittelwert|(gesamt)?durchschnitt|overall\saverage|minimum|maximum|[Σ∑Ø⌀]
    |standardabweichung|standard\sdeviation|anzahl)\s?[:.]?""",
    re.VERBOSE | re.IGNORECASE,
)
WORD_LABEL = re.compile(
    r"(total|sum|mean|average|avg|median|mittel|schnitt|min|max|count|sd|std(dev)?)\s?[:.]?",
    re.IGNORECASE,
)


def drop_totals(stats: GridStats, rows: IntArray, trusts_labels: bool) -> IntArray:
    """Return `rows` without summaries. A row that only its label makes suspect gets a remark.

    With `trusts_labels`, a last row that is called "Mittelwert" needs no other evidence.
    """
    if not stats.has_values.any() or len(rows) < 3:
        return rows
    grid, labels = stats.grid, _find_labels(stats, rows)
    is_labelled = labels != ""
    is_trailing = np.logical_and.accumulate(is_labelled[::-1])[::-1]
    is_trailing[: max(2, len(rows) - MAX_TRAILING_COUNT)] = False
    indices = np.union1d(np.flatnonzero(is_labelled), [len(rows) - 1])
    labels, is_labelled, is_trailing = labels[indices], is_labelled[indices], is_trailing[indices]
    hits, strong_hits, misses = _compare_with_statistics(stats, rows, indices, labels, is_trailing)

    is_total = is_labelled & (hits > 0) & (hits >= misses)
    # A label that recurs is a category, unless most of its rows are summaries.
    is_total &= pd.Series(is_total).groupby(labels).transform("mean").to_numpy() >= 0.5
    data_rows = np.delete(rows, indices)[-500:]
    for i in np.flatnonzero(is_trailing):
        row = rows[indices[i]]
        is_row_name = labels[i] == stats.get_first_cell(row) and (labels == labels[i]).sum() == 1
        if is_row_name and stats.value_counts[row]:
            is_statistic = bool(STATISTIC_LABEL.fullmatch(labels[i]))
            is_total[i] |= _is_set_apart(stats, row, data_rows)
            is_total[i] |= is_statistic and (trusts_labels or hits[i] > 0)
            is_total[i] |= strong_hits[i] > 0
    if not is_labelled[-1] and not misses[-1]:
        is_narrow = stats.widths[rows[-1]] < stats.widths[data_rows].min(
            initial=grid.cells.shape[1]
        )
        is_total[-1] = (
            strong_hits[-1] + (is_narrow or _is_set_apart(stats, rows[-1], data_rows)) > 1
        )
    if is_labelled.sum() < len(rows) / 5 + 1:
        lines = grid.lines[rows[indices[is_labelled & ~is_total]]]
        grid.remarks.add_for_lines("maybe_totals", lines, make_row_correction(lines, "skip"))
    return drop_rows(stats, rows, rows[indices[is_total]], "totals")


def _find_labels(stats: GridStats, rows: IntArray) -> Strings:
    """Return each row's cell that names a statistic, or ""."""
    grid, labels = stats.grid, np.full(len(rows), "", object)
    for column in range(min(3, grid.cells.shape[1])):
        indices = np.flatnonzero(grid.types[rows, column] == TEXT)
        cells = grid.cells[rows[indices], column]
        if any(map("".join(cells).lower().__contains__, KEYWORD_STEMS)):
            is_label = match_cells(KEYWORD, cells)
            labels[indices[is_label]] = cells[is_label]
    last_cells = [stats.get_first_cell(row) for row in rows[-MAX_TRAILING_COUNT:]]
    has_minimum = any(cell.lower().rstrip(".:") in ("min", "minimum") for cell in last_cells)
    for offset, cell in enumerate(reversed(last_cells), 1):
        is_name = (
            cell.lower() == "max" and not has_minimum and not stats.is_after_gap[rows[-offset]]
        )
        if (STATISTIC_LABEL.fullmatch(cell) or WORD_LABEL.fullmatch(cell)) and not is_name:
            labels[-offset] = cell
        elif not labels[-offset]:
            break
    return labels


def _is_set_apart(stats: GridStats, row: int, data_rows: IntArray) -> bool:
    """Return whether `row` follows a gap, lacks a cell that all data have, or has text instead."""
    types = stats.grid.types
    is_always_filled = (types[data_rows] != BLANK).all(axis=0) & ~stats.has_values
    lacks_cell = (is_always_filled & (types[row] == BLANK)).any()
    first = stats.first_columns[row]
    is_misplaced = types[row, first] == TEXT and not (types[data_rows, first] == TEXT).any()
    return bool(stats.is_after_gap[row] or lacks_cell or is_misplaced)


def _compare_with_statistics(
    stats: GridStats, rows: IntArray, indices: IntArray, labels: Strings, is_trailing: Mask
) -> IntArray:
    """Count for each of `rows[indices]` the hits, the strong hits and the misses among its cells.

    A hit equals a statistic of all data, of those above it or of those since the last candidate.
    A strong hit is too exact to be a coincidence.
    """
    grid, counts = stats.grid, np.zeros((3, len(indices)), np.intp)
    is_average, is_other = (
        match_cells(AVERAGE, labels),
        is_trailing & match_cells(OTHER_STATISTIC, labels),
    )
    is_whole_label = match_cells(STATISTIC_LABEL, labels) | match_cells(WORD_LABEL, labels)
    has_number = (grid.types[rows[indices]] >= NATIVE_NUMBER).any(axis=0)
    for column in np.flatnonzero(stats.has_values & has_number):
        raw = RawColumn("", grid.cells[rows, column], grid.types[rows, column], rows)
        data = parse_numbers(raw, "," if (raw.types == COMMA).any() else ".")[0]
        values, data[indices[labels != ""]] = data[indices], np.nan
        if np.isnan(data).all():
            continue
        with np.errstate(all="ignore"):
            sums, sizes = _accumulate(data, indices), _accumulate(~np.isnan(data), indices)
            term_counts = _accumulate(np.nan_to_num(data) != 0, indices)[-1]
            is_sum = np.isclose(values, sums, rtol=1e-4, atol=0).any(axis=0) & (values != 0)
            tolerances = np.array([_get_rounding_error(text) for text in raw.texts[indices]])
            is_mean = ((np.abs(values - sums / sizes) <= tolerances) & (sizes > 1)).any(axis=0)
            is_precise = (tolerances < np.nanstd(data) / 50) & ~np.isin(values, data[:-1])
            is_precise |= (values % 1 != 0) & ~np.nan_to_num(data[:-1] % 1).any()
            is_strong = (is_sum & (term_counts > 3)) | (is_mean & is_precise & (sizes[-1] > 3))
            is_hit = is_sum & (term_counts > 1)
            # "Mean Girls" is no average just because its 3 is close to one.
            is_hit |= is_mean & (is_precise | (is_average & (is_whole_label | (tolerances < 0.5))))
            if is_other.any():
                others = _compute_other_statistics(data[~np.isnan(data)])
                is_hit |= is_other & (np.abs(values - others[:, None]) <= tolerances).any(axis=0)
        counts += [is_hit, is_strong, ~is_hit & ~np.isnan(values)]
        if not any(labels) and counts[2].all():
            break
    return counts


def _accumulate(terms: Floats | Mask, indices: IntArray) -> Floats:
    """Return the sums of `terms` before each index, since the previous index, and of all others."""
    cumulative = np.append(0, np.nancumsum(terms, dtype=float))
    above = cumulative[indices]
    overall = cumulative[-1] - (cumulative[indices + 1] - above)  # Without the row's own term.
    return np.array([above, np.diff(above, prepend=0), overall])


def _compute_other_statistics(data: Floats) -> Floats:
    deviations = data.std() * np.sqrt([1, len(data) / max(len(data) - 1, 1)])
    return np.array([np.median(data), data.min(), data.max(), len(data), *deviations])


def _get_rounding_error(text: str) -> float:
    decimals = re.search(r"[.,](\d{1,12})\d*\D*$", text)
    return 0.501 * 10.0 ** -(len(decimals[1]) if decimals else 0)
