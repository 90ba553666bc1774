"""Parses Weka's ARFF files into a grid, with the parser that scikit-learn uses for OpenML."""

import re

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.cell_types import INTEGER, NATIVE_NUMBER
from pyml.tables.grid import Grid, make_grid
from pyml.tables.table import quote_cell

ATTRIBUTE = re.compile(r"""@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(.*)""", re.IGNORECASE)


def parse_arff(lines: list[str]) -> Grid:
    """The grid's first row has the attributes' names, and counts as the line of `@data`."""
    from sklearn.externals import _arff  # Slow to import.

    numbered = {i: line.strip() for i, line in enumerate(lines, 1) if line.strip()}
    numbered = {i: line for i, line in numbered.items() if not line.startswith("%")}
    data_line = next((i for i, line in numbered.items() if line.lower().startswith("@data")), 0)
    attributes = [
        m for i, line in numbered.items() if i < data_line and (m := ATTRIBUTE.match(line))
    ]
    if not attributes:
        raise InputError("table.not_arff")
    data = {i: line.removesuffix(",") for i, line in numbered.items() if i > data_line}
    limits.check_table(len(data), len(attributes))
    limits.check_cell_count(len(data) * len(attributes))
    kinds = {index: _get_kind(attribute[2]) for index, attribute in enumerate(attributes)}

    # Cells are decoded as strings, so that dates and typos are handled as in other formats. Only
    # a sparse row needs the declared types, for the values that it omits.
    is_sparse = any(line.startswith("{") for line in data.values())
    types = [m[2] if is_sparse and kinds[i] else "string" for i, m in enumerate(attributes)]
    declarations = [f"@attribute a{index} {type_}" for index, type_ in enumerate(types)]
    rows = [tuple(attribute[1].strip("'\"") for attribute in attributes)]
    row_lines = [data_line, *data]
    try:
        document = ["@relation table", *declarations, "@data", *data.values()]
        for row in _arff.load(document, return_type=_arff.DENSE_GEN)["data"]:
            rows.append(tuple("?" if cell is None else str(cell) for cell in row))
    except _arff.ArffException, ValueError:
        line = row_lines[min(len(rows), len(data))]
        details = {"value": quote_cell(numbered[line]), "count": len(attributes)}
        raise InputError("table.arff_row", line=line, **details) from None
    grid = make_grid(rows, row_lines, row_lines)
    grid.types[grid.types > INTEGER] = NATIVE_NUMBER  # The decimal mark is always a point.
    grid.declared_kinds = kinds
    return grid


def _get_kind(attribute_type: str) -> str | None:
    if attribute_type.startswith("{"):
        return "category"
    return "number" if attribute_type.lower().startswith(("numeric", "real", "integer")) else None
