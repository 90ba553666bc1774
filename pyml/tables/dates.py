"""Parses dates and times. A time zone suffix is ignored."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyml.tables.cell_types import (
    DATE,
    DATE_AND_TIME,
    MONTHS,
    NA,
    TEXT,
    YEARLESS_DATE,
    factorize_shapes,
    match_cells,
)
from pyml.tables.corrections import Undecided
from pyml.tables.grid import RawColumn

MONTH_NUMBERS = {name: i for i, names in enumerate(MONTHS, 1) for name in names.split("|")}
PIVOT_YEAR = 1950  # 49 is 2049 and 50 is 1950, as in Excel.
SHORT_DATE = re.compile(r"\d\d[-/.]\d\d[-/.]\d\d(?!\d)")
# A spreadsheet's date that has lost its format, from 1954 to 2064.
SERIAL_DATE, SERIAL_EPOCH = (
    re.compile(r"[2-5][0-9]{4}([.,][0-9]+)?"),
    np.datetime64("1899-12-30", "s"),
)
DATE_NAME = re.compile(r"(.*[\W_])?date|.*datum|timestamp|zeitstempel", re.IGNORECASE)
COMPACT_DATE = re.compile(
    r"""((?:1[89]|20)\d\d) (0[1-9]|1[0-2]) (0[1-9]|[12]\d|3[01])
    (?: [T_\s]? ([01]\d|2[0-3]) (?: :?([0-5]\d) (?: :?([0-5]\d) )? )? Z? )?""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class DateColumn:
    """A column's parsed dates, before the order of day and month is resolved."""

    column: RawColumn
    parts: NDArray[np.float64]  # Shape (row_count, 4): year, month, day, seconds; parsed as dmy.
    is_swappable: NDArray[np.bool_]
    is_short: NDArray[np.bool_]  # Three numbers of two digits, of which the first may be the year.

    @property
    def detected_orders(self) -> set[str]:
        month, day = self.parts[self.is_swappable, 1:3].T
        dmy, mdy = (day > 12) & (month <= 12), (month > 12) & (day <= 12)
        counts = {"dmy": dmy.sum(), "mdy": mdy.sum()}
        # An order needs over 10 % of the evidence, so that a single typo does not count.
        return {order for order, count in counts.items() if count > sum(counts.values()) / 10}

    def resolve_order(self, override: str | None, default: str | None) -> str | None:
        detected = self.detected_orders
        if self.is_short.any() and (override or default) == "ymd":
            return "ymd"
        if not override and self._may_start_with_year():
            location = self.column.locate_cell(np.argmax(self.is_short))
            options = ["ymd", *sorted(detected or ["dmy", "mdy"])]
            raise Undecided("table.which_year", "date_order", options, **location)
        override, default = (None if order == "ymd" else order for order in (override, default))
        if len(detected) == 1:
            return detected.pop()
        month, day = self.parts[:, 1:3].T
        ambiguous_rows = np.flatnonzero(self.is_swappable & (month != day))
        order = override or (None if detected else default)
        if len(ambiguous_rows) and not order:
            location = self.column.locate_cell(ambiguous_rows[0])
            raise Undecided("table.which_date_order", "date_order", ["dmy", "mdy"], **location)
        return order if len(ambiguous_rows) else None

    def _may_start_with_year(self) -> bool:
        """Return whether 23-01-03 may be in 2023, because that reading is valid and compact."""
        is_date = self.column.types == DATE
        if not self.is_short.any() or not self.is_short[is_date].all():
            return False
        readings = [self.to_series(order)[is_date] for order in ("ymd", "dmy", "mdy")]
        spans = [
            (dates.max() - dates.min()).days if dates.notna().mean() > 0.9 else np.inf
            for dates in readings
        ]
        if "-" in self.column.texts[is_date][0]:  # The delimiter of ISO dates.
            return bool(spans[0] < np.inf and spans[0] <= 5 * min(spans[1:]))
        is_first_of_month = (self.parts[is_date, 2] == 1).all()
        return bool(2 * spans[0] < min(spans[1:]) and not is_first_of_month)

    def to_series(self, order: str | None) -> Any:
        """Return a datetime Series, with NaT for each invalid date, such as 31 February."""
        year, month, day, seconds = np.nan_to_num(self.parts).T
        if order == "mdy":
            month, day = np.where(self.is_swappable, [day, month], [month, day])
        elif order == "ymd":
            year, day = np.where(self.is_short, [_expand_year(day), year % 100], [year, day])
        months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
        days = months + (day - 1).astype(np.int64).astype("timedelta64[D]")
        is_valid = (days.astype("datetime64[M]") == months) & (month >= 1) & (month <= 12)
        timestamps = days + np.round(seconds * 1e6).astype(np.int64).astype("timedelta64[us]")
        timestamps[~(is_valid & (year >= 1) & (seconds < 86_400))] = np.datetime64("NaT", "us")
        return pd.Series(timestamps)


def parse_dates(column: RawColumn) -> DateColumn:
    parts = np.full((len(column.texts), 4), np.nan)
    delimiters = np.full(len(column.texts), "")
    is_short = np.zeros(len(column.texts), bool)
    rows = np.flatnonzero(column.types == DATE)
    codes, shapes = factorize_shapes(column.texts[rows])
    for code, group in pd.Series(rows).groupby(codes):
        indices = group.to_numpy()
        parts[indices], delimiters[indices] = _parse_same_shape(column.texts[indices], shapes[code])
        is_short[indices] = bool(SHORT_DATE.match(shapes[code]))
    # Dotted dates are dmy, unless at least two cells contradict that and none confirms it.
    month, day = parts[delimiters == ".", 1:3].T
    is_dotted_mdy = (month > 12).sum() > 1 and not (day > 12).any()
    is_swappable = (delimiters == "/") | (delimiters == ".") & is_dotted_mdy
    return DateColumn(column, parts, is_swappable, is_short)


