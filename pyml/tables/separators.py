"""Detects the cell separator of a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pyml.tables.cell_types import DATE, FLAGGED_NUMBER, NATIVE_NUMBER, TEXT, classify_cell
from pyml.tables.corrections import ONE_COLUMN, SEPARATORS, Undecided
from pyml.tables.table import quote_cell

SCORE_WEIGHTS = {",": 0.9, " ": 0.8}  # These also occur within cells.
SAMPLE_LINE_COUNT = 200
SAMPLE_LENGTH = 100_000
# Remains in a cell after a split at the wrong separator. Prose has a space after a comma.
LEFTOVER = re.compile(r'[\t;|]|,\S|,$|\d +\d|^"|"$')
QUOTED_NAMES = re.compile(r'("[^",;\t]*" +)+"[^"]*"')  # As R's write.table separates them.


def make_csv_reader(lines: Iterable[str], separator: str, **dialect: Any) -> Any:
    """Return a `csv.reader`. The separator " " stands for any run of spaces and tabs."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    delimiter = "\0" if separator == ONE_COLUMN else separator
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)


def detect_separator(text: str) -> str:
    nonblank = [line for line in io.StringIO(text[:SAMPLE_LENGTH], newline=None) if line.strip()]
    lines = [line for line in nonblank if not line.startswith("# ")] or nonblank
    lines = lines[:SAMPLE_LINE_COUNT]
    scores = {separator: _score_separator(lines, separator) for separator in SEPARATORS[:-1]}
    best = max(scores, key=scores.__getitem__)
    if scores[best] <= 0 or (best == "," and _is_one_column_of_numbers(lines)):
        return ONE_COLUMN
    return best


def _score_separator(lines: list[str], separator: str) -> float:
    """Return a score up to 1: high if rows have equal cell counts and no leftover separators."""
    rows = list(make_csv_reader(lines, separator))
    if len(rows) < len(lines) / 2:  # A stray quotation mark must not hide the lines after it.
        unquoted = list(make_csv_reader(lines, separator, quoting=csv.QUOTE_NONE))
        rows = max(rows, unquoted, key=lambda rows: sum(len(row) > 1 for row in rows))
    split_rows = [index for index, row in enumerate(rows) if len(row) > 1]
    if not split_rows:
        return 0
    width, count = Counter(len(rows[index]) for index in split_rows).most_common(1)[0]
    typical = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in typical[: 2 + 2000 // width] for cell in row]
    types = list(map(classify_cell, cells))
    numeric_ratio = sum(cell_type >= NATIVE_NUMBER for cell_type in types) / len(cells)
    if separator == " ":
        is_one_value = any(
            classify_cell(line) >= DATE and not FLAGGED_NUMBER.fullmatch(line)
            for line in map(str.strip, lines[-3:])
        )
        # "Room 12" is one cell, unless the header has two words as well.
        min_ratio = 0.25 if width > 4 else 0.4 if len(rows[0]) == width else 0.6
        is_regular = count >= 0.8 * len(rows) and numeric_ratio >= min_ratio and not is_one_value
        if not is_regular and not QUOTED_NAMES.fullmatch(lines[0].strip()):
            return 0
    elif len(split_rows) <= len(rows) / 2 or separator == ",":
        # A table's rows are contiguous, unlike the sentences in prose that contain commas.
        is_contiguous = count > 1 and count >= 0.9 * (split_rows[-1] - split_rows[0] + 1)
        spaced_count = sum(f"{separator} " in line for line in lines)
        is_prose = spaced_count >= 0.8 * len(split_rows) and numeric_ratio < 0.1
        if is_prose and not (is_contiguous and count > len(rows) / 2 and len(rows[0]) > 1):
            return 0
        if len(split_rows) <= len(rows) / 2 and not is_contiguous:
            return 0
    texts = [cell for cell, cell_type in zip(cells, types, strict=True) if cell_type == TEXT]
    leftover_count = sum(bool(LEFTOVER.search(text)) for text in texts)
    consistency = (count + len(split_rows)) / 2 / len(rows)
    return consistency * (1 - 0.6 * leftover_count / len(cells)) * SCORE_WEIGHTS.get(separator, 1)


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """Return whether all commas are within numbers, as in 1,75."""
    with_comma = [line.strip() for line in lines if "," in line]
    if not all(classify_cell(line) >= DATE for line in with_comma):
        return False
    if len(with_comma) == len(lines):
        value = quote_cell(with_comma[0])
        raise Undecided("table.one_or_two", "separator", [ONE_COLUMN, ","], value=value)
    return True
