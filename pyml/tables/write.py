"""Writes tables for spreadsheets. No text, in a cell or a header, becomes a formula."""

import io
import re
from typing import Any

import pandas as pd

from pyml.tables.cell_types import NATIVE_NUMBER, classify_cell

CSV_CONVENTIONS = {
    "en": {"sep": ",", "decimal": ".", "date": "%Y-%m-%d"},
    "de": {"sep": ";", "decimal": ",", "date": "%d.%m.%Y"},
}
# A formula may also begin after a separator, if a spreadsheet expects the other one.
FORMULA_START = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")
SIGNS_ONLY = re.compile(r"[-+]+")
INVALID_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
MAX_CELL_LENGTH = 32_767


def to_csv(frame: pd.DataFrame, language: str) -> bytes:
    """Return UTF-8 with a BOM, which Excel needs. Formula-like text is prefixed with '."""
    convention = CSV_CONVENTIONS[language]
    columns = []
    for _, column in frame.items():
        if pd.api.types.is_datetime64_any_dtype(column):
            has_time = (column.dropna() != column.dropna().dt.normalize()).any()
            column = column.dt.strftime(convention["date"] + " %H:%M:%S" * bool(has_time))
        elif not pd.api.types.is_numeric_dtype(column):
            codes, distinct = pd.factorize(column)
            column = pd.Series([*(_format_cell(c, convention) for c in distinct), ""]).iloc[codes]
        columns.append(column.reset_index(drop=True))
    text = pd.concat(columns, axis=1).to_csv(
        header=[_escape_formula(str(name)) for name in frame.columns],
        index=False,
        sep=convention["sep"],
        float_format=lambda number: _format_cell(number, convention),
        lineterminator="\r\n",
    )
    return bytes(text.encode("utf-8-sig"))


def _format_cell(cell: object, convention: dict[str, str]) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}".replace(".", convention["decimal"])
    if isinstance(cell, pd.Timestamp):
        return str(cell.strftime(convention["date"] + " %H:%M:%S" * (cell != cell.normalize())))
    return _escape_formula(str(cell))


def _escape_formula(text: str) -> str:
    text = INVALID_IN_XML.sub(" ", text)
    is_safe = SIGNS_ONLY.fullmatch(text) or classify_cell(text) >= NATIVE_NUMBER
    return text if is_safe else FORMULA_START.sub(r"\1'", text)


def to_xlsx(frame: pd.DataFrame, sheet: str = "pyml") -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    output = book.create_sheet(sheet)
    output.freeze_panes = "A2"
    for index, name in enumerate(frame.columns, 1):
        output.column_dimensions[get_column_letter(index)].width = min(40, max(18, len(str(name))))

    def make_cell(value: Any) -> Any:
        if isinstance(value, pd.Timestamp):
            # Excel has no dates before 1900.
            naive = value.tz_localize(None).to_pydatetime(warn=False)
            value = naive.date() if value == value.normalize() else naive
            return value if value.year >= 1900 else str(value)
        if value is None or (isinstance(value, int | float) and abs(value) != float("inf")):
            return value
        text = WriteOnlyCell(output, INVALID_IN_XML.sub(" ", str(value))[:MAX_CELL_LENGTH])
        text.data_type = "s"
        return text

    output.append([make_cell(str(name)) for name in frame.columns])
    for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
        output.append(list(map(make_cell, row)))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
