"""Invariants of every lab. A new lab is included automatically."""

import ast
import json
import math
import random
import re

import pytest

import pyml
from pyml import texts
from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import compute_response
from pyml.lab import CHAPTERS, Task
from pyml.params import Choice, Integer, Number, Seal, Toggle
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import uses_scikit_learn
from support.scenes import (
    LAB_IDS,
    NUMBER_FORMAT,
    check_control,
    check_scene,
    check_text,
    find_nodes,
    find_placeholders,
    get_page_response,
    list_tab_values,
)

pytestmark = pytest.mark.filterwarnings("error", "ignore:::threadpoolctl")


@pytest.fixture(params=LAB_IDS)
def lab(request):
    return find_lab(request.param)


def get_time_budget(lab):
    """Return the seconds for values other than the examples: long trainings are only started."""
    return 0.05 if lab.chapter in ("evaluation", "your-turn") else math.inf


def make_aligned_values(lab, name, value):
    """Return `{name: value}`, plus values for the lists that must have the same length."""
    values = {name: value}
    reference_name = getattr(lab.get_param(name), "as_many_as", None) or name
    for param in lab.params:
        is_aligned = reference_name in (param.name, getattr(param, "as_many_as", None))
        if is_aligned and param.name != name:
            values[param.name] = list(param.extremes()[1][:1]) * len(value)
    return values


def test_chapter_and_directory_name_are_valid(lab):
    assert lab.chapter in CHAPTERS
    assert lab.directory.name == lab.id.replace("-", "_")


def test_result_is_json(lab):
    result = pyml.run(lab.id).result
    assert list(result) == list(lab.results)
    assert json.loads(json.dumps(result, allow_nan=False)) == result


def test_languages_have_the_same_keys_and_placeholders(lab):
    english, german = lab.read_texts("en"), lab.read_texts("de")
    assert english.keys() == german.keys()
    assert {"title", "summary", "hint", "lesson"} <= english.keys()
    for key, template in english.items():
        assert find_placeholders(template) == find_placeholders(german[key]), key
        assert all(
            NUMBER_FORMAT.fullmatch(format_spec or "g")
            for _, format_spec in find_placeholders(template)
        ), key
        assert template != german[key] or len(template.split()) < 12 or "=" in template, key


def test_lab_texts_do_not_override_shared_texts(lab):
    assert not lab.read_texts("en").keys() & texts.read_shared_texts("en").keys()


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_lesson_links_to_glossary_entries(lab, language):
    keys = set(re.findall(r"\]\(([^)]*)\)", lab.read_texts(language)["lesson"]))
    assert keys
    assert keys <= texts.read_glossary(language).keys()


def test_every_example_has_a_valid_scene(lab):
    for values in lab.list_examples():
        check_scene(lab, values)
    for name in lab.presets:
        check_text(lab, f"preset.{name}")
    if lab.tabs:
        check_control(lab, lab.tabs)
    plots = [
        plot
        for tab in list_tab_values(lab)
        for plot in find_nodes(get_page_response(lab, tab), {"Plot"})
    ]
    assert lab.cover or any(plot.get("cover") for plot in plots)


def test_partial_training_has_an_encodable_scene(lab):
    runner = Runner(lab)
    for seconds in (0, 0.02, 0.02):
        for tab in list_tab_values(lab):
            assert encode_response(lab.view(runner.run(tab, seconds)))


def test_test_scores_require_an_open_seal(lab):
    if any(isinstance(param, Seal) for param in lab.params):
        sealed, opened = (
            json.dumps(pyml.run(lab.id, open_test=is_open).result) for is_open in (0, 1)
        )
        assert not re.search(r'"test(_mse)?"', sealed)
        assert re.search(r'"test(_mse)?"', opened)


def test_extreme_values_give_a_valid_scene(lab):
    for param in lab.params:
        for value in param.extremes():
            for tab in list_tab_values(lab):
                check_scene(
                    lab, tab | make_aligned_values(lab, param.name, value), get_time_budget(lab)
                )


@pytest.mark.parametrize("seed", range(6))
def test_random_settings_give_a_valid_scene(lab, seed):
    rng = random.Random(seed)
    values = dict(rng.choice(lab.list_examples()))
    for param in lab.params:
        if isinstance(param, Choice | Toggle):
            values[param.name] = rng.choice(param.extremes())
        elif param.name == "seed" and get_time_budget(lab) < 1:
            continue  # Many seeds would evict the long default training from the cache.
        elif isinstance(param, Number):
            value = rng.uniform(param.low, param.high)
            values[param.name] = round(value) if isinstance(param, Integer) else value
    check_scene(lab, values, get_time_budget(lab))


def test_tasks_start_unsolved_and_are_solvable(lab):
    assert 2 <= len(lab.tasks) <= 3
    assert not all(isinstance(task, Task) for task in lab.tasks), "one must be a prediction"
    for task in lab.tasks:
        if isinstance(task, Task):
            assert not any(
                get_page_response(lab, tab)["tasks"][task.id] for tab in list_tab_values(lab)
            ), task.id
            response = get_page_response(lab, task.solution)
            assert response["tasks"][task.id] is True, task.id
        else:
            assert get_page_response(lab, {})["tasks"][task.id] is None, task.id
            response = get_page_response(lab, json.loads(json.dumps(task.setup)))
            assert response["tasks"][task.id] in task.options
            for option in task.options:
                check_text(lab, f"task.{task.id}.option.{option}")
        for phase in ("ask", "done"):
            check_text(lab, f"task.{task.id}.{phase}", response["scene"]["facts"])


def test_actions_return_valid_values(lab):
    for action in lab.actions:
        changes = json.loads(encode_response(compute_response(lab.id, {}, action))[0])["changes"]
        check_scene(lab, changes)


def test_invalid_value_error_names_the_param(lab):
    for param in lab.params:
        for invalid_value in (object(), float("nan"), [[["x"]]]):
            with pytest.raises(pyml.InputError, match=param.name):
                pyml.run(lab.id, **{param.name: invalid_value})


def test_param_names_avoid_reserved_query_keys(lab):
    reserved_names = {"v", "check", "packed", "assignment", "lang", "embed"}
    assert not reserved_names & {param.name for param in lab.params}


def test_experiment_imports_only_allowed_pyml_modules(lab):
    programs = list(lab.directory.glob("examples/*.py"))
    assert not [file for file in programs if "pyml" in file.read_text("utf-8")]
    if lab.program:
        return  # Its experiment only runs those.
    tree = ast.parse((lab.directory / "experiment.py").read_bytes())
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    pyml_modules = {module for module in modules if module.startswith("pyml")}
    if uses_scikit_learn(lab):
        assert pyml_modules == {lab.algorithm.module}, "its export must run without pyml"
    assert all(
        name.startswith(("pyml.algorithms", "pyml.datasets", "pyml.arrays"))
        for name in pyml_modules
    )
