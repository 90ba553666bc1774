"""Parses times of day and durations into numbers with a unit."""

import re
from collections.abc import Iterable

from pyml.tables.cell_types import (
    CLOCK,
    DURATION,
    DURATION_PART,
    NATIVE_NUMBER,
    NUMBER_AND_LETTER,
    classify_cell,
)
from pyml.tables.units import CONVERTIBLE_UNITS

SECONDS = CONVERTIBLE_UNITS["s"]


def parse_times(texts: Iterable[str], expected_unit: str | None) -> dict[str, str]:
    """Map each valid time among `texts` to a number and a unit: "7:30" to "7.5 h"."""
    texts = list(texts)
    clocks = {text: match for text in texts if (match := CLOCK.fullmatch(text))}
    long_times = [_to_seconds(m, False) or 0 for m in clocks.values() if m["third"]]
    # Beside 1:02:10, 58:30 has minutes and seconds: such formats omit zero hours.
    omits_hours = 3600 <= min(long_times, default=0) < 7200
    is_minutes = expected_unit in ("min", "s") or (omits_hours and not expected_unit)
    seconds = {text: _to_seconds(match, is_minutes) for text, match in clocks.items()}
    longest = max((abs(value) for value in seconds.values() if value), default=0)
    short_matches = [match for match in clocks.values() if not match["third"]]
    if any(match["fraction"] for match in clocks.values()) and longest < 3600:
        unit = "s"
    elif short_matches:
        unit = "min" if any(_has_minutes_first(m, is_minutes) for m in short_matches) else "h"
    else:
        unit = "h" if longest >= 3600 else "min" if longest >= 60 else "s"
    numbers = {t: f"{s / SECONDS[unit]!r} {unit}" for t, s in seconds.items() if s is not None}
    durations = [text for text in texts if text not in clocks and DURATION.fullmatch(text)]
    # "5 m" is a number with its own unit. "2h" is a duration only beside others.
    durations = [text for text in durations if classify_cell(text) < NATIVE_NUMBER]
    if not (clocks or expected_unit in SECONDS) and all(
        map(NUMBER_AND_LETTER.fullmatch, durations)
    ):
        return {}
    return numbers | {text: _parse_duration(text) for text in durations}


def _has_minutes_first(clock: re.Match[str], default: bool) -> bool:
    if clock["third"] or clock["suffix"]:
        return not clock["third"] and clock["suffix"].lower().startswith("min")
    return bool(clock["fraction"]) or default


def _to_seconds(clock: re.Match[str], is_minutes: bool) -> float | None:
    """Return None for an invalid time, such as 7:75. With `is_minutes`, 7:30 is 450 seconds."""
    first, second, third = (int(clock[name] or 0) for name in ("first", "second", "third"))
    half = (clock["suffix"] or "").lower().replace(".", "")
    if second > 59 or third > 59 or (half in ("am", "pm") and first > 12):
        return None
    if half in ("am", "pm"):
        first = first % 12 + 12 * (half == "pm")
    if _has_minutes_first(clock, is_minutes):
        first, second, third = 0, first, second
    seconds = 86_400 * int(clock["days"] or 0) + 3600 * first + 60 * second + third
    total = float(f"{seconds}.{clock['fraction'] or 0}")
    return -total if clock["sign"] else total


def _parse_duration(text: str) -> str:
    """Return "5 Min. 30 Sek." in its first unit, as "5.5 min"."""
    parts = [
        (float(m["number"].replace(",", ".")), m.lastgroup or "")
        for m in DURATION_PART.finditer(text)
    ]
    unit = parts[0][1]
    seconds = sum(number * SECONDS[part_unit] for number, part_unit in parts)
    return f"{seconds / SECONDS[unit]!r} {unit}"
