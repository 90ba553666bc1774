"""Compares and formats the results of a learner's function."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

MAX_TEXT_LENGTH = 400
TOLERANCE = 1e-6


def to_builtin(value: Any) -> Any:
    """Return `value` without NumPy's types, and with a list for each iterable but a tuple."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {to_builtin(key): to_builtin(entry) for key, entry in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | set | frozenset):
        entries = [to_builtin(entry) for entry in value]
        return tuple(entries) if isinstance(value, tuple) else entries
    return value


def is_close(expected: Any, actual: Any, tolerance: float = TOLERANCE) -> bool:
    """Compare results of `to_builtin`. A list equals a tuple, and numbers have a `tolerance`."""
    if isinstance(expected, list | tuple):
        if not isinstance(actual, list | tuple) or len(actual) != len(expected):
            return False
        return all(is_close(*pair, tolerance) for pair in zip(expected, actual, strict=True))
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            return False
        return all(is_close(expected[key], actual[key], tolerance) for key in expected)
    if isinstance(expected, int | float):
        try:
            return math.isclose(expected, actual, rel_tol=TOLERANCE, abs_tol=tolerance)
        except TypeError, OverflowError:
            return False
    return type(expected) is type(actual) and bool(expected == actual)


def list_leaves(value: Any) -> list[Any]:
    """Return the entries of nested lists, tuples and dicts."""
    if isinstance(value, list | tuple | dict):
        entries = value.values() if isinstance(value, dict) else value
        return [leaf for entry in entries for leaf in list_leaves(entry)]
    return [value]


def format_value(value: Any) -> str:
    """Return `value` as Python code, with seven significant digits."""
    try:
        text = repr(_round_floats(value))
    except ValueError:  # An integer with too many digits.
        text = "…"
    return text if len(text) <= MAX_TEXT_LENGTH else f"{text[:MAX_TEXT_LENGTH]}…"


def _round_floats(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_round_floats, value))
    if isinstance(value, dict):
        return {key: _round_floats(entry) for key, entry in value.items()}
    return float(f"{value:.7g}") + 0.0 if isinstance(value, float) else value
