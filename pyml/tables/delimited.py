"""Parses CSV, TSV and pasted cells into a grid."""

import csv
import io
import math
import re
from contextlib import suppress
from dataclasses import replace

import charset_normalizer
import numpy as np

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.cell_types import DATE, TEXT, classify_cell
from pyml.tables.corrections import ENCODINGS, ONE_COLUMN, OPTIONS, Undecided
from pyml.tables.grid import Grid, make_grid, normalize_text
from pyml.tables.separators import detect_separator, make_csv_reader

DETECTED_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x19]")


def decode_text(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the text and the name of its encoding, which is detected unless given."""
    if not encoding:
        # The mess threshold is meant for prose, so it is disabled: valid UTF-8 is read as UTF-8.
        matches = charset_normalizer.from_bytes(
            content,
            cp_isolation=list(DETECTED_ENCODINGS),
            threshold=math.inf,
            preemptive_behaviour=False,
        )
        best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
        encoding = DETECTED_ENCODINGS[best.encoding] if best is not None else None
    text = content.decode(encoding or "ascii", "replace")
    if len(CONTROL_CHARACTER.findall(text, 0, 2000)) > len(text[:2000]) / 20 + 1:
        raise InputError("table.not_text")
    if not encoding:
        raise Undecided("table.which_encoding", "encoding", ENCODINGS[3:])
    return normalize_text(text), encoding


def find_non_ascii_word(text: str) -> str:
    character = re.search(r"[^\0-\x7f]", text)
    index = character.start() if character else 0
    before, after = (
        re.split(r'[\t\r\n ,;|"]', part) for part in (text[:index][-20:], text[index:][:20])
    )
    return str(before[-1] + after[0])


def split_lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def parse_text(text: str, separator: str | None, quotes: str | None = None) -> Grid:
    if hint := EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    separator, lines = separator or detect_separator(text), split_lines(text)
    try:
        grid = _parse_rows(lines, separator, quotes)
    except Undecided as error:
        if separator != "\t" or quotes:
            raise
        # Many programs write TSV without quoting, so a cell may start with an unpaired quote.
        grid = _parse_rows(lines, separator, "single_line")
        is_closed = "multiline" in error.options
        alternative = {"quotes": "multiline"} if is_closed else None
        grid.remarks.add("plain_quotes", alternative, line=error.details["line"])
    grid.separator = separator
    grid.sentence_lines = {i for i, line in enumerate(lines[:500], 1) if f"{separator} " in line}
    grid.quotes_first_cells = lines[grid.lines[-1] - 1].lstrip().startswith('"')
    return grid


def reject_prose(grid: Grid) -> None:
    """Ask before the lines of a letter or an essay are read as a column."""
    if (
        grid.separator not in (ONE_COLUMN, ",")
        or (grid.types[:200] > TEXT).any(axis=1).mean() > 0.3
    ):
        return
    lines = [" ".join(row).split() for row in grid.cells[:200]]
    sentence_count = len({tuple(words) for words in lines if len(words) >= 4})
    # Commas split only some lines of prose, and mostly after several words.
    has_phrases = np.mean([" " in cell for cell in grid.cells[:200, 0]]) > 0.5
    is_ragged = np.bincount(grid.lengths[:200]).max() < 0.85 * len(lines)
    is_unsplit = grid.separator == ONE_COLUMN or (has_phrases and is_ragged)
    if is_unsplit and sentence_count >= len(lines) / 3:
        raise Undecided("table.prose", "separator", [ONE_COLUMN])


def split_single_column(grid: Grid) -> Grid:
    """Split the rows that a spreadsheet expecting another separator left in a single cell."""
    if grid.cells.shape[1] > 1 or len(grid.lines) < 3:
        return grid
    text = "\n".join(grid.cells[:, 0])
    with suppress(InputError):
        separator = detect_separator(text)
        if separator in (" ", ONE_COLUMN) or f"{separator} " in grid.cells[0, 0]:
            return grid
        inner = parse_text(text, separator)
        if len(inner.lines) == len(grid.lines) and inner.lengths.min() == inner.lengths.max():
            grid.remarks.add("split_again")
            return replace(
                grid,
                cells=inner.cells,
                types=inner.types,
                lengths=inner.lengths,
                separator=separator,
            )
    return grid


def _parse_rows(lines: list[str], separator: str, quotes: str | None) -> Grid:
    if quotes == "single_line":
        lines = [_escape_unpaired_quotes(line, separator) for line in lines]
    reader = make_csv_reader(lines, separator)
    rows: list[tuple[str, ...]] = []
    starts, ends, end, line_count = [], [], 0, len(lines)
    try:
        for row in reader:
            start, end = end + 1, reader.line_num
            # An open quote in the last line takes in that line's ending.
            if end > start or (end == line_count and row and "\n" in row[-1]):
                _check_quote_is_closed(lines[start - 1 : end], separator, start)
                if quotes != "multiline":
                    _check_for_merged_rows(
                        lines[start - 1 : end], separator, start, len(rows[-1] if rows else row)
                    )
            if not any(row):
                continue
            if len(row) > limits.MAX_GRID_COLUMN_COUNT:
                limits.check_table(0, len(row) * any(row[limits.MAX_GRID_COLUMN_COUNT :]))
                del row[max(index for index, cell in enumerate(row) if cell) + 1 :]
            rows.append(tuple(row))  # The garbage collector untracks tuples, but not lists.
            starts.append(start)
            ends.append(end)
            if len(rows) > limits.MAX_GRID_ROW_COUNT:
                break
    except csv.Error:
        if reader.line_num > end + 1:
            raise Undecided("table.open_quote", "quotes", ["single_line"], line=end + 1) from None
        raise InputError("table.long_cell", line=end + 1, limit=csv.field_size_limit()) from None
    return make_grid(rows, starts, ends)


def _split_line(line: str, separator: str) -> list[str]:
    """Return the cells of `line` on its own. If its quotes do not pair up, they are characters."""
    try:
        return list(next(make_csv_reader([line.rstrip("\n ")], separator, strict=True), []))
    except csv.Error:
        return line.rstrip("\n").split({" ": None, ONE_COLUMN: "\0"}.get(separator, separator))


def _escape_unpaired_quotes(line: str, separator: str) -> str:
    if '"' not in line:
        return line
    cells = (cell.replace('"', '""') for cell in _split_line(line, separator))
    return separator.join(f'"{cell}"' for cell in cells) + "\n"


def _check_quote_is_closed(lines: list[str], separator: str, start: int) -> None:
    try:
        (_,) = make_csv_reader([*lines[:-1], lines[-1].rstrip()], separator, strict=True)
    except csv.Error, ValueError:
        raise Undecided("table.open_quote", "quotes", ["single_line"], line=start) from None


def _check_for_merged_rows(lines: list[str], separator: str, start: int, width: int) -> None:
    """Ask if the lines of a quoted cell could each be a row, with `width` cells like the others."""
    rows = [_split_line(line, separator) for line in lines if line.strip()]
    # A few lines of prose may fit by chance. Rows also agree on whether they begin with a value.
    is_value = [classify_cell(row[0].strip('" ')) >= DATE for row in rows if len(row) == width]
    row_count = len(is_value) if len(rows) > 3 else max(map(is_value.count, (True, False)))
    if width > 1 and row_count > max(1, 0.7 * len(rows)):
        details = {"line": start, "last": start + len(lines) - 1}
        raise Undecided("table.merged_rows", "quotes", OPTIONS["quotes"], **details)
