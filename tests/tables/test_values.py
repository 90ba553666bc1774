"""`TableFile` and `RawFile` parameters."""

import numpy as np
import pandas as pd
import pytest

from pyml.errors import InputError
from pyml.params.tables import RawFile, TableFile, make_page_file
from support.tables import get_cells

TABLE = TableFile("table")


def test_equal_inputs_return_the_cached_table():
    table = TABLE.clean(make_page_file("a.csv", b"x,y\n1,2\n", kinds={"x": "text"}))
    assert TABLE.clean(TABLE.for_page(table)) is table
    assert TABLE.clean(table) is TABLE.clean(table) is not table  # The caller may change it.
    copied = TABLE.for_page(table) | {
        "bytes": np.array(list(table.content), np.uint8),
        "sheet": None,
    }
    assert TABLE.clean(copied) is table
    assert TABLE.clean(copied | {"kinds": {}}).column("x").kind == "number"


def test_modified_source_invalidates_the_cache(tmp_path):
    path, array = tmp_path / "a.csv", np.array(list(b"x,y\n1,2\n"), np.uint8)
    frame = pd.DataFrame({"x": [1], "y": [[2]]})
    path.write_bytes(array.tobytes())
    sources = [TABLE.parse(str(path)), {"name": "b.csv", "bytes": array}, frame]
    assert all(TABLE.clean(source) is TABLE.clean(source) for source in sources)
    array[4], frame.loc[0, "x"] = ord("7"), 7
    path.write_bytes(array.tobytes())
    assert [get_cells(TABLE.clean(source))["x"] for source in sources] == [[7]] * 3


def test_a_dataframe_keeps_its_rows_values_and_kinds():
    frame = pd.DataFrame(
        {
            "# of x": [1.234, np.nan, 1e-7, 2, 5],
            7: pd.Categorical([3, None, 1, 1, 3]),
            "day": pd.to_datetime(["2024-02-01", None, "2024-03-01", None, None]),
            "typed": ["1,5", None, "2,5", "3", None],
        },
        index=pd.Index(["a\r\nb", None, "c", "d", "e"], name="id"),
    )
    table = TABLE.clean(frame)
    assert [column.kind for column in table.columns] == [
        "category",
        "number",
        "category",
        "date",
        "number",
    ]
    assert get_cells(table)["# of x"] == [1.234, None, 1e-7, 2, 5]
    assert get_cells(table)["7"] == ["3", None, "1", "1", "3"]
    assert get_cells(table)["typed"] == [1.5, None, 2.5, 3, None]
    assert TABLE.clean(TABLE.for_page(table)).frame.equals(table.frame)
    assert TABLE.clean(pd.DataFrame(np.eye(3))).frame.shape == (3, 3)


@pytest.mark.parametrize(
    "invalid",
    [
        5,
        "no such file.csv",
        ".",
        "\0",
        {"name": "a"},
        {"name": 1, "bytes": np.zeros(3, np.uint8)},
        {"name": "a", "bytes": np.zeros(3)},
        make_page_file("a", b"x\n1", source=1),
        make_page_file("a", b"x\n1", header=[]),
        make_page_file("a", b"x\n1", decimal="x"),
        make_page_file("a", b"%PDF-"),
        pd.DataFrame(),
        pd.DataFrame(columns=["a"]),
    ],
    ids=lambda invalid: type(invalid).__name__,
)
def test_errors_include_the_parameter_name(invalid):
    with pytest.raises(InputError) as exc_info:
        TABLE.clean(invalid)
    assert exc_info.value.details["name"] == "table" and exc_info.value.message("de")


def test_a_raw_file_is_not_read():
    page_file = make_page_file("a.pdf", b"%PDF-")
    assert RawFile("file").clean(page_file).keys() == page_file.keys()
    with pytest.raises(InputError, match="limit"):
        RawFile("file", limit=4).clean(page_file)
    assert RawFile("file").effective_exposure == TABLE.effective_exposure == "link_on_request"


def test_the_extremes_are_valid():
    assert all(len(TABLE.clean(page_file).frame) for page_file in TABLE.extremes())
