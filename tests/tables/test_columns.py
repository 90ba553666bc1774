"""Kind inference and cell parsing."""

import pandas as pd
import pytest

from support.tables import get_cells, get_input_error, get_remarks, read_text_table


def make_table_text(values):
    return "x\tn\n" + "".join(f"{value}\t{row}\n" for row, value in enumerate(values.split("|")))


def read_column(values, **corrections):
    return get_cells(read_text_table(make_table_text(values), **corrections))["x"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1.234,5|2.000|-3", [1234.5, 2000, -3]),
        ("1,234.5|2,000|+3", [1234.5, 2000, 3]),
        ("1.234|1.234.567", [1234, 1234567]),
        ("950|12.500|1.234", [950, 12500, 1234]),
        ("950|12,500", [950, 12500]),
        ("1,234|0,123", [1.234, 0.123]),
        ("1.234|1234.567", [1.234, 1234.567]),
        ("1 234,5|1\u00a0234|1\u202f234|1\u2009234", [1234.5, 1234, 1234, 1234]),
        ("1'234.50|12’000", [1234.5, 12000]),
        ("1,23,456.5|7", [123456.5, 7]),
        ("−1,5|–2|- 3|(4,50)|5,50-", [-1.5, -2, -3, -4.5, -5.5]),
        ("1,5E+03|2e-2|1,234E3", [1500, 0.02, 1234]),
        (".5|5.|-.25", [0.5, 5, -0.25]),
        ("1.299,00 €|12,- €|3 EUR|-€4,5|7", [1299, 12, 3, -4.5, 7]),
        ("$1,299.00|-$3|$-4|($5.00)", [1299, -3, -4, -5]),
        ("12 %|7,5%", [12, 7.5]),
        ("172 cm|180cm|165", [172, 180, 165]),
        ("1,75m|1.8m|2", [1.75, 1.8, 2]),
        ("01|02|12", [1, 2, 12]),
        ("1|NA|?|-|n/a|k. A.|#NV|#DIV/0!|.|None|x|NULL|", [1] + [None] * 12),
        ("1|inf|-inf|2", [1, None, None, 2]),
    ],
)
def test_number_formats_are_parsed(cells, expected):
    assert read_column(cells) == expected


@pytest.mark.parametrize("mark", ".,")
def test_ambiguous_decimal_mark_requires_a_correction(mark):
    text = make_table_text(f"7|1{mark}234")
    error = get_input_error(text)
    assert (error.correction, error.options) == ("decimal", [".", ","])
    assert f"'1{mark}234' in line 3, column 'x'" in str(error)
    for option in error.options:
        assert get_cells(read_text_table(text, decimal=option))["x"][1] == (
            1.234 if option == mark else 1234
        )


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x;y\n1.234;0,5\n", 1234),
        ("x;y\n1.234;0.5\n", 1.234),
        ("x,y\n1.234,5\n", 1.234),
        ('x,y\n"1,234",0.5\n', 1234),
        ("x;y\n1,234;5\n", 1.234),
    ],
)
def test_decimal_mark_is_inferred_from_other_columns_or_separator(text, first):
    assert get_cells(read_text_table(text))["x"] == [first]


@pytest.mark.parametrize(
    "text",
    ["x;y\n1.234;5\n", 'x,y\n"1,234",5\n', "x;y;z\n1.234;0,5;0.5\n", "x;y;z\n1,234;0,5;0.5\n"],
)
def test_conflicting_decimal_hints_require_a_correction(text):
    assert get_input_error(text).correction == "decimal"


@pytest.mark.parametrize("typo", ["1o", "ca. 12", "1,2,3", "1e999", "03. Mai"])
def test_unparseable_number_is_missing_and_reported(typo):
    table = read_text_table(make_table_text(f"1 cm|2 cm|3|{typo}|4|5"))
    assert get_cells(table)["x"] == [1, 2, 3, None, 4, 5]
    assert get_remarks(table)["no_number"] == {
        "count": 1,
        "lines": "5",
        "column": "'x'",
        "values": f"'{typo}'",
    }


@pytest.mark.parametrize(
    ("cells", "kind", "remark"),
    [
        ("01067|50667|01067|80331", "category", "codes"),
        ("|".join(f"12345678901234567{n}" for n in range(9)), "text", "codes"),
        ("0|1|2|" * 20 + "3+|3+|3+", "category", "not_all_numbers"),
        ("1|2|3|4|A5|B6", "text", "not_all_numbers"),
        ("1 €|2 €|3 $|4 $", "category", "not_all_numbers"),
        ("9a|9b|5m|9a", "category", None),
        ("2:1|3:0|2:1", "category", None),
        ("120/80|130/85|110/70|120/80", "category", None),
        ("2023/24|2024/25|2023/24", "category", None),
        ("03/24|04/24|12/24", "category", None),
        ("5/1|6/1|5/1", "category", None),
        ("5 a|5 b|6 b|5 a", "category", None),
        ("A+|B-|AB+|0+|A-|A+", "category", None),
        ("A|B|C|A", "category", None),
        ("1|2|3|4|5+|1|2|5+|5+|3", "category", "not_all_numbers"),
        ("Monday|Tuesday|Monday", "category", None),
        ("01. Feb|03. Apr|mehr als 6|01. Feb", "category", "range_as_date"),
        ("TRUE|FALSE|true", "category", "spellings"),
        ("1.2.3|1.2.4|1.2.3", "category", None),
        ("Anna|Ben|Cem|Dora|Eva", "text", None),
    ],
)
def test_non_numeric_columns_get_a_string_kind(cells, kind, remark):
    table = read_text_table(make_table_text(cells))
    assert (table.column("x").kind, table.column("x").missing) == (kind, 0)
    assert list(get_remarks(table)) == ([remark] if remark else [])