def expand_compact_dates(column: RawColumn, is_expected: bool) -> RawColumn:
    """Rewrite 20221220 as 2022-12-20 if all cells are like it, or if dates are `is_expected`.

    A serial number such as 44915 also needs a column that is called "date" or similar.
    """
    rows = np.flatnonzero(column.types > NA)
    if is_expected or DATE_NAME.fullmatch(column.name):
        serials = rows[match_cells(SERIAL_DATE, column.texts[rows])]
        if len(serials) and (is_expected or len(serials) == len(rows)):
            return column.replace_cells(
                {row: _expand_serial_date(column.texts[row]) for row in serials.tolist()}
            )
    if not is_expected and (len(rows) < 3 or not COMPACT_DATE.fullmatch(column.texts[rows[0]])):
        return column
    rows = rows[column.types[rows] != DATE] if is_expected else rows
    expanded = {row: _expand_compact_date(column.texts[row], is_expected) for row in rows.tolist()}
    dates = {row: text for row, text in expanded.items() if text}
    is_accepted = is_expected or len(dates) >= 0.95 * len(rows)
    return column.replace_cells(dates) if is_accepted and dates else column


def _expand_serial_date(text: str) -> str:
    seconds = round(float(text.replace(",", ".")) * 86_400)
    return str(SERIAL_EPOCH + np.timedelta64(seconds, "s"))


def _expand_compact_date(text: str, is_expected: bool) -> str | None:
    if match := COMPACT_DATE.fullmatch(text):
        year, month, day, *clock = match.groups("00")
        return f"{year}-{month}-{day} {':'.join(clock)}"
    if is_expected and re.fullmatch(r"(19|20)\d\d(0[1-9]|1[0-2])", text):
        return f"{text[:4]}-{text[4:]}"
    if is_expected and re.fullmatch(r"[0-9]{6}([0-9]{2})?", text):
        return f"{text[:2]}-{text[2:4]}-{text[4:]}"
    return None


def find_converted_range(column: RawColumn, is_workbook: bool) -> tuple[int, str] | None:
    """Return the row of a date that a spreadsheet may have made of "1-2", and that original."""
    for row in np.flatnonzero(column.types == TEXT)[:50].tolist():
        if match := YEARLESS_DATE.fullmatch(column.texts[row]):  # As a CSV export shows it.
            day, month = (
                int(re.sub(r"\D", "", match[0])),
                MONTH_NUMBERS.get((match[1] or match[2]).lower(), 0),
            )
            distinct = pd.unique(column.texts[column.types > NA])
            if not match_cells(YEARLESS_DATE, distinct).all():
                return row, "-".join(map(str, sorted([day, month])))
            break
    is_date = column.types == DATE
    other_count = int((column.types > NA).sum() - is_date.sum())
    texts = pd.unique(column.texts[is_date])
    is_minority = is_workbook and 0 < is_date.sum() <= other_count
    if not is_minority and not 2 <= len(texts) <= min(6, is_date.sum() / 2):
        return None
    year, month, day, seconds = parse_dates(column).parts[is_date].T
    if np.ptp(year) or seconds.any():
        return None
    # The answers of a survey are adjacent ranges, each with its own limits.
    is_scale = len(set(month)) == len(set(day)) == len(texts) and (day != month).all()
    is_scale &= np.abs(day - month).max() <= (5 if other_count else 1)
    low, high = sorted([int(day[0]), int(month[0])])
    return (int(np.argmax(is_date)), f"{low}-{high}") if is_minority or is_scale else None


def _expand_year(year: Any) -> Any:
    return (year - PIVOT_YEAR) % 100 + PIVOT_YEAR


def _parse_same_shape(texts: Any, shape: str) -> tuple[NDArray[np.float64], str]:
    """Return the date parts of `texts`, which share `shape` and thus their digit offsets.

    The second value is "." or "/" if a numeric day and month precede the year, and else "".
    """
    match = DATE_AND_TIME.fullmatch(shape)
    assert match
    digits = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).reshape(len(texts), -1)

    def parse_numbers(group: str) -> list[tuple[Any, int]]:
        runs = [run.span() for run in re.compile(r"\d+").finditer(shape, *match.span(group))]
        return [((digits[:, a:b] - 48) @ 10.0 ** np.arange(b - a)[::-1], b - a) for a, b in runs]

    date, ones = parse_numbers("date"), np.ones(len(texts))
    words = re.findall(r"[^\W\d]{3,}", match["date"].lower())
    named_month = next((MONTH_NUMBERS[word] for word in words if word in MONTH_NUMBERS), None)
    is_year_first = date[0][1] == 4
    year, length = date.pop(0 if is_year_first else -1)
    if length == 2:
        year = _expand_year(year)
    fields = [number for number, _ in date] + [ones, ones]
    if words:
        month, day = ones * (named_month or 0), fields[0]
    else:
        month, day = fields[:2] if is_year_first else fields[1::-1]
    seconds = 0 * ones
    if match["clock"]:
        (hours, _), *subunits = parse_numbers("clock")
        if match["half"]:
            hours = hours % 12 + 12 * (match["half"].lower() in ("pm", "nachm."))
        seconds = 3600 * hours
        for index, (number, length) in enumerate(subunits):
            seconds += number * (60, 1, 10.0**-length)[index]
    delimiter = "" if words or is_year_first else "." if "." in match["date"] else "/"
    return np.column_stack([year, month, day, seconds]), delimiter
