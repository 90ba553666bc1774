"""Reads XLSX workbooks with openpyxl."""

import io
import re
import zipfile
from functools import cache

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import WorkSheetParser

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.sheets import Sheet, open_archive

SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
# Patterns for what openpyxl reports late or not at all.
FILLED_ROW_END = re.compile(rb"</(?:\w+:)?c>(?:<[^<>]*/>)*+\s*</(?:\w+:)?row>")
FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
FORMULA_CELL = re.compile(
    rb'<c r="(\w+)"([^<>]*)><f(?:[^<>]*/>|[^<>]*>[^<>]*</f>)(?:<v ?/>|<v>([^<>]*)</v>)?</c>'
)
RECALCULATION_REQUEST = re.compile(rb'fullCalcOnLoad="(1|true)"')
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class XlsxWorkbook:
    def __init__(self, content: bytes) -> None:
        archive = open_archive(content)
        parts = [part for part in archive.infolist() if SHEET_PART.fullmatch(part.filename)]
        if parts:  # openpyxl may parse a whole sheet just to open the file.
            smallest = min(parts, key=lambda part: part.file_size)
            limits.check_grid(len(FILLED_ROW_END.findall(archive.read(smallest))), 1)
        settings = b"".join(map(archive.read, {"xl/workbook.xml"} & set(archive.namelist())))
        self._requests_recalculation = bool(RECALCULATION_REQUEST.search(settings))
        if STRICT_NAMESPACE.search(settings):
            content = _convert_strict_namespaces(archive)
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        self.visibility = {s.title: s.sheet_state == "visible" for s in self._book.worksheets}

    def read_sheet(self, name: str, row_limit: int | None) -> Sheet:
        book, source, sheet = self._book, self._book[name], Sheet()
        xml = self._archive.read(source._worksheet_path)
        if not row_limit:
            self._check_formulas(xml)

        @cache
        def get_format(style_id: int) -> str:
            return str(ReadOnlyCell(source, 0, 0, None, style_id=style_id or 0).number_format)

        # Unlike `iter_rows`, the parser pads no rows, and reports merged and hidden cells.
        formats = (book.epoch, book._date_formats, book._timedelta_formats)
        parser = WorkSheetParser(io.BytesIO(xml), source._shared_strings, True, *formats)
        for line, cells in parser.parse():
            row = [(c["column"] - 1, c["value"], get_format(c["style_id"])) for c in cells]
            sheet.add_row(line, row)
            if _is_hidden(parser.row_dimensions.pop(str(line), {})):
                sheet.hidden_lines.append(line)
            if len(sheet.rows) == row_limit:
                break
        for span in filter(_is_hidden, parser.column_dimensions.values()):
            last = min(int(span["max"]), limits.MAX_GRID_COLUMN_COUNT)
            sheet.hidden_columns += range(int(span["min"]) - 1, last)
        ranges = parser.merged_cells.mergeCell if parser.merged_cells else []
        sheet.merged_ranges = [(r.min_col - 1, r.min_row, r.max_row) for r in ranges]
        return sheet

    def _check_formulas(self, xml: bytes) -> None:
        """Libraries that cannot calculate save no result, or 0 and a request to recalculate."""
        cells = FORMULA_CELL.findall(xml) if FORMULA.search(xml) else []
        for address, attributes, result in cells:
            if not result and b't="str"' not in attributes:
                raise InputError("table.uncalculated", cell=address.decode())
        if cells and self._requests_recalculation and all(cell[2] == b"0" for cell in cells):
            raise InputError("table.all_zero", cell=cells[0][0].decode())


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")


def _convert_strict_namespaces(archive: zipfile.ZipFile) -> bytes:
    """Return a Strict Open XML workbook with the ordinary namespaces, which openpyxl requires."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as converted:
        for name in archive.namelist():
            namespace = rb"http://schemas.openxmlformats.org/\1/2006/"
            xml = STRICT_NAMESPACE.sub(namespace, archive.read(name))
            converted.writestr(name, re.sub(rb' (conformance|dateCompatibility)="\w+"', b"", xml))
    return file.getvalue()
