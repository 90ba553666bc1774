"""Formats values as Python expressions that round-trip. User text only becomes string literals."""

import base64
import json
import math
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from pyml.export.scope import Scope

LINE_WIDTH = 100
INDENT = "    "
# Python needs about a kilobyte to compile each entry of a list, so longer ones are read as JSON.
MAX_ENTRY_COUNT = 20_000


def to_literal(value: Any, scope: Scope) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, str):
        return _format_text(value)
    if isinstance(value, bytes):
        return _format_bytes(value, scope)
    if isinstance(value, np.ndarray):
        return _format_array(value, scope)
    if isinstance(value, Mapping):
        pairs = [f"{to_literal(k, scope)}: {to_literal(v, scope)}" for k, v in value.items()]
        return format_bracketed("{", pairs, "}")
    if isinstance(value, list):
        return format_bracketed("[", [to_literal(entry, scope) for entry in value], "]")
    if isinstance(value, tuple):
        entries = [to_literal(entry, scope) for entry in value]
        return f"({entries[0]},)" if len(entries) == 1 else format_bracketed("(", entries, ")")
    if hasattr(value, "columns"):
        return _format_frame(value, scope)
    raise TypeError(f"cannot export a value of type {type(value).__name__}")


def format_bracketed(opening: str, entries: list[str], closing: str) -> str:
    """Join `entries` on one line if short. Otherwise wrap scalars, and give containers a line."""
    line = f"{opening}{', '.join(entries)}{closing}"
    if len(line) <= LINE_WIDTH - 20 and "\n" not in line:
        return line
    is_nested = opening == "{" or any(entry.endswith((")", "]", "}")) for entry in entries)
    rows = [f"{entry}," for entry in entries]
    return _format_block(opening, rows if is_nested else _wrap_entries(rows), closing)


def _format_block(opening: str, lines: Iterable[str], closing: str) -> str:
    return "\n".join([opening, *lines]).replace("\n", f"\n{INDENT}") + f"\n{closing}"


def _wrap_entries(entries: Iterable[str]) -> list[str]:
    lines, max_length = list[str](), LINE_WIDTH - 3 * len(INDENT)
    for entry in entries:
        if lines and len(lines[-1]) + len(entry) < max_length and "\n" not in entry:
            lines[-1] += f" {entry}"
        else:
            lines.append(entry)
    return lines


def _format_text(text: str) -> str:
    """Split a long `text` into adjacent string literals, at line ends and between words."""
    if len(text) <= LINE_WIDTH - 20:
        return _quote_string(text)
    chunks, start, max_length = [], 0, LINE_WIDTH - 12
    while start < len(text):
        window = text[start : start + max_length]
        is_last = start + max_length >= len(text)
        length = window.find("\n") + 1 or (0 if is_last else window.rfind(" ") + 1) or max_length
        chunks.append(_quote_string(window[:length]))
        start += length
    return _format_block("(", chunks, ")")


def _quote_string(text: str) -> str:
    # With a double quote in it, `repr` always chooses single quotes and escapes those within.
    escaped = repr(f'"{text}')[2:-1]
    return '"' + escaped.replace("\\'", "'").replace("''", "\\'\\'").replace('"', '\\"') + '"'


def _format_bytes(contents: bytes, scope: Scope) -> str:
    try:
        return f"{_format_text(contents.decode())}.encode()"
    except UnicodeDecodeError:
        return f"{scope.add_helper('decode_bytes')}({_encode_bytes(contents)})"


def _encode_bytes(contents: bytes) -> str:
    """Return a base64 string literal, on a single line to save scrolling."""
    return f'"{base64.b64encode(zlib.compress(contents)).decode()}"'


def _format_array(array: Any, scope: Scope) -> str:
    numpy = scope.add_import("numpy", alias="np")
    # Plain `int`, because the browser's integers have 32 bits and a desktop's 64.
    dtypes = {"b": "bool", "i": "int", "U": "str", "O": "object"}
    dtype = "float" if array.dtype == float else dtypes.get(array.dtype.kind, f'"{array.dtype}"')
    if not array.size:
        return f"{numpy}.empty({array.shape}, dtype={dtype})"
    if array.dtype == np.uint8 and array.ndim == 3:
        encoded = _encode_bytes(array.tobytes())
        return f"{scope.add_helper('decode_image')}({array.shape}, {encoded})"
    return f"{numpy}.array({_format_entries(array.tolist(), array.size, scope)}, dtype={dtype})"


def _format_entries(entries: list[Any], count: int, scope: Scope) -> str:
    if count <= MAX_ENTRY_COUNT:
        return to_literal(entries, scope)
    text = _format_text(json.dumps(entries, ensure_ascii=False))
    arguments = text if text.startswith("(") else f"({text})"
    return f"{scope.add_import('json')}.loads{arguments}"


def _format_frame(frame: Any, scope: Scope) -> str:
    pandas = scope.add_import("pandas", alias="pd")

    def format_series(series: Any) -> str:
        dtype = _quote_string(str(series.dtype))
        if series.dtype == "category":
            categories = format_series(series.cat.categories.to_series())
            order = ", ordered=True" * series.cat.ordered
            dtype = f"{pandas}.CategoricalDtype({categories}{order})"
        is_time = series.dtype.kind in "mM"
        cells = (series.astype(str) if is_time else series).tolist()
        values = [None if is_na else cell for cell, is_na in zip(cells, series.isna(), strict=True)]
        return f"{pandas}.Series({_format_entries(values, frame.size, scope)}, dtype={dtype})"

    columns = [f"{to_literal(k, scope)}: {format_series(v)}" for k, v in frame.items()]
    code = f"{pandas}.DataFrame({format_bracketed('{', columns, '}')})"
    rows = frame.index.tolist()
    is_range = rows == list(range(len(frame)))
    return code if is_range else f"{code}.set_axis({_format_entries(rows, len(rows), scope)})"
