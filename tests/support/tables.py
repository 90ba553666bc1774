"""Small files for the table reader's tests."""

import io
import zipfile

import pandas as pd
import pytest

from pyml.errors import InputError
from pyml.tables import read_table


def read_text_table(text, **corrections):
    return read_table(text.encode() if isinstance(text, str) else text, **corrections)


def get_cells(table):
    """Return the columns as lists, with None for missing cells."""
    return {
        name: [None if pd.isna(cell) else cell for cell in column]
        for name, column in table.frame.items()
    }


def get_remarks(table):
    """Return each remark's details by its short key, and assert that all are translated."""
    assert all(remark.message("en") != remark.message("de") for remark in table.remarks)
    return {remark.key.removeprefix("table.remark."): remark.details for remark in table.remarks}


def get_input_error(text, **corrections):
    with pytest.raises(InputError) as exc_info:
        read_text_table(text, **corrections)
    assert exc_info.value.message("en") != exc_info.value.message("de")
    return exc_info.value


def make_workbook(merged=(), hidden=(), **sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell_range in merged:
            sheet.merge_cells(cell_range)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def make_zip(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def replace_in_sheet(content, transform):
    """Return the workbook with `transform` applied to the XML of its first sheet."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return make_zip(parts | {sheet: transform(parts[sheet].decode())})
