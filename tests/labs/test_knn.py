import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

import pyml
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import SHAPES, make_shape_points
from pyml.editing import Edits, load_edited_runner
from pyml.plane.regions import make_grid_points, predict_class_shares, sample_grid
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import read_algorithm
from support.scenes import find_in_scene, find_text_arguments, run_as_page

EUCLIDEAN = "np.sqrt(np.sum((a - b) ** 2, axis=0))"
SELECTION = 'np.argsort(distances, axis=0, kind="stable")[:k]'


def load_edit(old, new):
    source = read_algorithm(find_lab("knn"))
    assert source.count(old) == 1
    return load_edited_runner("knn", Edits(algorithm=source.replace(old, new)))


def get_marks(run):
    return run.lab.view(run).stage.children[0].children[0].children[0].marks


def make_random_points(seed, classes=2):
    rng = np.random.default_rng(seed)
    return np.column_stack(
        [rng.uniform(-5, 5, (60, 2)), rng.integers(classes, size=60), np.arange(60) % 4 == 0]
    )


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("k", "metric"), [(1, "euclidean"), (7, "manhattan"), (29, "chebyshev")])
def test_both_modes_match_scikit_learn(k, metric, weighted):
    points, settings = make_random_points(k), {"k": k, "metric": metric, "weighted": weighted}
    options = {"metric": metric, "weights": "distance" if weighted else "uniform"}
    (X, y), (X_held, y_held) = select_subset(points, False), select_subset(points, True)

    result = pyml.run("knn", points=points, query=[1, -2], **settings).result
    reference = KNeighborsClassifier(k, **options).fit(X, y)
    assert result["prediction"] == reference.predict([[1, -2]])[0]
    assert result["scores"]["validation"] == pytest.approx(reference.score(X_held, y_held))

    result = pyml.run("knn", mode="regression", samples=points, place=[1, 0], **settings).result
    reference = KNeighborsRegressor(k, **options).fit(X[:, :1], X[:, 1])
    assert result["prediction"] == pytest.approx(reference.predict([[1]])[0])
    error = np.mean((reference.predict(X_held[:, :1]) - X_held[:, 1]) ** 2)
    assert result["scores"]["validation"] == pytest.approx(error)


@pytest.mark.parametrize("k", [2, 4, 6, 30])
def test_score_curve_breaks_ties_like_the_model(k):
    run = pyml.run("knn", points=make_random_points(k, classes=4)[:30], k=k)
    X, y = select_subset(run["points"], held_out=True)
    assert run.result["scores"]["validation"] == np.mean(run.model.predict(X) == y)


def test_k_of_one_scores_lower_on_the_prediction_task_data():
    setup = find_lab("knn").tasks[1].setup
    runs = [pyml.run("knn", **{**setup, "seed": seed}) for seed in range(8)]
    curves = np.array([run.models["curves"]["validation"] for run in runs])
    gains = curves[:, 8:].mean(axis=1) - curves[:, 0]
    assert gains[setup["seed"]] > 0.08 and gains.mean() > 0.06


def test_changing_the_query_does_not_retrain():
    assert run_as_page("knn").model is run_as_page("knn", query=[3, 3]).model


def test_model_with_only_predict_has_decision_regions():
    lab = find_lab("knn")
    source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
    edit = """
class Halves:
    def predict(self, X):
        return (X[:, 0] > 0).astype(int)
def train():
    return Halves()
def train_curves():
    return {}
"""
    plot = lab.view(Runner(lab, source + edit).run({})).stage.children[0].children[0].children[0]
    blue, red = (mark.pixels for mark in plot.marks[:2])
    assert blue[:, 0].all() and red[:, -1].all() and not red[:, 0].any()


@pytest.mark.parametrize("shape", SHAPES)
def test_refined_regions_match_predictions_on_the_full_grid(shape):
    points = make_shape_points(shape, 200, 3, 0.1, seed=1)
    assert np.abs(points[:, :2]).max() <= 5
    model = KNeighborsClassifier(5, weights="distance").fit(*select_subset(points, held_out=False))
    assert model.score(*select_subset(points, held_out=True)) > 0.85
    refined = sample_grid(lambda X: predict_class_shares(model, X), 25).argmax(axis=0).ravel()
    assert np.mean(refined == model.predict(make_grid_points(97))) > 0.995


def test_class_columns_are_kept_when_a_class_is_missing():
    model = DecisionTreeClassifier().fit([[0, 0], [1, 1]], [1, 3])
    assert predict_class_shares(model, np.array([[1.0, 1.0]])).tolist() == [[0, 0, 0, 1]]


@pytest.mark.parametrize("formula", ["np.sum(abs(a - b), axis=0)", "sum(map(float, abs(a - b)))"])
def test_an_edit_to_a_standard_metric_gives_its_plot_table_and_curve(formula):
    values = {"points": make_random_points(0)[:16], "k": 3}
    edited = load_edit(EUCLIDEAN, formula).run(values)
    expected = run_as_page("knn", metric="manhattan", **values)
    assert find_in_scene(edited, "Row")[0] == find_in_scene(expected, "Row")[0]


def test_outline_and_table_follow_another_distance():
    run = load_edit(EUCLIDEAN, "abs(a[0] - b[0])").run({"query": [2, 0], "k": 15})
    X, _ = select_subset(run["points"], held_out=False)
    expected = np.sort(abs(X[:, 0] - 2))[:15]
    rows = find_text_arguments(run, "distance.edited")
    assert [row["distance"] for row in rows] == pytest.approx(expected)
    (fill,) = (m for m in get_marks(run) if type(m).__name__ == "Raster" and m.tone == "accent")
    is_inside = abs(np.linspace(-5, 5, len(fill.pixels)) - 2) <= expected[-1]
    assert ((fill.pixels > 0) == is_inside).all()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SELECTION, SELECTION.replace("[:k]", "[-k:]")),
        (SELECTION, SELECTION.replace("[:k]", "[1 : k + 1]")),
        ("np.sum(weights * (labels == c)", "np.max(weights * (labels == c)"),
        ("np.argmax", "np.argmin"),
    ],
)
def test_regions_and_scores_follow_an_edited_search_or_vote(old, new):
    values = {"points": make_random_points(0), "k": 5}
    run = load_edit(old, new).run(values)
    X, y = select_subset(run["points"], held_out=False)
    expected = np.array([run.model.predict(point[None])[0] for point in X])
    assert (expected != run_as_page("knn", **values).model.predict(X)).any()
    assert run.result["scores"]["training"] == np.mean(expected == y)
    blue = get_marks(run)[0].pixels[::4, ::4]  # The samples that are not interpolated.
    assert ((blue.ravel() > 0) == (run.model.predict(make_grid_points(len(blue))) == 0)).all()


def test_an_edited_average_is_not_shown_as_a_mean():
    run = load_edit("np.sum(weights * values, axis=0) /", "max(values) + 0 *").run(
        {"mode": "regression", "samples": make_random_points(0)[:8], "k": 30}
    )
    expected = run["samples"][run["samples"][:, 3] == 0, 1].max()
    assert find_text_arguments(run, "vote.edited_mean") == [{"answer": expected}]


def test_a_distance_that_is_not_a_number_raises():
    with pytest.raises(TypeError, match="euclidean_distance must return one number"):
        load_edit(EUCLIDEAN, "a - b").run({})
