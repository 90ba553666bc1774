"""The small files in fixtures/tables, each of which stands for a kind of real file."""

from pathlib import Path

import pandas as pd
import pytest

from pyml.tables import read_like, read_table
from support.tables import get_cells, get_input_error, get_remarks

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"


@pytest.mark.parametrize(
    ("name", "row_count", "column", "mean", "remark"),
    [
        ("percent_cells.xlsx", 60, "Attendance", 69.483, "unit"),
        ("quiz_score.csv", 80, "Total score", 9.238, "notation.score"),
        ("clock_times.csv", 300, "time", 12.506, "notation.time.h"),
        ("school_marks.csv", 90, "Note", 2.502, "notation.mark"),
        ("school_marks_few.csv", 30, "Note", 2.71, "notation.mark"),
        ("quiz_average_row.csv", 24, "Time taken", 12.487, "totals"),
        ("quiz_average_row_de.csv", 24, "Bewertung/3,00", 1.542, "totals"),
        ("notes_between_blocks.csv", 15, "Gäste", 1896.667, "comments"),
        ("orange_header.tab", 20, "cycles", None, "orange"),
        ("filtered_rows.xlsx", 30, "height", 164.5, "hidden_rows_read"),
        ("ranges_as_dates.xlsx", 40, "Stunden", None, "range_as_date"),
        ("r_row_names.csv", 20, "temp", 22.5, "row_names"),
        ("plants.ods", 3, "leaves", 8, None),
        ("plants.xls", 2, "leaves", 6.5, None),
        ("plants.arff", 3, "leaves", 8, None),
        ("stray_quotes.tsv", 30, "stars", 2.767, "plain_quotes"),
        ("flagged_values.tsv", 20, "2022", 529.55, "notation.flag"),
        ("flagged_values.tsv", 20, "2023", 421.4, "notation.flag"),
        ("filler_minus_200.csv", 120, "co", 2.919, "filler"),
        ("compact_dates.txt", 30, "MESS_DATUM", None, "compact_dates"),
        ("sprint_times.xlsx", 20, "sprint", 12.665, "notation.time.s"),
        ("stray_far_cell.xlsx", 30, "b", 4.4, None),
        ("greek_name.csv", 12, "Δt (s)", 1.961, None),
        ("open_top_answer.csv", 60, "siblings", None, "not_all_numbers"),
    ],
)
def test_rows_values_and_remark(name, row_count, column, mean, remark):
    table = read_table(FIXTURES / name)
    assert (len(table.frame), table.column(column).mean) == (
        row_count,
        pytest.approx(mean, abs=1e-3),
    )
    assert remark in get_remarks(table) if remark else not table.remarks


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("letter.txt", "running text"),
        ("comma_in_cells.csv", "Line 28 has 4 cells"),
        ("uncalculated_formulas.xlsx", "every result is 0"),
        ("logger_new_column.csv", "lines 1, 11"),
        ("year_first_short.csv", "may begin with the year"),
    ],
)
def test_refusal_names_the_cause(name, expected):
    assert expected in str(get_input_error(FIXTURES / name))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mixed_units.csv", ["1.58", "1.55", "1.83", "1.59"]),
        ("three_typos.csv", ["1,72m", "17o", "ca. 170", "170-175"]),
        ("some_cells_with_unit.csv", ["2 km", "3 km", "1 h"]),
    ],
)
def test_flagged_cells_can_be_corrected(name, expected):
    flagged = read_table(FIXTURES / name).flagged_cells
    assert [cell.text for cell in flagged] == expected
    cells = {}
    for cell in flagged:
        cells.setdefault(cell.column, {})[cell.line] = 170
    table = read_table(FIXTURES / name, cells=cells)
    assert not table.flagged_cells
    assert {table.frame[c.column][table.lines == c.line].item() for c in flagged} == {170}


def test_corrections_resolve_the_ambiguous_files():
    assert "Größe" in read_table(FIXTURES / "mac_roman.csv", encoding="mac-roman").frame
    days = read_table(FIXTURES / "year_first_short.csv", date_order="ymd").frame["day"]
    assert days[0] == pd.Timestamp("2023-01-03") and days.is_monotonic_increasing
    blocks = [read_table(FIXTURES / "logger_new_column.csv", header=line) for line in (1, 11)]
    assert pd.concat(block.frame for block in blocks)["x"].mean() == 47.125


def test_percentages_are_the_same_in_a_workbook_and_a_csv_file():
    first = read_table(FIXTURES / "percent_cells.xlsx")
    second = read_like(first, FIXTURES / "percent_new_rows.csv", ["Attendance"])
    assert get_cells(first)["Attendance"][:4] == [91, 78, 70, 56]
    assert get_cells(second)["Attendance"] == [45, 50, 95]


def test_multiple_choices_keep_their_text():
    hobbies = get_cells(read_table(FIXTURES / "tick_boxes.csv"))["Hobbies"]
    assert hobbies[:2] == ["Chess", "Chess;Music;Gaming;Cooking"]
