from itertools import combinations

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import pyml
from pyml.datasets.solids import SOLIDS, solid_points
from pyml.editing import Edits, load_edited_runner
from pyml.labs.knn_3d.camera import Camera
from pyml.labs.knn_3d.neighbourhood import make_ball_marks
from pyml.labs.knn_3d.surfaces import compute_fields, extract_surfaces
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion
from support.scenes import check_scene, find_in_scene, find_nodes, find_text_arguments

LAB = find_lab("knn-3d")
BALL_SOURCE = """
class Ball:
    prediction_count = 0
    def predict(self, X):
        Ball.prediction_count += len(X)
        return (np.linalg.norm(X, axis=1) > 3).astype(int)
def train(points, k, metric, weighted):
    return Ball()
"""


def make_ball_runner():
    return Runner(LAB, (LAB.directory / "experiment.py").read_text(encoding="utf-8") + BALL_SOURCE)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("k", "metric"), [(1, "euclidean"), (7, "manhattan"), (15, "chebyshev")])
def test_results_match_scikit_learn(k, metric, weighted):
    # Jitter the points, since the implementations order equidistant neighbours differently.
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    jitter_source = (
        "\n_rounded = solid_points\nsolid_points = lambda *args: _rounded(*args) + JITTER"
    )
    runner = Runner(LAB, source + jitter_source)
    runner.experiment.JITTER = np.random.default_rng(k).normal(0, 0.01, (200, 5)) * [1, 1, 1, 0, 0]
    run = runner.run({"noise": 0.7, "k": k, "metric": metric, "weighted": weighted})
    points = run.models["points"]
    training, validation = points[points[:, 4] == 0], points[points[:, 4] == 1]

    def fit_reference(features):
        model = KNeighborsClassifier(
            k, metric=metric, weights="distance" if weighted else "uniform"
        )
        return model.fit(training[:, features], training[:, 3])

    def get_expected_score(features):
        return pytest.approx(
            fit_reference(features).score(validation[:, features], validation[:, 3])
        )

    assert run.result["prediction"] == fit_reference([0, 1, 2]).predict([run["query"]])[0]
    (distances,), _ = fit_reference([0, 1, 2]).kneighbors([run["query"]])
    assert [row["distance"] for row in run.result["neighbours"]] == pytest.approx(distances)
    assert run.result["scores"]["validation"] == get_expected_score([0, 1, 2])
    assert run.models["curves"]["validation"][k - 1] == get_expected_score([0, 1, 2])
    assert run.result["shadows"] == {
        "above": get_expected_score([0, 1]),
        "front": get_expected_score([0, 2]),
    }


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("shape", SOLIDS)
def test_every_shape_can_be_learnt(shape, classes):
    run = pyml.run("knn-3d", shape=shape, classes=classes, size=600, noise=0.05, k=1)
    assert np.abs(run.models["points"][:, :3]).max() <= 5
    assert run.result["scores"]["validation"] > 0.8


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_any_two_rings_are_linked(classes):
    points = solid_points("rings", 100 * classes, classes, noise=0, seed=0)
    for a, b in combinations([points[points[:, 3] == label, :3] for label in range(classes)], 2):
        steps_a, steps_b = (np.roll(ring, -1, axis=0) - ring for ring in (a, b))
        offsets = (a + steps_a / 2)[:, None] - (b + steps_b / 2)
        triple_products = (offsets * np.cross(steps_a[:, None], steps_b)).sum(axis=-1)
        linking_number = (triple_products / np.linalg.norm(offsets, axis=-1) ** 3).sum() / (
            4 * np.pi
        )
        assert abs(linking_number) == pytest.approx(1, abs=0.05)


def test_the_checkerboard_needs_all_three_features():
    result = pyml.run("knn-3d", **LAB.tasks[1].setup).result
    assert max(result["shadows"].values()) < 0.65
    assert result["scores"]["validation"] > 0.95


