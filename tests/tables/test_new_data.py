"""`read_like` and `parse_cell`, which parse new data like a reference table."""

import math

import pandas as pd
import pytest

from pyml.errors import InputError
from pyml.tables import parse_cell, read_like
from support.tables import get_cells, get_remarks, read_text_table

REFERENCE = read_text_table(
    "Größe;Ort;PLZ;Tag;Ziel\n1,5;Köln;01067;13/02/2024;ja\n2;NA;50667;14/02/2024;nein\n3;EU;50667;;ja\n"
)
FEATURES = ["Größe", "Ort", "PLZ", "Tag"]


def test_read_like_inherits_names_kinds_spellings_and_formats():
    second = "tag\tName\t ORT\tplz\tgröße\n01/02/2024\tAl\tKÖLN\t50667\t1.234\n\tBo\tNA\t1\t\n"
    assert get_cells(read_like(REFERENCE, second.encode(), FEATURES)) == {
        "Tag": [pd.Timestamp("2024-02-01"), None],
        "Name": ["Al", "Bo"],
        "Ort": ["Köln", "NA"],
        "PLZ": ["50667", "1"],
        "Größe": [1234, None],
    }


def test_read_like_prefers_the_detected_decimal_mark():
    second = "Größe,Ort\n1.25,a\n1.234,b\n"
    assert get_cells(read_like(REFERENCE, second.encode(), ["Größe"]))["Größe"] == [1.25, 1.234]


def test_read_like_rejects_conflicting_decimal_hints():
    with pytest.raises(InputError, match="ambiguous"):
        read_like(REFERENCE, "Größe,Ort\n1.234,a\n".encode(), ["Größe"])


def test_empty_and_unreadable_cells_keep_the_kind():
    second = read_like(REFERENCE, "Größe;Ort;PLZ;Tag\n1;;;\ngroß;a;;\n".encode(), FEATURES)
    assert [column.kind for column in second.columns] == ["number", "category", "category", "date"]
    assert get_remarks(second)["no_number"]["lines"] == "3"


def test_error_lists_the_missing_columns():
    with pytest.raises(InputError, match="lacks 'Größe', 'Tag', 'Ziel'"):
        read_like(REFERENCE, b"Ort,PLZ\na,1\n")


def test_headerless_columns_match_by_index():
    first = read_text_table("1;rot;ja\n2;blau;nein\n3;rot;ja\n")
    assert get_cells(read_like(first, b"4;ROT\n", ["A", "B"])) == {"A": [4], "B": ["rot"]}


@pytest.mark.parametrize(
    ("column", "typed", "expected"),
    [
        ("Größe", " 1,75 ", 1.75),
        ("Größe", "1.75", 1.75),
        ("Größe", "1,234", 1.234),
        ("Größe", "−2 m", -2),
        ("Ort", "köln ", "Köln"),
        ("Ort", "Ulm", "Ulm"),
        ("PLZ", "01067", "01067"),
        ("Tag", "1/2/2024", pd.Timestamp("2024-02-01")),
    ],
)
def test_parse_cell_follows_the_column_kind(column, typed, expected):
    assert parse_cell(REFERENCE, column, typed) == expected


def test_parse_cell_accepts_missing_and_rejects_invalid_values():
    assert math.isnan(parse_cell(REFERENCE, "Größe", ""))
    assert all(pd.isna(parse_cell(REFERENCE, column, "?")) for column in FEATURES)
    integers = read_text_table("x,y\n1,2\n")
    assert parse_cell(integers, "x", "1.234", decimal=",") == 1234
    for table, column, typed in [
        (REFERENCE, "Größe", "groß"),
        (REFERENCE, "Größe", "1e999"),
        (REFERENCE, "Größe", "a\ud800\0"),
        (REFERENCE, "Tag", "31.2.2024"),
        (integers, "x", "1.234"),
        (integers, "z", "1"),
    ]:
        with pytest.raises(InputError) as exc_info:
            parse_cell(table, column, typed)
        assert column in exc_info.value.message("de")


DISTANCES = read_text_table(
    "Weg;Zeit;Note;Punkte\n3,2 km;3:45 min;2+;7/10\n1,5 km;4:10 min;3;9/10\n"
)


@pytest.mark.parametrize(
    ("column", "typed", "expected"),
    [
        ("Weg", "5 m", 0.005),
        ("Weg", "5", 5),
        ("Zeit", "1:30", 1.5),
        ("Zeit", "2 h", 120),
        ("Note", "4+", 3.7),
        ("Punkte", "3 / 10", 3),
    ],
)
def test_typed_value_gets_the_unit_and_notation_of_the_table(column, typed, expected):
    assert parse_cell(DISTANCES, column, typed) == expected


def test_second_file_gets_the_unit_of_the_first():
    second = read_like(DISTANCES, b"Weg;n\n800 m;1\n900 m;1\n2 km;1\n3 kg;1\n", ["Weg"])
    assert get_cells(second)["Weg"] == [0.8, 0.9, 2, None]
    assert [(cell.line, cell.reason) for cell in second.flagged_cells] == [(5, "unit")]
    with pytest.raises(InputError, match="cannot be converted"):
        parse_cell(DISTANCES, "Weg", "3 kg")
    with pytest.raises(InputError, match="cannot be converted"):
        parse_cell(read_text_table("Weg,n\n450,1\n800,2\n"), "Weg", "2 km")


def test_second_file_has_the_fillers_of_the_first():
    text = "co,n\n" + "".join(f"{value},1\n" for value in (1, 2, -200, 3, 4, 5, -200))
    for choice, expected in ("missing", None), ("keep", -200):
        first = read_text_table(text, fillers={"co": choice})
        assert get_cells(read_like(first, b"co,n\n-200,1\n"))["co"] == [expected]


def test_corrections_apply_to_a_second_file():
    content = "größe\tOrt\n1.650\tKöln\nca. 2\tEU\n9\tEU\n".encode("mac_roman")
    corrections = {"encoding": "mac-roman", "cells": {"größe": {3: 2}}, "rows": {4: "skip"}}
    second = read_like(REFERENCE, content, ["Größe"], decimal=".", **corrections)
    assert get_cells(second) == {"Größe": [1.65, 2], "Ort": ["Köln", "EU"]}
