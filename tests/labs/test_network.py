import math

import numpy as np
import pytest
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.neural_network import MLPClassifier

import pyml
from pyml.algorithms.plane_network import derive
from pyml.datasets.points import select_subset
from pyml.editing import Edits, load_edited_runner
from pyml.execution.serialization import to_jsonable
from pyml.labs.network.passes import trace_nearest_point
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import read_algorithm
from support.scenes import check_scene, find_in_scene, find_nodes, run_as_page

pytestmark = pytest.mark.filterwarnings("error", "ignore:::threadpoolctl")

LAB = find_lab("network")
TABS = LAB.get_param("tab").options


def build_scene(**values):
    return check_scene(LAB, values)["scene"]


def find_text_args(scene, key):
    return [text.get("args") for text in find_nodes(scene, {"Text"}) if text["key"] == key]


def evaluate_expression(words):
    """Evaluate an arithmetic expression of the scene, using its unrounded numbers."""

    def format_source(words):
        if isinstance(words, list):
            return "".join(map(format_source, words))
        return repr(words["value"]) if isinstance(words, dict) else str(words)

    return eval(format_source(words).translate(str.maketrans("−·\xa0", "-* ")))


def test_training_agrees_with_scikit_learn():
    run = pyml.run(
        "network", classes=3, features=[0, 4, 6], batch_size=1000, penalty="l2", epoch=15
    )
    X, y = select_subset(run["points"], held_out=False)
    X = derive(X, [0, 4, 6])
    reference = MLPClassifier(
        (4, 2), "tanh", solver="sgd", learning_rate_init=0.05, momentum=0, alpha=0.01 * len(X)
    ).partial_fit(X, y, classes=[0, 1, 2])
    initial = run.history["epoch"][0].network.copy()
    reference.coefs_, reference.intercepts_ = initial.weights, initial.biases
    for _ in range(15):
        reference.partial_fit(X, y)
    assert run.result["losses"]["training"] == pytest.approx(
        log_loss(y, reference.predict_proba(X))
    )
    assert run.result["scores"]["training"] == reference.score(X, y)


def test_regression_recovers_the_saddle_coefficient():
    single_unit = {"features": [4], "hidden": [], "learning_rate": 0.002}
    run = pyml.run("network", mode="regression", surface="saddle", **single_unit)
    X, y = run.models["data"]["validation"]
    error = mean_squared_error(y, run.model.predict(X))
    assert run.result["scores"]["validation"] == pytest.approx(error)
    assert run.result["losses"]["validation"] == pytest.approx(error / 2)
    assert run.model.network.weights[0].item() == pytest.approx(1 / 25, abs=0.005)


def test_validation_points_do_not_affect_training():
    run = pyml.run("network", epoch=3)
    points = run["points"].copy()
    points[points[:, 3] == 1, :2] = 0
    other = pyml.run("network", epoch=3, points=points)
    assert other.result["losses"]["training"] == run.result["losses"]["training"]


def test_rewinding_and_changing_tabs_do_not_retrain():
    earlier = run_as_page("network", epoch=9).history["epoch"][4]
    assert run_as_page("network", epoch=4, tab="backward", query=[0, 0]).model is earlier


@pytest.mark.parametrize("mode", ["classification", "regression"])
@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid", "linear"])
def test_displayed_terms_match_the_sums_and_deltas(mode, activation):
    values = {"mode": mode, "activation": activation, "learning_rate": 0.01, "epoch": 3}
    run = pyml.run("network", **values)
    sums = find_text_args(build_scene(tab="forward", **values), "forward.sum")
    assert len(sums) == sum(run.model.network.sizes[1:])
    for line in sums:
        assert evaluate_expression([line["terms"], line["bias"]]) == pytest.approx(line["sum"])

    scene = build_scene(tab="backward", **values)
    deltas = np.concatenate(trace_nearest_point(run).deltas[-2::-1], axis=None)
    for line, delta in zip(find_text_args(scene, "backward.hidden"), deltas, strict=True):
        a, on = (line["slope"]["args"][name] for name in ("a", "on"))
        slope = {"relu": on, "tanh": 1 - a**2, "sigmoid": a * (1 - a), "linear": 1}[activation]
        assert evaluate_expression(line["terms"]) * slope == pytest.approx(delta)


def test_displayed_update_terms_give_the_new_weight():
    for penalty in ("none", "l1", "l2"):
        *_, table = find_nodes(build_scene(tab="backward", penalty=penalty, unit=[2, 1]), {"Table"})
        assert len(table["rows"]) == 4 + 1
        for _, working, new in table["rows"]:
            line = working["args"]
            step = (
                line["rate"]
                * evaluate_expression(line["input"])
                * evaluate_expression(line["delta"])
            )
            decay = evaluate_expression(line["penalty"]["args"]["pull"]) if line["penalty"] else 0
            assert line["old"] - step + decay == pytest.approx(new["text"]["value"])


