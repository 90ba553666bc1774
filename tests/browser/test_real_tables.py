"""Typical classroom tables pass through every tab of `own-data`, in a new profile."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyml
from support.browser import get_python_worker, open_tab, open_url
from support.exports import assert_close
from support.packs import get_requested_packs
from support.results import DESKTOP_TOLERANCE, RECORD_RESULTS, read_result

TABLES = Path(__file__).parents[1] / "fixtures" / "tables"
STARTING_PACKS = ["interpreter", "numpy", "pandas", "pyml", "sklearn", "stdlib"]


@pytest.mark.parametrize(
    "name", ["tennis", "rows16", "features16", "survey_4x4", "rows60_choose_knn"]
)
def test_a_table_is_compared_tuned_explained_and_predicted(new_page, server, name):
    file = TABLES / f"{name}.csv"
    page = new_page()
    page.add_init_script(RECORD_RESULTS)
    open_url(page, f"{server.url}#/own-data?algorithm=knn")
    worker = get_python_worker(page)
    page.set_input_files(".file-input input[type=file]", file)
    expect(page.locator(".stage")).to_contain_text(name)
    for tab in ("columns", "scatter", "compare", "test"):
        open_tab(page, tab)
    page.get_by_role("button", name="Open the test set").click()
    open_tab(page, "explain")
    importance = read_result(page)["importance"]
    open_tab(page, "predict")
    page.set_input_files(".file-input input[type=file]", file)
    expect(page.locator("[data-action=csv]")).to_be_enabled()

    expected = pyml.run(
        "own-data", table=file, new_rows=file, algorithm="knn", open_test=True
    ).result
    assert expected["search"]["model"] == "knn"
    assert len(expected["predictions"]) == len(file.read_bytes().splitlines()) - 1
    assert_close(read_result(page) | {"importance": importance}, expected, **DESKTOP_TOLERANCE)
    assert get_requested_packs(server.requests) == STARTING_PACKS, "the lab's trace lacks a file"
    assert get_python_worker(page) is worker
