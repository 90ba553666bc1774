import numpy as np
import pytest

import pyml
from pyml.bridge.encoding import encode_response
from pyml.datasets.pets import Pets
from pyml.registry import find_lab
from pyml.runner import Runner
from support.edited_labs import collect_text_arguments, run_with_edit
from support.scenes import check_scene, find_nodes

LAB = find_lab("split")
TABS = LAB.get_param("mode").options


def get_text_keys(**values):
    return {text["key"] for text in find_nodes(check_scene(LAB, values), {"Text"})}


@pytest.mark.parametrize(
    ("test", "validation", "sizes"),
    [(0.2, 0, [80, 0, 20]), (0.4, 0, [60, 0, 40]), (0.2, 0.2, [60, 20, 20])],
)
def test_stratified_splits_preserve_class_proportions(test, validation, sizes):
    subsets = pyml.run("split", test_share=test, validation_share=validation).models["parts"]
    assert [len(pets.y) for pets in subsets.values()] == sizes
    assert [pets.y.sum() for pets in subsets.values()] == [size * 2 // 5 for size in sizes]


@pytest.mark.parametrize("learner", ["line", "memory"])
def test_replay_improves_accuracy_and_ends_at_final_model(learner):
    run = pyml.run("split", learner=learner)
    first, *_, last = run.history["step"]
    training = run.models["parts"]["training"]
    assert run.experiment.compute_accuracy(first, training) < 0.7 < run.result["scores"]["training"]
    assert np.array_equal(last.predict(training.X + 0.3), run.model.predict(training.X + 0.3))


def test_leakage_inflates_only_nearest_neighbour_accuracy():
    results = [pyml.run("split", seed=seed).result["cheats"] for seed in range(25)]

    def compute_score_gap(cheat, learner):
        scores = [result[cheat][learner] for result in results]
        return np.mean([score["exam"] - score["later"] for score in scores])

    # Two samples of 100 differ by chance, so even the honest scenario has a small gap.
    for cheat in ("reuse", "duplicates"):
        assert abs(compute_score_gap(cheat, "line") - compute_score_gap("honest", "line")) < 0.06
        assert compute_score_gap(cheat, "memory") - compute_score_gap("honest", "memory") > 0.1
    assert (
        min(compute_score_gap("elsewhere", "memory"), compute_score_gap("elsewhere", "line")) > 0.3
    )


@pytest.mark.parametrize("learner", ["line", "memory"])
def test_scenes_are_independent_of_sealed_test_features(learner):
    original, modified = Runner(LAB), Runner(LAB)
    X, y = original.experiment.PETS
    test = original.run({}).models["parts"]["test"]
    is_test = (X[:, None] == test.X).all(axis=2).any(axis=1)
    modified.experiment.PETS = Pets(np.where(is_test[:, None], 10 - X, X), y)
    for mode in TABS:
        values = {"mode": mode, "learner": learner, "validation_share": 0.2, "repeats": 3}
        assert encode_response(LAB.view(original.run(values))) == encode_response(
            LAB.view(modified.run(values))
        )


@pytest.mark.parametrize("learner", ["line", "memory"])
def test_single_training_sample_shows_notices(learner):
    values = {"test_share": 0.95, "validation_share": 0.5, "learner": learner, "open_test": True}
    keys_by_mode = {mode: get_text_keys(mode=mode, repeats=2, **values) for mode in TABS}
    assert "split.squeezed" in keys_by_mode["split"]
    assert "one_class" in keys_by_mode["train"]


def test_diagnosis_distinguishes_good_fit_from_overfitting():
    assert "diagnosis.good" in get_text_keys(mode="test", open_test=True)
    assert "diagnosis.good" in get_text_keys(mode="train", validation_share=0.2)
    assert "diagnosis.overfitting" in get_text_keys(mode="test", open_test=True, learner="memory")


def test_predicts_cat_for_small_and_dog_for_large_features():
    assert pyml.run("split", query=[3, 3]).result["prediction"] == "cat"
    assert pyml.run("split", query=[8, 8]).result["prediction"] == "dog"


def test_prediction_task_answer_matches_its_text():
    task = LAB.tasks[-1]
    assert task.answer(pyml.run("split", **task.setup)) == "line"


def test_model_needs_only_predict():
    edit = """
class Heavy:
    def predict(self, X):
        return (X[:, 0] > 5).astype(int)

def fit_model(learner, pets):
    return Heavy()
"""
    runner = Runner(LAB, (LAB.directory / "experiment.py").read_text(encoding="utf-8") + edit)
    for mode in TABS:
        run = runner.run({"mode": mode, "open_test": True})
        assert type(run.model).__name__ == "Heavy"
        assert encode_response(LAB.view(run))


def test_subsets_and_note_follow_an_unshuffled_split():
    run, scene = run_with_edit(LAB)
    assert not run.models["parts"]["test"].y.any()
    tallies = [text["args"] for text in find_nodes(scene, {"Text"}) if text["key"] == "split.tally"]
    assert [(tally["cats"], tally["dogs"]) for tally in tallies] == [(40, 40), (20, 0)]
    assert "edited.unshuffled" in collect_text_arguments(LAB, scene)


def test_note_follows_an_edited_stratification():
    _, scene = run_with_edit(LAB, ("(np.arange(count) + 0.5) / count", "label"))
    assert "edited.uneven" in collect_text_arguments(LAB, scene)


def test_empty_test_set_raises_in_the_algorithm_file():
    with pytest.raises(ValueError, match="at least 1 row"):
        run_with_edit(LAB, ("rows[:test_count]", "rows[:0]"))