def test_the_surface_matches_the_decision_boundary():
    run = make_ball_runner().run({})
    fields = compute_fields(run.model, run.models["points"], 25, as_clouds=False)
    inner, outer = extract_surfaces(fields, upsample=False)
    radii = np.linalg.norm(inner.positions, axis=1)
    assert np.abs(radii - 3).max() < 0.2
    assert inner.areas.sum() == pytest.approx(4 * np.pi * 3**2, rel=0.05)
    assert ((inner.normals * inner.positions).sum(axis=1) > 0.8 * radii).all()
    assert ((outer.normals * outer.positions).sum(axis=1) < 0).all()


def test_a_cloud_contains_its_class_and_excludes_the_corners():
    run = pyml.run("knn-3d")
    points = run.models["points"]
    cells = tuple(np.round((points[:, :3] + 5) * 4.8).astype(int).T)
    for label, field in compute_fields(run.model, points, 25, as_clouds=True).items():
        is_inside = field[cells] > 0
        assert is_inside[points[:, 3] == label].mean() > 0.85
        assert not is_inside[points[:, 3] != label].any()
        assert (field[::48, ::48, ::48] < 0).all()


def test_rotating_makes_no_predictions_and_is_refined_when_idle():
    runner = make_ball_runner()
    assert LAB.view(runner.run({}, is_interactive=True)).rough
    assert not LAB.view(runner.run({})).rough
    prediction_count = runner.experiment.Ball.prediction_count
    assert LAB.view(runner.run({"view": [100, -30, 2]}, is_interactive=True)).rough
    assert not LAB.view(runner.run({"view": [100, -30, 2]})).rough
    assert runner.experiment.Ball.prediction_count == prediction_count
    assert not LAB.view(
        runner.run({"view": [100, -30, 2], "query": [1, 1, 1]}, is_interactive=True)
    ).rough


@pytest.mark.parametrize(
    ("metric", "norm"), [("euclidean", 2), ("manhattan", 1), ("chebyshev", 99)]
)
def test_the_ball_outline_bounds_the_neighbourhood_tightly(metric, norm):
    camera, centre = Camera(np.array([50, 25, 1.3])), np.array([3.0, -2, 1])
    directions = np.random.default_rng(0).normal(size=(5000, 3))
    boundary = centre + 2 * directions / np.linalg.norm(directions, norm, axis=1, keepdims=True)
    projected, (_, lines) = camera.project(boundary), make_ball_marks(camera, centre, 2, metric)
    for actual, expected in [
        ([m.x for m in lines], projected.x),
        ([m.y for m in lines], projected.y),
    ]:
        actual = np.concatenate(actual)
        assert 0 <= expected.min() - np.nanmin(actual) + 0.003 < 0.04
        assert 0 <= np.nanmax(actual) - expected.max() + 0.003 < 0.04


def test_a_tie_highlights_the_deciding_neighbour():
    def get_text_keys(values):
        return {text["key"] for text in find_nodes(check_scene(LAB, values), {"Text"})}

    assert {"picture.decides", "vote.tie"} <= get_text_keys(LAB.tasks[2].solution)
    assert not {"picture.decides", "vote.tie"} & get_text_keys({})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", [[0, 90, 1], [0, 0, 3], [45, -90, 0.5], [90, -10, 1]])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
def test_a_very_large_neighbourhood_renders_in_every_view(metric, view):
    values = {"size": 10, "classes": 4, "k": 30, "query": [5, -5, 5]}
    check_scene(LAB, {**values, "metric": metric, "view": view})


def test_scores_table_and_neighbourhood_follow_a_distance_without_the_height():
    runner = load_edited_runner(LAB.id, Edits(algorithm=apply_suggestion(LAB)))
    run = runner.run({"regions": "none"})
    assert run.result["scores"]["validation"] == run.result["shadows"]["above"]
    assert len(find_text_arguments(run, "distance.edited")) == run["k"]
    assert len(find_in_scene(run, "Contours")) == 2
    projections = run.lab.view(run).stage.children[1].children[0].children[0].children
    above, front = (column.children[0].marks[3].pixels > 0 for column in projections)
    # A vertical cylinder: a disc around the query from above, and a band from the front.
    assert np.argwhere(above).mean(axis=0) / 4 - 5 == pytest.approx(run["query"][1::-1], abs=0.15)
    assert (front == above.any(axis=0)).all()
