"""Errors in edited code, as the page gets them."""

import pytest

from pyml.editing import Edits, load_edited_runner
from pyml.registry import find_lab
from support.algorithms import read_algorithm
from support.edited_labs import send_request
from support.scenes import check_text


def read_experiment(lab_id):
    return (find_lab(lab_id).directory / "experiment.py").read_text(encoding="utf-8")


def get_code_error(lab_id, **code):
    code_error = send_request(lab_id, code=code)[0]["code_error"]
    check_text(find_lab(lab_id), code_error["hint"]["key"], code_error["hint"].get("args", {}))
    return code_error


TRAIN = """
from sklearn.svm import SVC, SVR
def train(mode, points, samples, k, metric, weighted):
    X, y = select_data(mode, points, samples, False)
"""


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("model = SVC; model.fit(X, y); return model", "class_for_model"),
        ("return SVC", "class_for_model"),
        ("SVC().fit(X, y)", "no_return"),
        ("return SVR().fit(X, y)", "regressor"),
    ],
)
def test_unusable_model_gets_advice_that_names_the_cause(body, advice):
    code_error = get_code_error("knn", source=f"{read_experiment('knn')}{TRAIN}    {body}")
    assert code_error["hint"]["key"] == f"advice.{advice}"


def test_no_model_for_no_points_is_no_error():
    runner = load_edited_runner("knn", Edits(read_experiment("knn")))
    assert runner.run({"points": []}).model is None


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("    return SVC(", "    return SVC\n    dict(", "class_for_model"),
        ("    return SVC(", "    SVC(", "none"),
        ("def make_svm", "def make", "needed_name"),
    ],
)
def test_unusable_algorithm_gets_advice_that_names_the_cause(old, new, advice):
    source = read_algorithm(find_lab("svm"))
    assert old in source
    code_error = get_code_error("svm", algorithm=source.replace(old, new))
    assert code_error["hint"]["key"] == f"advice.{advice}"


def test_error_names_the_file_and_line_of_the_learners_innermost_frame():
    algorithm = read_algorithm(find_lab("roc")) + "def area_under(curve): 1 / 0"
    code_error = get_code_error("roc", algorithm=algorithm, source=read_experiment("roc"))
    assert (code_error["file"], code_error["line"]) == ("roc.py", algorithm.count("\n") + 1)


def test_saved_import_that_no_longer_exists_gets_the_upgrade_step():
    code_error = get_code_error("roc", source="from pyml.algorithms.roc import gone")
    assert (code_error["line"], code_error["hint"]["key"]) == (1, "advice.moved_name")
