"""Reads text tables and workbooks of any layout, and reports each inference.

`delimited`, `workbook` or `arff` parses a file into a grid of strings, `layout` finds the header
and the data rows in it, and `columns` infers each column's kind and parses its cells.
"""

from pyml.tables.corrections import KINDS, SEPARATORS, Undecided
from pyml.tables.new_data import parse_cell, read_like
from pyml.tables.reader import FilePreview, peek, read_table
from pyml.tables.table import Column, FlaggedCell, Remark, Table

__all__ = [
    "KINDS",
    "SEPARATORS",
    "Column",
    "FilePreview",
    "FlaggedCell",
    "Remark",
    "Table",
    "Undecided",
    "parse_cell",
    "peek",
    "read_like",
    "read_table",
]
