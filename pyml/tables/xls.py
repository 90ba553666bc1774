"""Reads XLS workbooks with xlrd."""

import io
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from pyml.tables.sheets import Sheet


class XlsWorkbook:
    def __init__(self, content: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self.visibility = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}

    def read_sheet(self, name: str, row_limit: int | None) -> Sheet:
        source, sheet = self._book.sheet_by_name(name), Sheet()
        for index, cells in enumerate(source.get_rows()):
            sheet.add_row(index + 1, [(i, *self._read_cell(cell)) for i, cell in enumerate(cells)])
            if len(sheet.rows) == row_limit:
                break
        sheet.hidden_lines = [i + 1 for i, row in source.rowinfo_map.items() if row.hidden]
        sheet.hidden_columns = [i for i, column in source.colinfo_map.items() if column.hidden]
        sheet.merged_ranges = [(left, top + 1, end) for top, end, left, _ in source.merged_cells]
        return sheet

    def _read_cell(self, cell: Any) -> tuple[Any, str]:
        """Return the cell's value and number format."""
        book = self._book
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value), ""
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value], ""
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        is_duration = is_timedelta_format(number_format) and cell.ctype != xlrd.XL_CELL_TEXT
        if cell.ctype == xlrd.XL_CELL_DATE or (is_duration and cell.value != ""):
            epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
            try:
                return from_excel(cell.value, epoch, timedelta=is_duration), ""
            except OverflowError:
                return "#VALUE!", ""
        return cell.value, number_format
