"""The numbers that German course material publishes for these settings."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

import pyml
from pyml.editing import Edits, load_edited_runner
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion
from support.scenes import find_in_scene, find_nodes, find_text_arguments, get_page_response

PUBLISHED = {
    1: (20.0, 19.3),
    2: (32.2, 31.1),
    3: (49.2, 48.0),
    5: (70.6, 67.2),
    8: (94.7, 83.0),
    10: (99.4, 85.7),
    15: (100, 85.2),
    20: (100, 85.2),
}
LAB = find_lab("tree-depth")


def test_scores_match_the_published_values():
    run = pyml.run("tree-depth", open_test=True)
    percent = {
        row["depth"]: (round(100 * row["train"], 1), round(100 * row["test"], 1))
        for row in run.result["depths"]
    }
    assert list(percent) == list(range(1, 21))
    assert {depth: percent[depth] for depth in PUBLISHED} == PUBLISHED
    assert run.models["trees"][3]["classifiers"][-1].tree_.feature[0] == 36
    forest = run.result["forest"][-1]
    assert (forest["trees"], round(100 * forest["test"], 1)) == (200, 96.5)


def test_cross_validation_matches_scikit_learn_on_the_training_set():
    run = pyml.run("tree-depth")
    experiment, training = run.experiment, run.model["training"]
    expected = cross_val_score(
        experiment.make_tree(7, 42), experiment.X[training], experiment.y[training], cv=5
    )
    assert run.result["depths"][6]["cv"] == pytest.approx(expected.mean())
    assert (run.models["trees"][7]["held_out"][run.model["test"]] == -1).all()


@pytest.mark.parametrize("open_test", [False, True])
def test_decision_path_of_an_error_ends_in_its_prediction(open_test):
    for mistake in range(0, 60, 9):
        values = {"mode": "mistakes", "depth": 20, "mistake": mistake, "open_test": open_test}
        grid, path = find_nodes(get_page_response(LAB, values), {"Plot"})
        captions, comparisons = (plot["marks"][-1] for plot in (grid, path))
        assert captions["text"][captions["bold"].index(True)].endswith(comparisons["text"][-1])


def test_other_classifier_renders_and_repeats_exclude_test_images():
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    runner = Runner(LAB, f"{source}\nFOREST_SIZES = [1]\nfrom sklearn.dummy import DummyClassifier")
    experiment, split_inputs = runner.experiment, []
    split = experiment.split_images
    experiment.make_tree = lambda depth, seed: experiment.DummyClassifier()
    experiment.split_images = lambda images, seed: (
        split_inputs.append(images) or split(images, seed)
    )
    for mode in LAB.get_param("mode").options:
        run = runner.run({"mode": mode})
        assert LAB.view(run).stage
    assert len(split_inputs) == 1 + run["repeats"]
    assert all(np.array_equal(images, run.model["training"]) for images in split_inputs[1:])


def test_non_digit_drawing_has_no_prediction():
    run = pyml.run("tree-depth", mode="drawing", strokes=[[[0, 50], [45, 52], [100, 49]]])
    assert find_in_scene(run, "Figure")[0]["value"] == "?"


def test_scores_and_folds_follow_an_edit():
    source = apply_suggestion(LAB).replace("n_splits=5", "n_splits=3")
    runner = load_edited_runner(LAB.id, Edits(algorithm=source))
    runner.experiment.DEPTHS, runner.experiment.FOREST_SIZES = [14], [1]
    run = runner.run({}, lazy=True)
    X, y = (array[run.model["training"]] for array in (run.experiment.X, run.experiment.y))
    reference = DecisionTreeClassifier(max_depth=14, min_samples_leaf=10, random_state=42)
    (gap,) = find_text_arguments(run, "gap.sum")
    assert gap["cv"] == pytest.approx(cross_val_score(reference, X, y, cv=3).mean())
    assert gap["train"] == reference.fit(X, y).score(X, y) < 1
