"""Reads the column types that Orange's files declare in their header."""

import re

import numpy as np

from pyml.tables.cell_types import match_cells
from pyml.tables.grid import Grid
from pyml.tables.table import format_ranges

KINDS_BY_TYPE = {
    **dict.fromkeys(["c", "continuous", "n", "numeric"], "number"),
    **dict.fromkeys(["d", "discrete", "categorical"], "category"),
    **dict.fromkeys(["s", "string", "text"], "text"),
    **dict.fromkeys(["t", "time", ""], None),
}
VALUE_LIST = re.compile(r"\S+( \S+)+")  # Declares a discrete column by its values.
FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=.*)( |$))*")
PREFIXED_NAME = re.compile(r"(?=[cmiCDST])[cmi]?([CDST]?)[cmi]?#(.+)")  # As in "cD#species".


def apply_orange_header(grid: Grid) -> Grid:
    """Return `grid` with `declared_kinds` and without the declarations, if it has any."""
    prefixed = list(map(PREFIXED_NAME.fullmatch, grid.cells[0]))
    if sum(map(bool, prefixed)) > 1:
        grid.cells[0] = [
            m[2] if m else name for m, name in zip(prefixed, grid.cells[0], strict=True)
        ]
        grid.declared_kinds = {i: KINDS_BY_TYPE[m[1].lower()] for i, m in enumerate(prefixed) if m}
        grid.remarks.add("orange", lines=format_ranges(grid.lines[:1]))
        return grid
    if len(grid.lines) < 3 or grid.lines[1] != 2:
        return grid
    types, has_flags = grid.cells[1], grid.lines[2] == 3
    flags = grid.cells[2] if has_flags else np.array([""], object)
    is_keyword = np.isin(types, list(KINDS_BY_TYPE))
    # Rows of data may consist of single letters too, but Orange leaves most flags empty.
    is_distinctive = any(flag == "" or len(flag) > 1 for flag in flags)
    has_keyword = any(types[is_keyword]) or "class" in flags
    has_types = has_keyword and (is_keyword | match_cells(VALUE_LIST, types)).all()
    if not (has_types and is_distinctive and match_cells(FLAGS, flags).all()):
        return grid
    is_declaration = (grid.lines == 2) | (grid.lines == 3)
    grid.remarks.add("orange", lines=format_ranges(grid.lines[is_declaration]))
    grid.declared_kinds = {i: KINDS_BY_TYPE.get(type_, "category") for i, type_ in enumerate(types)}
    return grid.drop_rows(is_declaration)
