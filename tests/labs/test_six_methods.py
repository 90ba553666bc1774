"""The numbers that German course material publishes for these settings."""

import sys
from unittest.mock import Mock

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.utils.extmath import safe_sparse_dot

import pyml
from pyml.labs.six_methods.drawing_view import predict_drawing
from pyml.labs.six_methods.fast_products import multiply_matrices
from pyml.labs.six_methods.mistakes_view import compute_cells
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion
from support.edited_labs import check_every_tab, load_with_replacements
from support.scenes import find_in_scene, find_text_arguments

PUBLISHED = {
    "logistic": 96.7,
    "knn": 98.7,
    "tree": 85.2,
    "forest": 96.5,
    "svm": 98.3,
    "network": 97.8,
}
LAB = find_lab("six-methods")


def test_scores_match_the_published_values():
    scores = pyml.run("six-methods", open_test=True).result["scores"]
    assert {name: round(100 * score["test"], 1) for name, score in scores.items()} == PUBLISHED
    assert all(list(score) == ["train", "cv", "test"] for score in scores.values())
    assert list(scores)[-1] == "network"


def test_scores_and_errors_come_from_cross_validation_while_test_set_is_closed():
    run = pyml.run("six-methods", method="tree")
    experiment, training = run.experiment, run.model["training"]
    problem = experiment.make_classifier("tree", 42), experiment.X[training], experiment.y[training]
    folds = cross_val_score(*problem, cv=5)
    assert run.result["scores"]["tree"]["cv"] == pytest.approx(folds.mean())
    images, cells = compute_cells(run)
    assert images.tolist() == training.tolist()
    expected = confusion_matrix(experiment.y[training], cross_val_predict(*problem, cv=5))
    assert np.bincount(cells).tolist() == expected.ravel().tolist()


@pytest.mark.parametrize("name", ["forest", "boosting"])
def test_incremental_fit_equals_a_single_fit(name):
    experiment, images = pyml.run("six-methods").experiment, np.arange(100)
    incremental, reference = (
        experiment.make_classifier(name, 42).set_params(n_estimators=45) for _ in range(2)
    )
    assert len(list(experiment.fit_classifier(incremental, images, None))) == 3
    reference.fit(experiment.X[images], experiment.y[images])
    assert incremental.predict_proba(experiment.X) == pytest.approx(
        reference.predict_proba(experiment.X)
    )


def test_all_methods_classify_the_default_drawing():
    predictions = {
        name: prediction
        for name, (prediction, _) in predict_drawing(pyml.run("six-methods")).items()
    }
    assert predictions == dict.fromkeys(PUBLISHED, 3)


def test_other_classifiers_render_and_enabling_boosting_retrains_no_other():
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    runner = Runner(LAB, f"{source}\nfrom sklearn.dummy import DummyClassifier")
    experiment, split_inputs = runner.experiment, []
    split = experiment.split_images
    experiment.make_classifier = lambda name, seed: experiment.DummyClassifier()
    experiment.split_images = lambda images, seed: (
        split_inputs.append(images) or split(images, seed)
    )
    six = runner.run({})
    for mode in LAB.get_param("mode").options:
        seven = runner.run({"mode": mode, "boosting": True, "slow_too": True})
        assert LAB.view(seven).progress == 1
    assert set(seven.result["scores"]) == set(seven.models["luck"][0]) == {*PUBLISHED, "boosting"}
    assert seven.models["slow"] is six.models["slow"]
    assert all(np.array_equal(images, six.model["training"]) for images in split_inputs[1:])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("hidden", "batch"), [((64,), 200), ((130, 1), 121), ((5, 300), 7)])
def test_fast_products_give_the_same_network_weights(monkeypatch, hidden, batch):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(250, 64)), rng.integers(0, 3, 250)
    weights = []
    for multiply in (safe_sparse_dot, Mock(wraps=multiply_matrices)):
        monkeypatch.setattr(
            "sklearn.neural_network._multilayer_perceptron.safe_sparse_dot", multiply
        )
        network = MLPClassifier(hidden, batch_size=batch, max_iter=2, random_state=0).fit(X, y)
        weights.append(np.concatenate(network.coefs_, axis=None))
    assert multiply.called
    # They are used only in the browser. Elsewhere, NumPy has a BLAS with an order of its own.
    np.testing.assert_allclose(*weights, rtol=0, atol=0 if sys.platform == "emscripten" else 1e-9)
    assert multiply_matrices(X.astype(np.float32), X.T.astype(np.float32)).dtype == np.float32


def test_predictions_for_a_non_digit_drawing_are_marked_uncertain():
    run = pyml.run("six-methods", mode="drawing", strokes=[[[0, 50], [45, 52], [100, 49]]])
    predictions = [
        mark["text"][0] for mark in find_in_scene(run, "Labels") if mark.get("size") == 28
    ]
    assert [prediction[1:] for prediction in predictions] == ["?"] * len(PUBLISHED)
    assert not find_text_arguments(run, "answers.share")


def test_only_the_unedited_experiment_trains_with_the_fast_products(monkeypatch):
    source = """
from sklearn.neural_network import _multilayer_perceptron
def train():
    yield
    yield _multilayer_perceptron.safe_sparse_dot
def use(model):
    return {}
"""
    edited, unedited = Runner(LAB, source), Runner(LAB)
    unedited.experiment, unedited.stages = edited.experiment, edited.stages
    monkeypatch.setattr("sys.platform", "emscripten")
    assert unedited.run({}).model is multiply_matrices
    assert edited.run({}).model is safe_sparse_dot


# Leaves kNN, the tree and the SVM, which train quickly.
WITHOUT_SLOW_METHODS = {
    f'"{name}": ': f'# "{name}": ' for name in ("logistic", "forest", "network")
}


def test_suggestion_lowers_the_plotted_scores():
    replacements = WITHOUT_SLOW_METHODS | {'"svm": ': '# "svm": ', "n_splits=5": "n_splits=2"}
    runs = [
        load_with_replacements(LAB.id, replacements, source).run({}, lazy=True)
        for source in (None, apply_suggestion(LAB))
    ]
    original, edited = (find_in_scene(run, "Dots")[0]["x"] for run in runs)
    assert len(edited) == 2 * 2
    assert np.mean(edited) < np.mean(original) - 0.02


def test_lesson_and_tabs_follow_edited_added_and_removed_methods():
    replacements = WITHOUT_SLOW_METHODS | {
        '"svm": ': '"mine": ',
        "n_neighbors=3": "n_neighbors=2",
        "n_splits=5": "n_splits=2",
        "model.fit(X, y)": "model.fit(X[y > 6][:50], y[y > 6][:50])",
    }
    runner = load_with_replacements(LAB.id, replacements)
    check_every_tab(runner, repeats=1, open_test=True)
    run = runner.run({}, lazy=True)
    facts = run.lab.view(run).facts
    assert (facts["k"], facts["fold_count"], facts["tree_count"]) == (2, 2, None)
    assert {name: digit > 6 for name, (digit, _) in predict_drawing(run).items()} == dict.fromkeys(
        ["tree", "knn", "mine"], True
    )


def test_accuracy_in_percent_is_rejected():
    runner = load_with_replacements(LAB.id, {"return (predicted": "return 100 * (predicted"})
    with pytest.raises(ValueError, match="compute_accuracy must return a number from 0 to 1"):
        runner.run({}, lazy=True)
