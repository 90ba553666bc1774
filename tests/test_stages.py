"""Which of an experiment's functions are training stages, in the runner and in exports."""

import pytest

import pyml
from pyml.export import exported
from pyml.registry import find_lab
from pyml.runner import Runner

LAB = find_lab("tree")
SOURCE = (LAB.directory / "experiment.py").read_text(encoding="utf-8")


def run_everywhere(source):
    """Return the results of the runner and of the exported script."""
    variables = {}
    exec(exported(LAB, {}, "py", source).contents("en"), variables)
    return [Runner(LAB, source).run({}).result, variables["result"]]


@pytest.mark.parametrize(
    "signature",
    ["train_model(X, y)", "train_model(points)", "train_once(points)", "train_points()"],
)
def test_a_helper_whose_name_starts_with_train_is_not_called(signature):
    source = f"{SOURCE}\n\ndef {signature}:\n    raise RuntimeError\n"
    assert run_everywhere(source) == [pyml.run("tree").result] * 2


def test_an_added_function_is_a_stage_if_its_result_is_taken():
    source = f"""{SOURCE}
def train_limit(max_depth):
    return max_depth
def train_double(limit):
    return 2 * limit
def use(double):
    return {{"prediction": double}}
"""
    assert run_everywhere(source) == [{"prediction": 2 * LAB.get_param("max_depth").default}] * 2
