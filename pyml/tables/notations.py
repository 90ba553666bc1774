"""Rewrites numbers in other notations as plain ones: times, scores, school marks, flagged values.

Whether "4+" is a mark or "5 b" has a flag depends on the rest of the column.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pyml.tables.cell_types import (
    DATE,
    FLAGGED_NUMBER,
    NA,
    NATIVE_NUMBER,
    NOTATION,
    SCORE,
    TEXT,
    classify_cells,
)
from pyml.tables.grid import RawColumn
from pyml.tables.table import Column
from pyml.tables.times import parse_times
from pyml.tables.units import find_unit_in_name

DOTTED_TIME = re.compile(r"([01]?\d|2[0-3])\.(?P<minute>[0-5]\d)\.[0-5]\d")
MARK = re.compile(r"([1-6A-F]) ?([-+−–]?)")
MARK_NAME = re.compile(r"note|zensur|grade|mark", re.IGNORECASE)
GRADE_POINTS = {"A": 4, "B": 3, "C": 2, "D": 1, "E": 0, "F": 0}
MAX_MARK_COUNT = 40  # Of the distinct cells in a column of marks, typos included.


@dataclass(frozen=True)
class PlainColumn:
    """A column in which the cells of `notation` are plain numbers."""

    column: RawColumn
    notation: str | None = None  # time, mark, letter, flag, or a score's maximum, as in "/ 20".
    example_row: int = 0  # The first rewritten cell.


def rewrite_notation(raw: RawColumn, reference: Column | None) -> PlainColumn:
    """Rewrite the notation that covers the most cells. `reference` is the first table's column."""
    expected = reference.notation if reference else None
    has_letters = (raw.types == TEXT).any() and (expected == "letter" or _starts_with_mark(raw))
    raw = _rewrite_dotted_times(raw)
    if not has_letters and not (raw.types == NOTATION).any():
        return PlainColumn(raw)
    counts = Counter(raw.texts[raw.types > NA])
    candidates = [
        ("time", parse_times(counts, reference.unit if reference else find_unit_in_name(raw.name))),
        _parse_scores(counts, expected),
        ("mark", _parse_marks(counts, expected == "mark" or bool(MARK_NAME.search(raw.name)))),
        ("letter", _parse_letter_grades(counts, expected == "letter")),
        ("flag", _strip_flags(counts, raw, reference is not None)),
    ]
    notation, plain = max(candidates, key=lambda pair: sum(counts[text] for text in pair[1]))
    replacements = pd.Series(raw.texts, dtype=object).map(plain).to_numpy(object)
    rows = np.flatnonzero(pd.notna(replacements))
    if not len(rows):
        return PlainColumn(raw)
    texts, types = raw.texts.copy(), raw.types.copy()
    texts[rows] = replacements[rows]
    is_computed = notation in ("time", "mark", "letter")  # These have a decimal point.
    types[rows] = NATIVE_NUMBER if is_computed else classify_cells(texts[rows])
    return PlainColumn(replace(raw, texts=texts, types=types), notation, int(rows[0]))


def _rewrite_dotted_times(raw: RawColumn) -> RawColumn:
    """Rewrite 18.00.00 as 18:00:00, if it cannot be a date like the other cells."""
    rows = np.flatnonzero(raw.types == DATE)
    if not len(rows) or not DOTTED_TIME.fullmatch(raw.texts[rows[0]]):
        return raw
    times = list(map(DOTTED_TIME.fullmatch, pd.unique(raw.texts[rows])))
    if not all(times) or all(1 <= int(time["minute"]) <= 31 for time in times if time):
        return raw
    return raw.replace_cells({row: raw.texts[row].replace(".", ":") for row in rows.tolist()})


def _parse_scores(counts: Counter[str], expected: str | None) -> tuple[str, dict[str, str]]:
    """Scores share their maximum, unlike blood pressures, fractions and school years."""
    scores = [match for text in counts if (match := SCORE.fullmatch(text))]
    by_maximum = Counter[str]()
    for score in scores:
        by_maximum[_format_maximum(score)] += counts[score.string]
    if not scores:
        return "", {}
    notation, count = by_maximum.most_common(1)[0]
    if expected and expected.startswith("/"):
        notation = expected
    else:
        maximum = float(notation[2:])
        is_month = 1900 <= maximum < 2100 or any(re.match(r"0\d/", s.string) for s in scores)
        points = [float(score["points"].replace(",", ".")) for score in scores]
        if is_month or count < 0.9 * by_maximum.total() or np.median(points) > maximum:
            return "", {}
    return notation, {s.string: s["points"] for s in scores if _format_maximum(s) == notation}


def _format_maximum(score: re.Match[str]) -> str:
    return f"/ {float(score['maximum'].replace(',', '.')):g}"


def _starts_with_mark(raw: RawColumn) -> bool:
    first_texts = raw.texts[np.flatnonzero(raw.types == TEXT)[:3]]
    return any(map(MARK.fullmatch, first_texts))


def _match_marks(counts: Counter[str], grades: str) -> list[re.Match[str]]:
    """Return the matches of the distinct marks, or none if they are not most of the column."""
    if len(counts) > MAX_MARK_COUNT:
        return []
    marks = [match for text in counts if (match := MARK.fullmatch(text)) and match[1] in grades]
    return marks if sum(counts[mark.string] for mark in marks) > counts.total() / 2 else []


def _has_tendencies(marks: list[re.Match[str]], top: str) -> bool:
    """A plus on the `top` level alone means "or more", as in 1, 2, 3, 4+."""
    return any(mark[2] and (mark[1], mark[2]) != (top, "+") for mark in marks)


def _get_tendency(mark: re.Match[str]) -> float:
    return 0.3 if mark[2] == "+" else -0.3 if mark[2] else 0


def _parse_marks(counts: Counter[str], is_expected: bool) -> dict[str, str]:
    """As in German schools, 1 is the best mark: 2+ is 1.7, and 2- is 2.3."""
    marks = _match_marks(counts, "123456")
    if not is_expected and not _has_tendencies(marks, max((m[1] for m in marks), default="")):
        return {}
    return {m.string: f"{int(m[1]) - _get_tendency(m):.1f}" for m in marks if m[2]}


def _parse_letter_grades(counts: Counter[str], is_expected: bool) -> dict[str, str]:
    """Return grade points: B+ is 3.3. Blood groups have no C or D, and E and F would both be 0."""
    marks = _match_marks(counts, "ABCDEF")
    letters = {mark[1] for mark in marks}
    is_scale = letters & {"C", "D"} and not letters >= {"E", "F"} and _has_tendencies(marks, "A")
    if not is_expected and not is_scale:
        return {}
    return {m.string: f"{GRADE_POINTS[m[1]] + _get_tendency(m):.1f}" for m in marks}


def _strip_flags(counts: Counter[str], raw: RawColumn, is_expected: bool) -> dict[str, str]:
    """Statistical offices write "419 p" for a provisional value. But "7 b" may be a class."""
    numbers = {
        text: match["number"] for text in counts if (match := FLAGGED_NUMBER.fullmatch(text))
    }
    if not any(raw.types[raw.texts == text][0] == NOTATION for text in list(numbers)[:20]):
        return {}  # "5 m" alone has a unit.
    has_bare_numbers = (raw.types >= NATIVE_NUMBER).mean() >= 0.3
    has_measurements = any(len(number) > 2 for number in numbers.values())
    return numbers if is_expected or has_bare_numbers or has_measurements else {}