def test_kinds_can_be_corrected():
    assert read_column("01067|50667", kinds={"X": "number"}) == [1067, 50667]
    assert read_column("1|2|A5|B6|C7", kinds={"x": "number"}) == [1, 2, None, None, None]
    assert read_column("7:30|0:45:00|2", kinds={"x": "number"}) == [7.5, 0.75, 2]
    assert read_column("a|A", kinds={"x": "text"}) == ["a", "A"]
    frame = read_text_table(make_table_text("10|9|9.0|"), kinds={"x": "category"}).frame
    assert list(frame["x"].cat.categories) == ["9", "10"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (" ja|Ja |ja|JA|ja.|nein", ["ja"] * 5 + ["nein"]),
        ("New  York|new york|New York", ["New York"] * 3),
        ("weiß|WEISS|weiß", ["weiß"] * 3),
        ("None|no|none|NA|?|", ["None", "no", "None", None, None, None]),
        ("EU|NA|AS|", ["EU", "NA", "AS", None]),
        ("YES|NO|NA", ["YES", "NO", None]),
        ("Na|K|Cl|K", ["Na", "K", "Cl", "K"]),
        ("+|-|o|+", ["+", "-", "o", "+"]),
        ("AA|Aa|aa|Aa", ["AA", "Aa", "aa", "Aa"]),
        ("x||x", ["x", None, "x"]),
    ],
)
def test_category_spellings_are_normalized(cells, expected):
    assert read_column(cells) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("2024-02-01|2024/2/1|1.2.2024|01.02.24|1. 2. 2024", "2024-02-01"),
        (
            "1. März 2024|1 Mar 2024|March 1, 2024|01-Mar-24|Fr, 01.03.2024|Mrz 2024|2024-03",
            "2024-03-01",
        ),
        (
            "2024-02-01T17:05:00Z|1.2.2024 17:05 Uhr|2024/02/01 5:05:00 PM MEZ|"
            "2024/02/01 5:05:00 nachm. GMT+1|2024-02-01 17:05+01:00",
            "2024-02-01 17:05",
        ),
        ("2024-02-01 12:00:01.25 am|1.2.2024, 0:00:01,250", "2024-02-01 00:00:01.25"),
        ("13/02/1999|13-02-99", "1999-02-13"),
        ("02/13/2024|2/13/24", "2024-02-13"),
        ("02.13.2024|2.13.2024", "2024-02-13"),
        ("3/3/2024|03/03/2024", "2024-03-03"),
    ],
)
def test_date_formats_are_parsed(cells, expected):
    assert set(read_column(cells)) == {pd.Timestamp(expected)}


def test_date_order_is_inferred_or_requires_a_correction():
    error = get_input_error(make_table_text("01/02/2024|03/04/2024"))
    assert (error.correction, error.details["line"]) == ("date_order", 2)
    months = [read_column("01/02/2024", date_order=order)[0].month for order in error.options]
    assert months == [2, 1]
    assert read_column("01/02/2024|01/13/2024")[0].month == 1
    assert get_cells(read_text_table("x,y\n01/02/2024,13/02/2024\n"))["x"][0].month == 2
    assert get_cells(read_text_table("x;y\n01/02/2024;1,5\n"))["x"][0].month == 2
    assert (
        get_input_error(make_table_text("13/02/2024|02/13/2024|01/02/2024")).correction
        == "date_order"
    )


def test_invalid_date_is_missing_and_reported():
    table = read_text_table(make_table_text("1.2.2024|29.2.2024|29.2.2023|1.3.2024|2.3.2024"))
    assert (table.column("x").missing, get_remarks(table)["no_date"]["lines"]) == (1, "4")


def test_dtypes_and_summaries():
    table = read_text_table(
        "n,c,d,t\n" + "".join(f"{n},a,2024-01-0{n},t{n}\n" for n in range(1, 6)) + "?,b,,\n"
    )
    assert [str(dtype) for dtype in table.frame.dtypes] == [
        "float64",
        "category",
        "datetime64[us]",
        "str",
    ]
    assert [(c.missing, c.mean) for c in table.columns] == [(1, 3), (0, None), (1, None), (1, None)]
