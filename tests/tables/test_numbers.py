"""Notations, units, fillers and flagged cells in columns of numbers, and short dates."""

import pandas as pd
import pytest

from support.tables import get_cells, get_input_error, get_remarks, read_text_table


def make_text(cells, name="x"):
    return f"{name};n\n" + "".join(f"{cell};{i % 3}\n" for i, cell in enumerate(cells.split("|")))


def read_values(cells, name="x", /, **corrections):
    return get_cells(read_text_table(make_text(cells, name), **corrections))[name]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("7:30|17:15|0:45", [7.5, 17.25, 0.75]),
        ("7:30 AM|12:15 AM|1:45 p.m.|12:00 PM", [7.5, 0.25, 13.75, 12]),
        ("7.30 Uhr|8 Uhr|17:15 Uhr", [7.5, 8, 17.25]),
        ("7:30|7:75|8:00|9:00|9:30", [7.5, None, 8, 9, 9.5]),
        ("18.00.00|19.30.00|0.15.00", [18, 19.5, 0.25]),
        ("1:22:30|0:45:00", [1.375, 0.75]),
        ("0:03:45|0:04:30", [3.75, 4.5]),
        ("58:30|1:02:15|49:45", [58.5, 62.25, 49.75]),
        ("1:05,5|58,2|1:01,25|59,9", [65.5, 58.2, 61.25, 59.9]),
        ("5 Min. 3 Sek.|45 Sek.|1 Std. 2 Min.|7 Min.", [5.05, 0.75, 62, 7]),
        ("12 mins 3 secs|1 min|1 day 2 hours|4 mins", [12.05, 1, 1560, 4]),
        ("1h 15m|2h|1h30m", [1.25, 2, 1.5]),
        ("0 days 00:30:00|1 days 02:00:00", [0.5, 26]),
        ("12,5 / 20|8 / 20|20/20", [12.5, 8, 20]),
        ("7 von 10|9 von 10", [7, 9]),
        ("1|2+|3-|4 −|2,5", [1, 1.7, 3.3, 4.3, 2.5]),
        ("A|B+|C-|F", [4, 3.3, 1.7, 0]),
        ("364 b|287|: c|500 ep|410 s", [364, 287, None, 500, 410]),
        ("12,5*|13,1|14,0 (p)", [12.5, 13.1, 14]),
        ("3,2 km|800 m|1,5 km", [3.2, 0.8, 1.5]),
        ("165|170|172 cm|180|1,80 m|175", [165, 170, 172, 180, 180, 175]),
    ],
)
def test_notations_and_units_become_numbers(cells, expected):
    assert read_values(cells) == pytest.approx(expected)


def test_unit_in_the_name_decides():
    assert read_values("450|2 km|300", "Weg (m)") == [450, 2000, 300]
    assert read_values("1:30|45", "time in s") == [90, 45]


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ("450|300|2 km|0|700", "2 km"),
        ("500|650|1,2 kg|700|450", "1,2 kg"),
        ("1|50|2 h|60|30", "2 h"),
        ("12|30|1:15|20|25", "1:15"),
        ("0,5|0,7|45%|0,6|0,9", "45%"),
        ("50%|70%|0,45|60%|65%", "0,45"),
        ("3 km|4 km|800|5 km|2 km", "800"),
        ("20 °C|21 °C|70 °F|19 °C|22 °C", "70 °F"),
    ],
)
def test_cell_in_another_unit_is_missing_and_flagged(cells, text):
    table = read_text_table(make_text(cells))
    assert [(c.line, c.text, c.reason) for c in table.flagged_cells] == [(4, text, "unit")]
    assert (get_cells(table)["x"][2], get_remarks(table)["other_unit"]["lines"]) == (None, "4")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("62|70|68000|81|59|66|73|64|58", 68),
        ("1,72|1,65|180|1,59|1,81|1,77|1,68|1,7", 1.8),
        ("1,72|1,65|1805|1,59|1,81|1,77|1,68|1,7", 1.805),
    ],
)
def test_number_on_another_scale_is_flagged_with_a_conversion(cells, expected):
    table = read_text_table(make_text(cells))
    assert [(cell.line, cell.reason) for cell in table.flagged_cells] == [(4, "scale")]
    assert read_values(cells, **table.remarks[-1].alternative)[2] == expected


@pytest.mark.parametrize(
    "cells", ["1|2|5|3|8|40|300|2|4|1|900", "10|20|30|99|45|80", "-200|-150|-100|50|20|-200"]
)
def test_wide_distribution_gets_no_remark(cells):
    assert read_text_table(make_text(cells)).remarks == ()


@pytest.mark.parametrize(
    ("cells", "is_missing"),
    [
        ("3|4|-999|2", True),
        ("3,1|4|-99,9|2|-99,9", True),
        ("-5|3|-200|12|-200|8|20|1", True),
        ("14|15|99|16|99|12", True),
        ("1013|1010|9999|1009|9999", True),
        ("14|15|999|16|12", False),
        ("650|1200|-200|900|1400|20", False),
        ("5|7|-1|8|9|12|-1", False),
    ],
)
def test_filler_is_reported_and_can_be_read_the_other_way(cells, is_missing):
    table = read_text_table(make_text(cells))
    (remark,) = table.remarks
    assert (get_cells(table)["x"][2] is None) == is_missing
    assert (read_values(cells, **remark.alternative)[2] is None) != is_missing


def test_corrected_cell_does_not_change_the_decimal_mark_of_others():
    text = "x;y\n1.200;0,5\n2.500;1,5\n3.100;2\nviel;2\n4.000;1\n"
    table = read_text_table(text, cells={"x": {5: "950.5"}})
    assert get_cells(table)["x"] == [1200, 2500, 3100, 950.5, 4000]
    assert get_remarks(table)["corrected"]["values"] == "'viel'"
    assert get_cells(read_text_table(text, cells={"x": {5: ""}}))["x"][3] is None


@pytest.mark.parametrize(
    ("cells", "corrections"),
    [
        ("20221220|20221221|20221222", {}),
        ("2022122000|2022122001|2022122002", {}),
        ("44915|44916,5", {"kinds": {"x": "date"}}),
        ("20122022|21122022", {"kinds": {"x": "date"}}),
        ("221220|221221", {"kinds": {"x": "date"}, "date_order": "ymd"}),
        ("20-12-22|15-01-23|28-02-23", {}),
        ("20.12.22|25.11.21|03.07.20", {}),
    ],
)
def test_compact_and_short_dates(cells, corrections):
    assert read_values(cells, **corrections)[0] == pd.Timestamp("2022-12-20")


def test_serial_numbers_are_dates_only_in_a_column_named_so():
    assert read_values("44915|44916", "Datum")[0] == pd.Timestamp("2022-12-20")
    assert read_values("44915|44916", "candidate")[0] == 44915


@pytest.mark.parametrize("delimiter", "-/.")
def test_short_date_that_may_start_with_the_year_requires_a_correction(delimiter):
    cells = "23-01-03|23-01-15|23-02-28".replace("-", delimiter)
    assert get_input_error(make_text(cells)).options[0] == "ymd"
    years = [read_values(cells, date_order=order)[0].year for order in ("ymd", "dmy")]
    assert years == [2023, 2003]
