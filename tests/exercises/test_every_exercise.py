"""Conformance tests for every exercise. A new one is included automatically."""

import pytest

from pyml import lab_ids, texts
from pyml.checking.attempt import check_solution
from pyml.checking.exercise_lab import make_lab
from pyml.checking.registry import find_exercise, list_exercise_ids
from pyml.exercise import HINT_COUNT
from pyml.runner import get_runner
from support.scenes import check_scene, find_in_scene, find_nodes, find_placeholders

MAX_LINE_LENGTH = 62  # What fits beside the feedback on a tablet.


@pytest.fixture(params=list_exercise_ids())
def exercise(request):
    return find_exercise(request.param)


def get_plots(exercise, source, **values):
    """Check the scene, and return its plots with their pixels."""
    lab, values = make_lab(exercise.id), {"program": source, **values}
    check_scene(lab, values)
    return find_in_scene(get_runner(lab.id).run(values), "Plot")


def test_solution_passes_and_draws_the_reference(exercise):
    lab = make_lab(exercise.id)
    assert check_scene(lab, {"program": exercise.read_solution()})["tasks"] == {"solved": True}
    own, reference = get_plots(exercise, exercise.read_solution(), shows_solution=True)
    assert own == reference or exercise.goal.judge


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_starter_runs_and_fails_without_a_named_mistake(exercise, language):
    verdict = check_solution(exercise, exercise.read_starter(language)).verdict
    assert (verdict.is_correct, verdict.code_error) == (False, None)
    assert verdict.mistake is None or exercise.goal.judge


def test_starter_draws_another_picture_and_hides_the_solution(exercise):
    values = {"program": exercise.read_starter("en"), "shows_solution": True}
    scene = check_scene(make_lab(exercise.id), values | {"hint_count": HINT_COUNT})["scene"]
    assert exercise.read_solution() not in [node["text"] for node in find_nodes(scene, {"Snippet"})]
    *own, reference = get_plots(exercise, exercise.read_starter("en"))
    assert own != [reference]


def test_each_known_mistake_fails_and_is_named(exercise):
    assert exercise.mistakes
    for name in exercise.mistakes:
        source = exercise.make_wrong_solution(name)
        assert source != exercise.read_solution(), name
        verdict = check_solution(exercise, source).verdict
        assert (verdict.is_correct, verdict.mistake) == (False, name)
        if verdict.call:
            assert get_plots(exercise, source)


def test_extreme_values_give_valid_pictures(exercise):
    for param in exercise.params:
        for value in param.extremes():
            assert len(get_plots(exercise, exercise.read_solution(), **{param.name: value})) == 2


@pytest.mark.parametrize("result", ["None", "'text'", "float('nan')", "10**400", "[[], {}]", "-7"])
def test_result_of_any_type_gives_a_scene(exercise, result):
    source = f"def {getattr(exercise.goal, 'name', 'f')}(*arguments):\n    return {result}"
    assert check_scene(make_lab(exercise.id), {"program": source})["tasks"] == {"solved": False}


def test_texts_are_complete_in_both_languages(exercise):
    english, german = (texts.read_texts(exercise.directory, name) for name in texts.LANGUAGES)
    assert english.keys() == german.keys() >= {"title", "summary", "hint", "lesson", "picture"}
    assert not english.keys() & texts.read_shared_texts("en").keys()
    assert all(find_placeholders(english[key]) == find_placeholders(german[key]) for key in english)
    known_keys = english.keys() | texts.read_shared_texts("en").keys()
    assert {f"mistake.{name}" for name in exercise.mistakes} <= known_keys


def test_code_fits_the_editor_and_labs_exist(exercise):
    sources = [exercise.read_solution(), *map(exercise.read_starter, texts.LANGUAGES)]
    assert max(len(line) for source in sources for line in source.splitlines()) <= MAX_LINE_LENGTH
    assert exercise.labs and set(exercise.labs) <= set(lab_ids())