@pytest.mark.parametrize("mode", ["classification", "regression"])
@pytest.mark.parametrize("tab", TABS)
def test_divergence_is_explained(mode, tab):
    unstable = {
        "activation": "linear",
        "learning_rate": 10,
        "hidden": [8] * 6,
        "features": [2, 3, 4],
    }
    assert find_text_args(build_scene(tab=tab, mode=mode, **unstable), "diverges")
    assert all(
        map(math.isfinite, pyml.run("network", mode=mode, **unstable).result["losses"].values())
    )


def test_a_high_learning_rate_shows_the_overshoot_warning():
    assert find_text_args(build_scene(learning_rate=10), "overshoots")
    assert not find_text_args(build_scene(), "overshoots")


def test_the_presets_prune_and_overfit():
    weights = pyml.run("network", **LAB.presets["pruning"]).model.network.weights[0]
    assert np.flatnonzero(np.abs(weights).max(axis=1) > 0.01).tolist() == [4]
    states = pyml.run("network", **LAB.presets["overfitting"]).history["epoch"]
    early, late = states[30].losses, states[-1].losses
    assert late["training"] < early["training"] < 0.6 < late["validation"]


def test_another_classifier_can_replace_the_network():
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8") + (
        "from sklearn.svm import SVC\ndef train(data): return SVC().fit(*data['training'])"
    )
    for tab in TABS:
        run = Runner(LAB, source).run({"tab": tab})
        scene = to_jsonable(LAB.view(run))
        assert run.result["scores"]["validation"] > 0.9
        assert [raster["tone"] for raster in find_nodes(scene, {"Raster"})] == ["blue", "red"]
        assert find_text_args(scene, "no_network")


@pytest.mark.parametrize("epoch", [0, 16])
def test_the_loss_axis_includes_a_high_loss(epoch):
    run = pyml.run("network", mode="regression", activation="relu", learning_rate=10, epoch=epoch)
    assert find_in_scene(run, "Plot")[-1]["y"]["end"] >= max(run.result["losses"].values())


def test_the_output_table_does_not_scroll():
    hidden, outputs = find_in_scene(pyml.run("network", tab="forward", epoch=1), "Table")
    assert (len(hidden["rows"]), len(outputs["rows"])) == (6, 2)
    assert not outputs.get("scroll")


def run_edited(original, replacement, **values):
    source = read_algorithm(LAB)
    assert source.count(original) == 1
    runner = load_edited_runner(LAB.id, Edits(algorithm=source.replace(original, replacement)))
    run = runner.run(values, lazy=True)
    return run, to_jsonable(runner.lab.view(run))


SINE_EDIT = ("= activation(z)", "= np.sin(z), np.cos(z)")


def test_edited_activation_changes_the_regions_and_heatmaps():
    _, scene = run_edited(*SINE_EDIT, epoch=0)
    original = to_jsonable(LAB.view(run_as_page("network", epoch=0)))
    edited_images, images = (
        [raster["pixels"] for raster in find_nodes(s, {"Raster"})] for s in (scene, original)
    )
    assert edited_images[0] != images[0]
    assert edited_images[-1] != images[-1]
    assert not find_text_args(scene, "edited.wrong_slope")


def test_worked_arithmetic_follows_an_edited_activation():
    _, scene = run_edited(*SINE_EDIT, tab="forward", epoch=1)
    assert find_text_args(scene, "edited.activation")
    assert not find_text_args(scene, "forward.tanh")
    z = np.array([line["sum"] for line in find_text_args(scene, "forward.sum")])[:-2]
    outputs = [row[2]["text"]["value"] for row in next(iter(find_nodes(scene, {"Table"})))["rows"]]
    assert outputs == pytest.approx(np.sin(z))

    _, scene = run_edited(*SINE_EDIT, tab="backward", epoch=1)
    slopes = [
        evaluate_expression(line["slope"]) for line in find_text_args(scene, "backward.hidden")
    ]
    assert slopes == pytest.approx(np.cos([*z[4:], *z[:4]]))


@pytest.mark.parametrize(
    ("original", "replacement", "tab", "key"),
    [
        ("= activation(z)", "= relu(z)", "forward", "forward.relu"),
        ("a = np.tanh(z)", "a = np.sin(z)", "train", "edited.wrong_slope"),
        ("= activation(z)", "= z * np.nan, 1", "train", "edited.not_finite"),
        (" + b[i]", "", "forward", "edited.call"),
        ("np.exp(z - z.max(axis=1, keepdims=True))", "2**z", "forward", "edited.softmax"),
        (" * slopes[i]", "", "backward", "edited.call"),
        ("W[i] -=", "W[i] +=", "backward", "edited.step"),
    ],
)
def test_texts_follow_an_edit(original, replacement, tab, key):
    _, scene = run_edited(original, replacement, tab=tab, epoch=1)
    assert find_text_args(scene, key)
