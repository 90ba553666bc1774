"""Formats results as plain text, without tabulate, which neither Pyodide nor the site provides."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyml.lab import Run

MAX_ENTRY_COUNT = 12


def format_run(run: Run) -> str:
    title = f"{run.lab.read_texts('en')['title']} ({run.lab.id})"
    return f"{title}\n{'=' * len(title)}\n{format_result(run.result)}"


def format_lab_table(labs: Sequence[Mapping[str, Any]]) -> str:
    return _align_columns([[lab["id"], lab["title"]] for lab in labs])


def format_result(result: Mapping[str, Any], prefix: str = "") -> str:
    """Return the scalars, then a table per nested entry. `prefix` is the dotted parent key."""
    scalars, tables = [], []
    for name, entry in result.items():
        if _is_record_list(entry):
            tables.append(f"{prefix}{name}\n{_format_records(entry)}")
        elif isinstance(entry, dict) and _is_record_list(list(entry.values())):
            records = [{"": key, **record} for key, record in entry.items()]
            tables.append(f"{prefix}{name}\n{_format_records(records)}")
        elif isinstance(entry, dict):
            tables.append(format_result(entry, f"{prefix}{name}."))
        elif isinstance(entry, str) and "\n" in entry:
            tables.append(f"{prefix}{name}\n{entry.rstrip()}")
        else:
            scalars.append([name, _format_value(entry)])
    heading = f"{prefix[:-1]}\n" if prefix and scalars else ""
    return "\n\n".join(filter(None, [heading + _align_columns(scalars), *tables]))


def _is_record_list(entry: Any) -> bool:
    return isinstance(entry, list) and bool(entry) and all(isinstance(row, dict) for row in entry)


def _format_records(records: Sequence[Mapping[str, Any]]) -> str:
    names = list(dict.fromkeys(name for record in records for name in record))
    rows = [[_format_value(record.get(name, "")) for name in names] for record in records]
    rules = ["-" * max(map(len, column)) for column in zip(names, *rows, strict=True)]
    return _align_columns([names, rules, *rows])


def _align_columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def _format_value(entry: Any) -> str:
    if isinstance(entry, float):
        return f"{entry:.4g}" if abs(entry) < 1000 else f"{entry:.1f}"
    if isinstance(entry, dict):
        return ", ".join(f"{name}={_format_value(value)}" for name, value in entry.items())
    if isinstance(entry, list):
        suffix = [f"... {len(entry)} in all"] if len(entry) > MAX_ENTRY_COUNT else []
        return f"[{', '.join([*map(_format_value, entry[:MAX_ENTRY_COUNT]), *suffix])}]"
    return "-" if entry is None else " ".join(str(entry).splitlines())
