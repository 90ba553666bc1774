"""Classifies a cell without context: blank, missing-value marker, text, date or number."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Strings = NDArray[np.object_]
CellTypes = NDArray[np.int8]
Mask = NDArray[np.bool_]

# A NOTATION is a time, a score, a school mark or a flagged number, if its column agrees.
BLANK, NA, TEXT, DATE, NOTATION = range(5)
# Number types are >= NATIVE_NUMBER, a workbook's numeric cell. POINT and COMMA have an unambiguous
# decimal mark. 1.234 is AMBIGUOUS_POINT, and 1,234 is AMBIGUOUS_COMMA.
NATIVE_NUMBER, INTEGER, POINT, COMMA, AMBIGUOUS_POINT, AMBIGUOUS_COMMA = range(5, 11)

# Missing in any column.
NA_MARKER = re.compile(
    r"""NA|na|(?i: n/a | n\.\s?[av]\.? | k\.\s?a\.? | <na> | null | \\N | \(null\) | \(leer\)
    | \(blank\) | \#(n/?[av]|div/\d!|value!|wert!|ref!|bezug!|name\?|num!|zahl!|null!|spill!|\#+))
    | NaN|nan|NAN|NaT | \?+ | [-–—−]+ | \.+ | …""",
    re.VERBOSE,
)
# Missing in a column of numbers or dates, but a valid category in a text column.
NUMERIC_NA_MARKER = re.compile(
    r"none|nil|missing|unknown|unbekannt|fehlt|leer|keine angabe|ka|na|nan|nv|n\.?d\.?|[x/*:_]"
    r"|krank|abwesend|entschuldigt|absent|ill|sick|dnf|dns"
    r"|[-+]?(inf|infinity|∞)|: [a-z]{1,3}",
    re.IGNORECASE,
)

_CURRENCY = r"[€$£¥₹]|US\$|EUR|USD|GBP|CHF|Fr\."
_UNIT = rf"""{_CURRENCY} | Euro | [%‰] | °\s?[CF]? | [kcm]m[²³]? | m[²³] | [km]g | ml | km/h | m/s
    | kcal | kJ | kWh? | PS | min | ms | Std\.? | Jahre | years | days | Meter | Liter | lbs? | ft
    | mi(?:les)? | mph | (?<=\s)[mglLsht] | (?<=[.,]\d)[mlsh] | (?<=[.,]\d\d)[lsh]
    | (?<=[\d.,]\d\d)[mg]"""
NUMBER = re.compile(
    rf"""(?P<bracket>\()? [-+−–]? \s? (?:(?P<before>{_CURRENCY})\s?[-−–]?)?
    (?P<digits> [.,]?[0-9] (?:[0-9.,'’\s]*[0-9])? ) (?: [eE][-+−]?[0-9]+ | [.,][-–]? )?
    (?: (?<=[.,][0-9][0-9]) - )? \s? (?P<after>{_UNIT})? (?(bracket)\))""",
    re.VERBOSE,
)
_GROUPS = r"(?:[1-9]\d{0,2}(?:[%s'’\s]\d{3})+|[1-9]\d?(?:%s\d\d)+%s\d{3}|\d*)"
_WITH_POINT = re.compile(_GROUPS % (",", ",", ",") + r"(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:[1-9]\d{0,2}(?:[.'’\s]\d{3})+|\d*)(?:,\d+)?")

MONTHS = (
    "jan|januar|january|jän|jänner",
    "feb|februar|february",
    "mar|march|mär|märz|mrz",
    "apr|april",
    "may|mai",
    "jun|june|juni",
    "jul|july|juli",
    "aug|august",
    "sep|sept|september",
    "oct|october|okt|oktober",
    "nov|november",
    "dec|december|dez|dezember",
)
_MONTH = f"(?:{'|'.join(MONTHS)})"
_YEAR = r"(?:\d{4}|\d\d)"
DATE_AND_TIME = re.compile(
    rf"""(?:(?:mo|di|mi|do|fr|sa|so|tu|we|th|su)[a-z]*\.?,?\s)?
    (?P<date> \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d{{4}}-\d\d
      | \d\d?(?:\.\s?\d\d?\.\s?|/\d\d?/|-\d\d?-){_YEAR}
      | (?:\d\d?(?:st|nd|rd|th|\.)?[-\s/]?)?{_MONTH}\.?[-\s/,]+\d{{4}}
      | \d\d?\.?[-\s/]?{_MONTH}\.?[-\s/]{_YEAR}
      | {_MONTH}\.?\s\d\d?(?:st|nd|rd|th)?,?\s\d{{4}} )
    (?: (?:T|,?\s+) (?P<clock>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?) \s? (?P<half>[ap]m|vorm\.|nachm\.)?
      \s? (?:Uhr|(?-i:Z|[A-Z]{{3,4}}))? \s? (?:[-+]\d\d?(?::?\d\d)?)? )?
    """.replace(r"\d", "[0-9]"),  # Not the digits of other scripts.
    re.VERBOSE | re.IGNORECASE,
)

YEARLESS_DATE = re.compile(rf"\d\d?(?:\. ?|-)({_MONTH})|({_MONTH})[- ]\d\d?", re.IGNORECASE)

_DECIMAL = r"\d+(?:[.,]\d+)?"
CLOCK = re.compile(
    r"""(?P<sign>[-−])? (?:(?P<days>\d+)\sdays?,?\s)?
    (?P<first>\d{1,4})
    (?: (?: : | \.(?=\d\d\s?(?:uhr|[ap]\.?m)) ) (?P<second>\d\d)
        (?::(?P<third>\d\d))? (?:[.,](?P<fraction>\d{1,9}))?
      | (?=\s?(?:uhr|[ap]\.?m)) )
    \s? (?P<suffix>[ap]\.?m\.?|uhr|h|std\.?|min\.?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_TIME_UNITS = {
    "days": "days?|tage?n?",
    "h": "hours?|hrs?|stunden?|std|h",
    "min": r"minutes?|minuten|mins?|m",
    "s": "seconds?|secs?|sekunden?|sek|s",
}
_TIME_UNIT = "|".join(f"(?P<{unit}>{words})" for unit, words in _TIME_UNITS.items())
DURATION_PART = re.compile(rf"(?P<number>{_DECIMAL})\s?(?:{_TIME_UNIT})(?![a-z])\.?", re.IGNORECASE)
DURATION = re.compile(rf"(?:PT)?(?:{DURATION_PART.pattern}(?:,?\s(?:und |and )?)?)+", re.IGNORECASE)
# No duration on its own: a class like "9h", a decade like "80s", or metres.
NUMBER_AND_LETTER = re.compile(r"[\d.,]+\s?[hms]\.?", re.IGNORECASE)
SCORE = re.compile(
    rf"(?P<points>-?{_DECIMAL})(?:\s?/\s?| von | (?:out )?of )(?P<maximum>{_DECIMAL})"
)
FLAGGED_NUMBER = re.compile(
    r"(?P<number>[-−]?\d(?:[\d.,' ]*\d)?)"
    r"(?P<flag> [bcdefinprsuz]{1,4}|\s?(?:\*+|[†‡]|[¹²³⁴]\)?|[(\[][a-zA-Z\d][)\]]))"
)
_NOTATIONS = (CLOCK, DURATION, SCORE, FLAGGED_NUMBER, re.compile(r"\d ?[-+−–]"))
_MAX_VALUE_LENGTH = 64


def classify_cells(cells: Sequence[str] | Strings) -> CellTypes:
    codes, shapes = factorize_shapes(cells)
    return np.array([classify_cell(shape) for shape in shapes], np.int8)[codes]


def factorize_shapes(cells: Sequence[str] | Strings) -> tuple[NDArray[np.intp], Any]:
    """Return each cell's shape index, and the distinct shapes: 12.5 is "99.9", and 37.0 "99.0".

    A million numbers have few shapes, so regular expressions run on those. A leading zero is kept,
    because it distinguishes 0.123 from 1.234, and a postcode from a number.
    """
    if not len(cells):
        return np.zeros(0, np.intp), []
    utf8 = np.frombuffer(bytearray("\0".join(cells), "utf-8"), np.uint8)
    is_digit = (utf8 >= ord("0")) & (utf8 <= ord("9"))
    is_masked = utf8 != ord("0")
    is_masked[1:] |= is_digit[:-1]
    utf8[is_digit & is_masked] = ord("9")
    codes, shapes = pd.factorize(np.array(utf8.tobytes().decode().split("\0"), object))
    return codes, shapes


def classify_cell(cell: str) -> int:
    if not cell:
        return BLANK
    if len(cell) > _MAX_VALUE_LENGTH:
        return TEXT
    if number := NUMBER.fullmatch(cell):
        digits = number["digits"]
        point_match, comma_match = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
        if point_match and comma_match:
            if "." not in digits and "," not in digits:
                return INTEGER
            if cell[number.end("digits") :][:1] in ("e", "E") and not number["after"]:
                return POINT if "." in digits else COMMA
            return AMBIGUOUS_POINT if "." in digits else AMBIGUOUS_COMMA
        if point_match or comma_match:
            return POINT if point_match else COMMA
    if DATE_AND_TIME.fullmatch(cell):
        return DATE
    if cell[0] in "0123456789-−P" and any(notation.fullmatch(cell) for notation in _NOTATIONS):
        return TEXT if NUMBER_AND_LETTER.fullmatch(cell) else NOTATION
    return NA if NA_MARKER.fullmatch(cell) else TEXT


def match_cells(pattern: re.Pattern[str], cells: Strings) -> Mask:
    """Return the mask of `cells` that fully match `pattern`, testing each distinct cell once."""
    codes, distinct = pd.factorize(cells)
    is_match: Mask = np.fromiter(map(pattern.fullmatch, distinct), bool, len(distinct))[codes]
    return is_match


def match_numeric_na(cells: Strings) -> Mask:
    return match_cells(NUMERIC_NA_MARKER, cells)
