"""Downloads, checked with the csv module and openpyxl."""

import csv
import datetime
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pyml.tables.write import to_csv, to_xlsx
from support.tables import get_cells, read_text_table

FORMULAS = [
    "=1+1",
    "+A1",
    "-2+A1",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "\r=1",
    "a;=1",
    "a,=1",
    "a\n=1",
    "＝1",
]
FRAME = pd.DataFrame(
    {
        "Größe": [1.5, -2000, np.nan, 0.1 + 0.2],
        "Ort": pd.Categorical(["Köln; Süd", None, 'a "b"', "-5"]),
        "Tag": pd.to_datetime(["2024-02-01", None, "1850-03-04", "2024-02-13"]),
    },
    index=[7, 7, 3, 1],
)


def test_csv_follows_the_language():
    german, english = (to_csv(FRAME, language).decode().split("\r\n") for language in ("de", "en"))
    assert german[:3] == ["\ufeffGröße;Ort;Tag", '1,5;"Köln; Süd";01.02.2024', "-2000;;"]
    assert (english[1], english[4]) == ("1.5,Köln; Süd,2024-02-01", "0.3,-5,2024-02-13")


@pytest.mark.parametrize(
    "write", [to_xlsx, lambda frame: to_csv(frame, "de"), lambda frame: to_csv(frame, "en")]
)
def test_written_tables_round_trip(write):
    cells = get_cells(read_text_table(write(FRAME)))
    assert cells["Größe"] == pytest.approx([1.5, -2000, None, 0.3])
    assert cells["Ort"] == ["Köln; Süd", None, 'a "b"', "-5"]
    assert cells["Tag"] == [None if pd.isna(day) else day for day in FRAME["Tag"]]


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_csv_escapes_formulas_for_every_delimiter(language, delimiter, dtype):
    frame = pd.DataFrame([FORMULAS], columns=FORMULAS, dtype=dtype)
    file = io.StringIO(to_csv(frame, language).decode("utf-8-sig"), newline="")
    cells = [cell.strip() for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert len(cells) >= 2 and not any(cell.startswith(tuple("=+-@＝")) for cell in cells)


def test_xlsx_text_stays_text():
    words = [*FORMULAS[:5], "#N/A", "007", "<b>"]
    frame = pd.DataFrame([words], columns=words)
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(frame))).active
    for row in sheet.iter_rows():
        assert [(cell.value, cell.data_type) for cell in row] == [(word, "s") for word in words]


def test_xlsx_converts_unrepresentable_values():
    timestamp = pd.Timestamp("2024-02-01 09:30", tz="UTC")
    frame = pd.DataFrame(
        {"a\x07": ["b\0\x1b\uffff"], "long": ["x" * 40_000], "n": [np.inf], "t": [timestamp]}
    )
    header, row = openpyxl.load_workbook(io.BytesIO(to_xlsx(frame))).active.values
    assert (header[0], row[0], len(row[1])) == ("a ", "b   ", 32_767)
    assert row[2:] == ("inf", datetime.datetime(2024, 2, 1, 9, 30))
