"""Reads ODS workbooks with calamine. Formats, merged and hidden cells come from the XML."""

import io
import re
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, iterparse

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.column_names import to_column_letters
from pyml.tables.sheets import Sheet, open_archive

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
SHOWN_NUMBER = re.compile(r"(0\d+)|[-\d.,]+( ?[a-z/]+)")  # Padded with zeros, or with a unit.


class OdsWorkbook:
    def __init__(self, content: bytes) -> None:
        self._layouts: dict[str, SheetLayout] = {}
        with open_archive(content) as archive:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise InputError("table.password")
            layout = SheetLayout()
            for _, element in iterparse(archive.open("content.xml")):
                if element.tag == f"{TABLE}table-column":
                    layout.add_columns(element)
                elif element.tag == f"{TABLE}table-row":
                    layout.add_rows(element)
                    element.clear()
                elif element.tag == f"{TABLE}table":
                    self._layouts[element.get(f"{TABLE}name", "")], layout = layout, SheetLayout()
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.visibility = {
            s.name: s.visible == SheetVisibleEnum.Visible for s in self._book.sheets_metadata
        }

    def read_sheet(self, name: str, row_limit: int | None) -> Sheet:
        layout = self._layouts[name]
        if layout.uncalculated_cell and not row_limit:
            raise InputError("table.uncalculated", cell=layout.uncalculated_cell)
        sheet = Sheet([], [], [], layout.merged_ranges, layout.hidden_lines, layout.hidden_columns)
        source = self._book.get_sheet_by_name(name, load_merged_cells=False)
        top, left = source.start or (0, 0)
        for line, values in enumerate(source.to_python(), top + 1):
            cells = [(i, value) for i, value in enumerate(values, left) if value != ""]
            sheet.add_row(line, [(i, v, layout.formats.get((line, i), "")) for i, v in cells])
            if len(sheet.rows) == row_limit:
                break
        return sheet


class SheetLayout:
    """Collects what calamine does not report, from a sheet's XML elements in document order."""

    def __init__(self) -> None:
        self.formats: dict[tuple[int, int], str] = {}  # In Excel's notation, by line and column.
        self.merged_ranges: list[tuple[int, int, int]] = []
        self.hidden_lines: list[int] = []
        self.hidden_columns: list[int] = []
        self.uncalculated_cell: str | None = None
        self._line_count = self._column_count = self._filled_width = 0

    def add_columns(self, element: Element) -> None:
        start = self._column_count
        self._column_count += _get_count(element, "columns-repeated")
        if _is_hidden(element):
            end = min(self._column_count, limits.MAX_GRID_COLUMN_COUNT)
            self.hidden_columns += range(start, end)

    def add_rows(self, element: Element) -> None:
        start = self._line_count + 1
        self._line_count += _get_count(element, "rows-repeated")
        lines, cells = range(start, self._line_count + 1), list(_iterate_filled_cells(element))
        if not cells:
            return
        # calamine allocates every cell up to the last filled one.
        self._filled_width = max(self._filled_width, cells[-1][0].stop)
        limits.check_grid(self._line_count, 1)
        limits.check_cell_count(self._line_count * self._filled_width)
        if _is_hidden(element):
            self.hidden_lines += lines
        for columns, cell in cells:
            if not cell.get(VALUE_TYPE):
                self.uncalculated_cell = f"{to_column_letters(columns[0])}{start}"
            elif number_format := _infer_format(cell):
                self.formats.update(dict.fromkeys(product(lines, columns), number_format))
            if (height := _get_count(cell, "rows-spanned")) > 1:
                self.merged_ranges.append((columns[0], start, start + height - 1))


def _iterate_filled_cells(row: Element) -> Iterator[tuple[range, Element]]:
    """Yield each cell that has a value or an uncalculated formula, with the columns it fills."""
    end = 0
    for cell in row:
        start, end = end, end + _get_count(cell, "columns-repeated")
        if cell.get(VALUE_TYPE) or (cell.get(f"{TABLE}formula") and not len(cell)):
            yield range(start, end), cell


def _infer_format(cell: Element) -> str:
    """Return a number format that gives the cell's displayed percent sign, zeros or unit."""
    if cell.get(VALUE_TYPE) == "percentage":
        return "0%"
    is_number = cell.get(VALUE_TYPE) == "float" and len(cell)
    if shown := is_number and SHOWN_NUMBER.fullmatch("".join(cell[-1].itertext())):
        return "0" * len(shown[1]) if shown[1] else f'0"{shown[2]}"'
    return ""


def _get_count(element: Element, name: str) -> int:
    return int(element.get(f"{TABLE}number-{name}", 1))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{TABLE}visibility") in ("collapse", "filter")
