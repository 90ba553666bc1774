"""Conformance tests for the algorithm file of every lab."""

import ast
import json
import math
import sys
from pathlib import Path

import pytest

import pyml
from pyml.bridge.encoding import encode_response
from pyml.editing import Edits, load_edited_runner
from pyml.lab import INVITATION_MARK
from pyml.registry import find_lab, get_sorted_labs
from pyml.runner import get_runner
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import LAB_IDS, list_tab_values

PACKAGE_DIRECTORY = Path(pyml.__file__).parent
MAX_LINE_COUNT, MAX_LINE_LENGTH = 90, 79
LONG_TRAININGS = ("six-methods", "tree-depth", "own-data")


@pytest.fixture(params=[lab_id for lab_id in LAB_IDS if find_lab(lab_id).algorithm])
def lab(request):
    return find_lab(request.param)


def render_stage(runner, values, seconds=math.inf):
    run = runner.run(values, seconds, lazy=True)
    message, blob = encode_response(runner.lab.view(run).stage)
    return json.loads(message), blob


def test_every_built_in_lab_but_python_has_one():
    labs = [lab for lab in get_sorted_labs() if lab.directory.is_relative_to(PACKAGE_DIRECTORY)]
    assert [lab.id for lab in labs if not lab.algorithm] == ["python"]


def test_file_is_short_and_imports_no_lab_code(lab):
    source = read_algorithm(lab)
    assert (PACKAGE_DIRECTORY / lab.algorithm_file).read_text("utf-8") == source
    assert len(source.splitlines()) <= MAX_LINE_COUNT
    assert max(map(len, source.splitlines())) <= MAX_LINE_LENGTH
    nodes = ast.walk(ast.parse(source))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    allowed = set() if "sklearn" in source else {"pyml.arrays"}
    assert {name for name in modules if name.startswith("pyml")} <= allowed


def test_file_has_one_invitation_with_a_text(lab):
    source = read_algorithm(lab)
    assert source.count(INVITATION_MARK) == source.count(f"  {INVITATION_MARK}\n") == 1
    assert all(lab.read_texts(language)["invitation"] for language in ("en", "de"))
    assert max(map(len, apply_suggestion(lab).splitlines())) <= MAX_LINE_LENGTH


def test_suggested_edit_changes_the_stage_and_leaves_the_original(lab):
    values, module = lab.algorithm.values, sys.modules.get(lab.algorithm.module)
    edited = load_edited_runner(lab.id, Edits(algorithm=apply_suggestion(lab)))
    assert sys.modules.get(lab.algorithm.module) is module
    for tab in list_tab_values(lab):
        assert render_stage(edited, tab, seconds=0.02)[0]
    if lab.id in LONG_TRAININGS:
        return  # Their own tests compare a short training.
    expected = render_stage(get_runner(lab.id), values)
    assert render_stage(edited, values) != expected
    unchanged = load_edited_runner(lab.id, Edits(algorithm=read_algorithm(lab)))
    assert render_stage(unchanged, values) == expected
