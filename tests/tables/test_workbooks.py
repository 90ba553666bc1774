"""XLSX files, other formats, and the limits."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from pyml.tables import limits, peek, read_table
from support.tables import (
    get_cells,
    get_input_error,
    get_remarks,
    make_workbook,
    make_zip,
    read_text_table,
    replace_in_sheet,
)

ROWS = [["x", "y"], [1.234, "a"], [2, "b"], [3, "a"]]
FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"
CELLS = {"x": [1.234, 2, 3], "y": ["a", "b", "a"]}


def test_cells_of_every_type():
    day = datetime.datetime(2024, 2, 1)
    rows = [
        ["number", "typed", "day", "yes", "time", "span"],
        [1.234, "1.234,5", day, True, datetime.time(7, 30), datetime.timedelta(hours=26)],
        ["#DIV/0!", 1.234, "2.2.2024", False, None, None],
        [1e-7, "2.000", day.replace(hour=9), True, None, None],
    ]
    assert get_cells(read_text_table(make_workbook(one=rows))) == {
        "number": [1.234, None, 1e-7],
        "typed": [1234.5, 1.234, 2000],
        "day": list(pd.to_datetime(["2024-02-01 00:00", "2024-02-02 00:00", "2024-02-01 09:00"])),
        "yes": ["TRUE", "FALSE", "TRUE"],
        "time": [7.5, None, None],
        "span": [26, None, None],
    }


def test_the_sheet_with_the_table_is_chosen():
    other = [["z"], [5]]
    content = make_workbook(
        empty=[],
        cover=[["Survey"], ["by", "us"]],
        old=ROWS * 3,
        data=ROWS,
        other=other,
        hidden=["old"],
    )
    table = read_text_table(content)
    assert (get_cells(table), table.sheet, len(table.sheets)) == (CELLS, "data", 5)
    assert get_remarks(table)["sheet"]["sheet"] == "'data'"
    assert get_cells(read_text_table(content, sheet="other")) == {"z": [5]}
    assert get_input_error(content, sheet="none").options == list(table.sheets)
    assert peek(content, sheet="other").rows == (("z",), ("5",))
    assert peek(content, sheet="empty").sheets == table.sheets


def test_short_first_sheet_is_selected():
    assert (
        read_text_table(
            make_workbook(data=ROWS, codes=[["code", "meaning"]] + [[n, "m"] for n in range(20)])
        ).sheet
        == "data"
    )


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_format_that_libreoffice_saves_gives_the_same_values(suffix):
    file = FIXTURES / f"libreoffice.{suffix}"
    table = read_table(file)
    cells = get_cells(table)
    assert {name: column[2:4] for name, column in cells.items() if name != "Bus"} == {
        "Klasse": ["9a", "9b"],
        "Anteil": [95.5, 50],
        "PLZ": ["01067", "50667"],
        "Tag": [pd.Timestamp("2024-02-29"), pd.Timestamp("2024-03-01")],
        "Beginn": [9.5, 10.5],
        "Sprint": [14.25, 15.25],
        "Dauer": [24.25, 25.25],
        "Weg": [3.234, 4.234],
        "Intern": [0, 1],
        "Doppelt": [0, None],
        "Notiz": ["a b", "zwei Zeilen"],
    }
    assert (table.sheet, table.header, table.column("Weg").unit) == ("Daten", 3, "km")
    remarks = get_remarks(table)
    assert (remarks["hidden_rows_read"]["lines"], remarks["hidden_columns_read"]["columns"]) == (
        "5",
        "I",
    )
    visible = read_table(file, hidden="skip")
    assert visible.frame.shape == (5, 11) and "Intern" not in visible.frame
    assert "empty_rows" not in get_remarks(visible)


def test_strict_open_xml_is_read():
    with zipfile.ZipFile(io.BytesIO(make_workbook(one=ROWS))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    ordinary = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
    strict = r"http://purl.oclc.org/ooxml/\1/"
    parts = {name: re.sub(ordinary, strict, xml) for name, xml in parts.items()}
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(
        "<workbook ", '<workbook conformance="strict" '
    )
    assert get_cells(read_text_table(make_zip(parts))) == CELLS


def test_merged_cells():
    rows = [
        ["Survey"],
        [],
        ["class", "size"],
        [None, "height", "mass"],
        ["9a", 170, 60],
        [None, 165, 55],
        ["9b", 180, 70],
    ]
    table = read_text_table(make_workbook(one=rows, merged=["A1:C1", "A3:A4", "B3:C3", "A5:A6"]))
    assert get_cells(table) == {
        "class": ["9a", "9a", "9b"],
        "height": [170, 165, 180],
        "mass": [60, 55, 70],
    }
    assert (table.header, list(table.lines)) == (4, [5, 6, 7])


def test_escaped_carriage_return_is_removed():
    assert list(read_text_table(make_workbook(one=[["a_x000D_\nb", "c"], [1, 2]])).frame) == [
        "a b",
        "c",
    ]


def test_formulas_require_a_cached_result():
    content = make_workbook(one=[["x", "y"], [1, "=A2*2"], [2, 4]])
    assert "Cell B2" in str(get_input_error(content))
    saved = replace_in_sheet(content, lambda xml: re.sub("<v ?/>|<v></v>", "<v>2</v>", xml))
    assert get_cells(read_text_table(saved))["y"] == [2, 4]


@pytest.mark.parametrize(
    "transform",
    [
        lambda xml: xml.replace("A1:B4", "A1"),
        lambda xml: xml.replace("A1:B4", "A1:XFD1048576"),
        lambda xml: re.sub(r' r="\w+"', "", xml),
        lambda xml: xml.replace(
            "</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
        ),
        lambda xml: xml.replace("</row>", '<c r="XFD1" t="str"><v> </v></c></row>', 1),
        lambda xml: xml.replace("><", ">\n<"),
        lambda xml: re.sub("<(/?)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
    ],
)
def test_sheet_xml_variants_give_the_same_cells(transform):
    assert get_cells(read_text_table(replace_in_sheet(make_workbook(one=ROWS), transform))) == CELLS


def test_single_column_csv_in_a_workbook_is_split():
    assert (
        get_cells(read_text_table(make_workbook(one=[["x,y"], ["1.234,a"], ["2,b"], ["3,a"]])))
        == CELLS
    )
    sentences = ["Yes, please", "No, thanks", "Well, fine"]
    assert get_cells(read_text_table(make_workbook(one=[["said"], *zip(sentences)]))) == {
        "said": sentences
    }


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (
            make_zip(
                {
                    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
                    "content.xml": "",
                    "META-INF/manifest.xml": "",
                }
            ),
            "damaged",
        ),
        (make_zip({"Index/Document.iwa": ""}), "Numbers"),
        (make_zip({"word/document.xml": ""}), "Word"),
        (make_zip({"data.csv": "x\n1"}), "ZIP"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"<!DOCTYPE html><table>", "HTML"),
        (b'[{"x": 1}]', "JSON"),
        (b"% iris\n@RELATION iris", "ARFF"),
        (bytes(range(256)) * 9, "neither"),
        ("x;y\n1;2\n".encode("utf-16-le"), "neither"),
        (make_workbook(one=ROWS)[:-99], "damaged"),
        (replace_in_sheet(make_workbook(one=ROWS), lambda xml: xml[:-300]), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_error_names_the_unsupported_format(content, expected):
    assert expected in str(get_input_error(content))


def test_the_limits_of_text_files():
    assert "20 MB" in str(get_input_error(bytes(20 * 2**20 + 1)))
    assert len(read_text_table("x,y\n" + "1,2\n" * limits.MAX_ROW_COUNT).frame) == 200_000
    assert read_text_table((",".join(["1"] * limits.MAX_COLUMN_COUNT) + "\n") * 3).frame.shape == (
        3,
        500,
    )
    for rows in (limits.MAX_ROW_COUNT + 1, 4_000_000):
        assert "200,000 rows" in str(get_input_error("x,y\n" + "1,2\n" * rows))
    for columns in (limits.MAX_COLUMN_COUNT + 1, 100_000):
        assert "500 columns" in str(get_input_error((",".join(["1"] * columns) + "\n") * 3))
    assert "million cells" in str(get_input_error("a,2\n" * 50_000 + "," * 900 + "3"))
    assert "131072" in str(get_input_error("x,y\n1," + "a" * 200_000))


def test_empty_cells_count_towards_no_limit():
    assert read_text_table("x,y" + "," * 16_000 + "\n1,2\n" + ",,\n" * 300_000).frame.shape == (
        1,
        2,
    )


def test_the_limits_of_workbooks(monkeypatch):
    def append_rows(rows):
        return replace_in_sheet(
            make_workbook(one=ROWS), lambda xml: xml.replace("</sheetData>", rows + "</sheetData>")
        )

    assert "500 columns" in str(
        get_input_error(append_rows('<row r="5"><c r="XFD5"><v>1</v></c></row>'))
    )
    oversized = append_rows("<row><c><v>1</v></c></row>" * 250_000)
    assert "200,000 rows" in str(get_input_error(oversized))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    assert "Unpacked, the workbook is larger than the limit of 1 MB" in str(
        get_input_error(oversized)
    )
