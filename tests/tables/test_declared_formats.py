"""ARFF and Orange files, which declare their columns."""

import pandas as pd
import pytest

from support.tables import get_cells, get_input_error, read_text_table

ARFF_HEADER = "@relation r\n@attribute a numeric\n@attribute k {x,y}\n@data\n"


def test_arff_with_quotes_comments_dates_and_missing_values():
    table = read_text_table(
        "% comment\n@RELATION 'a b'\n\n@ATTRIBUTE 'Größe cm'\tREAL\n"
        '@attribute day date "yyyy-MM-dd"\n@attribute note string\n@attribute class{0, 1}\n'
        "@DATA\n% comment\n1.234, '2024-01-02', 'it\\'s, ok', 0\n?,2024-01-03,b,1,\n"
    )
    assert get_cells(table) == {
        "Größe cm": [1.234, None],
        "day": [pd.Timestamp("2024-01-02"), pd.Timestamp("2024-01-03")],
        "note": ["it's, ok", "b"],
        "class": ["0", "1"],
    }
    assert list(table.lines) == [10, 11]


def test_sparse_arff_omits_zeros_and_first_categories():
    table = read_text_table(ARFF_HEADER + "{0 3}\n{1 y}\n")
    assert get_cells(table) == {"a": [3, 0], "k": ["x", "y"]}


def test_arff_error_names_the_line():
    assert "Line 6 does not fit" in str(get_input_error(ARFF_HEADER + "1,x\n2,y,3\n4,x\n"))


@pytest.mark.parametrize(
    "header",
    [
        "name\tmass\tlegs\nstring\tcontinuous\tdiscrete\nmeta\t\tclass",
        "name\tmass\tlegs\ns\tc\t4 6\n\t\tclass",
        "name\tmass\tlegs\ns\tc\td\n\t\t",
        "mS#name\tC#mass\tcD#legs",
    ],
)
def test_orange_header_gives_the_kinds(header):
    table = read_text_table(header + "\nant\t0.001\t6\ndog\t20\t4\n")
    assert get_cells(table) == {"name": ["ant", "dog"], "mass": [0.001, 20], "legs": ["6", "4"]}
    assert [column.kind for column in table.columns] == ["text", "number", "category"]


def test_single_letters_are_data():
    assert len(read_text_table("cap\tstem\nc\td\nm\tc\nc\tc\nm\td\n").frame) == 4
