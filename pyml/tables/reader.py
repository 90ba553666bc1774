"""Runs the steps from a file to a `Table`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from pyml.errors import InputError
from pyml.tables import delimited, workbook
from pyml.tables.arff import parse_arff
from pyml.tables.column_names import normalize_name
from pyml.tables.columns import ColumnReader
from pyml.tables.corrections import ONE_COLUMN, merge_corrections, validate_corrections
from pyml.tables.grid import Grid, RawColumn
from pyml.tables.layout import extract_table
from pyml.tables.orange import apply_orange_header
from pyml.tables.sources import detect_format, read_source
from pyml.tables.table import Remarks, Table, quote_cell, quote_cells


def read_table(source: Any, name: str | None = None, **corrections: Any) -> Table:
    """Read a path, bytes or a DataFrame. Raises an `InputError` on any failure.

    `corrections` override what is inferred. `corrections.NAMES` lists them, and docs/tables.md
    describes them.
    """
    return read_columns(source, name, corrections)


def read_columns(
    source: Any,
    name: str | None,
    corrections: Mapping[str, Any],
    reference: Table | None = None,
    match: Callable[[list[RawColumn]], tuple[list[RawColumn], dict[str, str]]] | None = None,
) -> Table:
    """`match` takes the raw columns, and returns them renamed, with their kinds."""
    content, source_name, implied = read_source(source)
    given = {name: value for name, value in corrections.items() if value is not None}
    overrides = validate_corrections(merge_corrections(implied, given))
    grid = _read_grid(content, overrides)
    # A summary row among new cases costs one prediction too many, so its label is no evidence.
    header, raw_columns = extract_table(grid, overrides, trusts_labels=reference is None)
    raw_columns, kinds = match(raw_columns) if match else (raw_columns, {})
    names = [raw.name for raw in raw_columns]
    for correction in overrides.keys() & {"kinds", "fillers", "cells"}:
        overrides[correction] = {
            _resolve_name(n, names): v for n, v in overrides[correction].items()
        }
    declared_kinds = {raw.name: raw.declared_kind for raw in raw_columns if raw.declared_kind}
    kinds = declared_kinds | kinds | overrides.get("kinds", {})
    raw_columns = [_correct_cells(raw, overrides, grid.remarks) for raw in raw_columns]
    reader = ColumnReader(raw_columns, kinds, overrides, grid.separator, grid.remarks, reference)
    columns, values = zip(*map(reader.read, raw_columns), strict=True)
    return Table(
        name=name or source_name,
        frame=pd.DataFrame(dict(zip(names, values, strict=True)), copy=False),
        columns=columns,
        lines=raw_columns[0].lines,
        remarks=tuple(grid.remarks),
        encoding=grid.encoding,
        separator=grid.separator,
        sheets=grid.sheets,
        sheet=grid.sheet,
        header=header,
        decimal=overrides.get("decimal") or _get_mode(reader.used_marks),
        date_order=overrides.get("date_order") or _get_mode(reader.used_orders),
        content=content,
        corrections=overrides,
        flagged_cells=tuple(sorted(reader.flagged_cells, key=lambda cell: cell.line)),
        texts={raw.name: raw.texts for raw in raw_columns} if reference else {},
    )


def _read_grid(content: bytes, overrides: Mapping[str, Any]) -> Grid:
    file_format, separator = detect_format(content), overrides.get("separator")
    if file_format in workbook.WORKBOOK_FORMATS:
        with workbook.open_workbook(content, file_format) as book:
            grid = workbook.read_grid(book, overrides)
    else:
        text, encoding = delimited.decode_text(content, overrides.get("encoding"))
        if file_format == "ARFF":
            grid = parse_arff(delimited.split_lines(text))
        else:
            grid = delimited.parse_text(text, separator, overrides.get("quotes"))
        grid.encoding = encoding
        # Any file that is not Unicode passes for Windows-1252, so only the user can tell.
        if encoding == "Windows-1252" and "encoding" not in overrides:
            grid.remarks.add("encoding", value=quote_cell(delimited.find_non_ascii_word(text)))
    if separator == ONE_COLUMN or file_format == "ARFF":
        return grid
    grid = delimited.split_single_column(grid)
    delimited.reject_prose(grid)
    return grid if "header" in overrides else apply_orange_header(grid)


def _correct_cells(raw: RawColumn, overrides: Mapping[str, Any], remarks: Remarks) -> RawColumn:
    cells = {int(line): text for line, text in overrides.get("cells", {}).get(raw.name, {}).items()}
    if not cells:
        return raw
    is_corrected = np.isin(raw.lines, list(cells))
    unknown_lines = cells.keys() - set(raw.lines[is_corrected].tolist())
    if unknown_lines and not overrides.keys() & {"rows", "hidden"}:
        raise InputError("table.no_line", line=min(unknown_lines))
    raw.report_cells(remarks, "corrected", is_corrected, {"cells": {raw.name: None}})
    return raw.replace_cells(
        {row: cells[raw.lines[row]] for row in np.flatnonzero(is_corrected).tolist()}
    )


def _resolve_name(requested: str, names: Sequence[str]) -> str:
    matches = [name for name in names if normalize_name(name) == normalize_name(requested)]
    if not matches:
        raise InputError("table.no_column", column=quote_cell(requested), known=quote_cells(names))
    return requested if requested in matches else matches[0]


def _get_mode(choices: list[str]) -> str | None:
    return mode(choices) if choices else None


@dataclass(frozen=True)
class FilePreview:
    """The first rows of a file, unparsed. A text file's rows are whole lines."""

    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    lines: tuple[int, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def peek(source: Any, name: str | None = None, count: int = 12, **corrections: Any) -> FilePreview:
    """Return up to `count` rows, even if `read_table` rejects the file; none if unreadable."""
    preview = FilePreview()
    with suppress(InputError):
        content = read_source(source)[0]
        if (file_format := detect_format(content)) in workbook.WORKBOOK_FORMATS:
            with workbook.open_workbook(content, file_format) as book:
                preview, sheet = FilePreview(tuple(book.visibility)), corrections.get("sheet")
                grid = workbook.read_grid(
                    book, {"sheet": sheet if sheet in preview.sheets else None}, count
                )
            rows = tuple(map(tuple, grid.cells))
            return FilePreview(grid.sheets, grid.sheet, tuple(grid.lines.tolist()), rows)
        encoding = validate_corrections({"encoding": corrections.get("encoding")}).get("encoding")
        lines = delimited.split_lines(delimited.decode_text(content, encoding)[0][:100_000])
        filled = [(i, line.rstrip()[:200]) for i, line in enumerate(lines, 1) if line.strip()]
        numbers, texts = zip(*filled[:count], strict=True) if filled else ((), ())
        return FilePreview(lines=numbers, rows=tuple((text,) for text in texts))
    return preview
