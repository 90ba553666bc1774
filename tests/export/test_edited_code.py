"""Exports of edited code and of programs."""

import pytest

from pyml.editing import Edits, load_edited_runner
from pyml.export import exported
from pyml.registry import find_lab
from support.algorithms import apply_suggestion, read_algorithm
from support.edited_labs import send_request
from support.exports import assert_close, parse_printed_result, run_script


@pytest.mark.parametrize("lab_id", ["knn", "svm"])
def test_export_has_the_edited_algorithms_result(lab_id, tmp_path):
    source = apply_suggestion(find_lab(lab_id))
    _, script = send_request(lab_id, export="py", algorithm=source)
    expected = load_edited_runner(lab_id, Edits(algorithm=source)).run({}).result
    assert expected != load_edited_runner(lab_id, Edits()).run({}).result
    assert_close(parse_printed_result(script, tmp_path, lab_id == "knn"), expected, rel=1e-9)


def test_export_refuses_a_name_that_both_files_define():
    source = read_algorithm(find_lab("roc")) + "def train(): pass"
    response, _ = send_request("roc", export="py", algorithm=source)
    assert response["input_error"]["args"] == {"name": "train"}


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("display('ä', None)\nx = 'ö'; x, 2  # Both.", "'ä'\n('ö', 2)\n"),
        ("import pandas\npandas.DataFrame({'a': [7]})", "   a\n0  7\n"),
        ("def display(x): print('mine')\ndisplay(1)", "mine\n"),
        ("values = [2, 1]\nvalues.sort()", ""),
    ],
)
def test_exported_program_prints_what_the_page_shows(program, printed, tmp_path):
    script = exported(find_lab("python"), {"program": program}, "py").contents("en")
    assert run_script(script, tmp_path, with_pyml=False) == printed
