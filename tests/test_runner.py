import json
import subprocess
import sys

import numpy as np
import pytest

import pyml
from pyml import texts
from pyml.bridge import Bridge
from pyml.bridge.encoding import encode_response
from pyml.export.source_code import SourceCode
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import read_algorithm
from support.scenes import find_placeholders

FLAKY_EXPERIMENT = """
attempts = []
def train():
    attempts.append(1)
    yield 0
    if len(attempts) == 1:
        raise OSError("a file has not arrived")
    yield 1
def use(model):
    return {"auc": model}
"""


def run_python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_listing_and_numpy_labs_import_no_heavy_library():
    code = """
import sys, pyml
from pyml.commands.main import main
from pyml.registry import get_sorted_labs
main(["list"])
for lab in get_sorted_labs():
    if "sklearn" not in (lab.directory / "experiment.py").read_text("utf-8"):
        lab.view(pyml.run(lab.id))
print({"sklearn", "scipy", "pandas", "js", "pyodide"} & set(sys.modules))
"""
    assert run_python(code).endswith("set()\n")


def test_an_experiment_runs_as_a_script_without_pyml():
    lab = find_lab("iris")
    experiment = SourceCode((lab.directory / "experiment.py").read_text(encoding="utf-8"))
    source = read_algorithm(lab) + experiment.remove_imports(lab.algorithm.module).text
    driver = "*_, model = train(seed=7)\nprint(json.dumps(use(model, open_test=True)))"
    script = f"import json, sys\nsys.modules['pyml'] = None\n{source}\n{driver}"
    assert json.loads(run_python(script)) == pyml.run("iris", seed=7, open_test=True).result


def test_failed_training_restarts():
    runner = Runner(find_lab("roc"), FLAKY_EXPERIMENT)
    with pytest.raises(OSError, match="not arrived"):
        runner.run({})
    assert runner.run({}).result == {"auc": 1}


def test_mutating_a_result_does_not_affect_the_next():
    pyml.run("roc").result["confusion"]["tp"] = -1
    assert pyml.run("roc").result["confusion"]["tp"] == 5


@pytest.mark.parametrize(
    ("lab", "values", "expected_text"),
    [
        ("rock", {}, "The labs are: .*rock-paper-scissors"),
        ("roc", {"score": []}, "Its values are: scores, labels"),
        ("roc", {"scores": [1, 2], "labels": [0]}, "labels has 1 entries, but scores has 2"),
        ("roc", {"scores": [1, float("inf")], "labels": [0, 1]}, "finite numbers, not inf"),
        ("roc", {"scores": [1, "2"], "labels": [0, 1]}, "not '2'"),
        ("roc", {"scores": [1, 10**400], "labels": [0, 1]}, "must lie between"),
        ("roc", {"scores": [1, 2], "labels": [2, 2]}, "unclear which class"),
        ("roc", {"scores": [1, 2], "labels": [0, 0.5]}, "whole numbers"),
        ("roc", {"scores": range(10**12)}, "up to 1000000"),
        ("roc", {"scores": None}, "needs a list"),
        ("digits", {"strokes": [[1, 2]]}, "needs a list"),
        ("digits", {"strokes": [[[1, 2, 3]]]}, "up to 2"),
        ("iris", {"open_test": "false"}, "true, false"),
        ("iris", {"seed": -1}, "between 0 and 4294967295"),
        ("rock-paper-scissors", {"frame": np.zeros((4, 4, 3))}, "RGB pictures"),
        ("rock-paper-scissors", {"frame": np.zeros((4, 4), np.uint8)}, "RGB pictures"),
        ("rock-paper-scissors", {"snapshots": {1: []}}, "class names"),
    ],
)
def test_invalid_input_error_names_its_cause(lab, values, expected_text):
    with pytest.raises(pyml.InputError, match=expected_text) as error:
        pyml.run(lab, **values)
    assert error.value.message("de") != str(error.value)


def test_shared_texts_exist_in_both_languages():
    english, german = texts.read_shared_texts("en"), texts.read_shared_texts("de")
    assert english.keys() == german.keys()
    assert all(find_placeholders(english[key]) == find_placeholders(german[key]) for key in english)


def test_bridge_transfers_each_image_once():
    bridge = Bridge()

    def send_request(offset, blob):
        picture = {"$bytes": offset, "id": 7, "shape": [1, 2, 3]}
        values = {"snapshots": [["mine", [picture]]]}
        return bridge.handle(json.dumps({"lab": "rock-paper-scissors", "values": values}), blob)

    first_response = send_request(1, b"-abcdef")
    assert b"abcdef" in first_response[1]
    second_response = send_request(None, b"")
    assert b"abcdef" in second_response[1]
    assert json.loads(first_response[0])["derived"]["frame"]["shape"] == [96, 128, 3]
    assert json.loads(second_response[0])["derived"] == {"frame": None}


def test_non_finite_numbers_encode_as_null_and_strings_are_unchanged():
    strings = ["NaN", 'a "-Infinity" \\']
    numbers = np.array([np.nan, -np.inf, 0, 0.123456789, 123456.789123])
    message, _ = encode_response([strings, numbers, np.float32("inf"), range(2)])
    assert json.loads(message) == [strings, [None, None, 0, 0.12346, 123456.789], None, [0, 1]]
