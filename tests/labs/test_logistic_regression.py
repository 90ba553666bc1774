import numpy as np
import pytest

import pyml
from pyml.bridge.encoding import encode_response
from pyml.datasets.shapes import make_shape_points
from pyml.labs.logistic_regression.training_view import make_status_note
from pyml.plane.linear_boundary import make_half_planes, make_step_working
from pyml.registry import find_lab
from pyml.runner import Runner
from support.edited_labs import collect_text_arguments, run_with_edit
from support.scenes import find_nodes, run_as_page

LAB = find_lab("logistic-regression")


def test_manual_mode_uses_the_slider_weights():
    values = {"w1": 2, "w2": -1, "bias": 0.5, "points": [[1, 0, 1], [0, 1, 0], [0, 0, 0]]}
    result = pyml.run(LAB.id, query=[0, 0.5], **values).result
    assert result["prediction"] == 0, "a sum of exactly 0 is blue"
    assert result["scores"] == {"training": pytest.approx(2 / 3), "validation": None}


def test_a_perceptron_update_adds_the_misclassified_point():
    values = {"mode": "perceptron", "points": [[1, 1, 1], [3, -2, 1]], "rate": 0.1}
    result = pyml.run(LAB.id, corrections=1, **values).result
    assert [*result["weights"], result["bias"]] == pytest.approx([-0.7, 0.3, 1.1])


@pytest.mark.parametrize(
    ("mode", "preset", "rate", "expected"),
    [
        ("perceptron", "apart", 0.1, "done"),
        ("perceptron", "mixed", 0.1, "stuck"),
        ("perceptron", "xor", 0.1, "stuck"),
        ("logistic", "apart", 0.1, "surer"),
        ("logistic", "mixed", 1, "settled"),
        ("logistic", "xor", 0.1, "blind"),
        ("logistic", "xor", 5, "jumpy"),
    ],
)
def test_the_status_note_matches_the_training_outcome(mode, preset, rate, expected):
    run = run_as_page(LAB.id, mode=mode, corrections=60, step=60, rate=rate, **LAB.presets[preset])
    assert make_status_note(run).text.key == f"remark.{expected}"


def test_extra_classes_are_excluded_with_a_notice():
    points = make_shape_points("blobs", 80, 4, 0.2, seed=0)
    run = run_as_page(LAB.id, mode="logistic", points=points)
    assert (
        run.result == run_as_page(LAB.id, mode="logistic", points=points[points[:, 2] < 2]).result
    )
    assert "left_out" in encode_response(LAB.view(run))[0]


@pytest.mark.parametrize("seed", range(4))
def test_half_planes_lie_on_the_side_of_their_class(seed):
    weights = np.random.default_rng(seed).normal(size=3)
    blue, red, boundary = (
        weights[0] * mark.x + weights[1] * mark.y + weights[2]
        for mark in make_half_planes(weights, 0.5)
    )
    assert blue.mean() < 0.5 < red.mean()
    assert boundary == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("model", "has_neuron"), [("svm.SVC", False), ("linear_model.LogisticRegression", True)]
)
def test_another_classifier_can_be_swapped_in(model, has_neuron):
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    source += f"""
from sklearn import linear_model, svm
def train(points):
    return {model}().fit(*select_binary_subset(points, held_out=False))
"""
    run = Runner(LAB, source).run({"mode": "logistic"})
    assert run.result["scores"]["training"] == 1
    assert ("output.sum" in encode_response(LAB.view(run))[0]) == has_neuron


@pytest.mark.parametrize(("rate", "gradient"), [(5, 3.1e-5), (5, 0.0123), (0.01, 0.02), (0.1, 2)])
def test_an_update_has_enough_digits_to_be_recomputed(rate, gradient):
    weights, gradients = np.array([5.58712]), np.array([gradient])
    _, line = make_step_working(
        "", ["w"], weights, rate, gradients, weights - rate * gradients
    ).lines
    _, (old, _, direction, _), new = line
    old, direction, new = (float(format(n.value, n.format)) for n in (old, direction, new.text))
    assert old - new == pytest.approx(rate * direction, rel=0.1)
    assert new < old


def test_regions_and_working_follow_an_edited_step():
    run, scene = run_with_edit(LAB, query=[0, 0])
    texts = collect_text_arguments(LAB, scene)
    assert (texts["edited.decision"]["z"], texts["edited.decision"]["output"]) == (-1, 1)
    assert run.result["prediction"] == 1 and "neuron.step" not in texts
    assert {raster["tone"] for raster in find_nodes(scene, {"Raster"})} == {"blue", "red"}
    assert ["blue", "red", "blue"] in [rects.get("tone") for rects in find_nodes(scene, {"Rects"})]


def test_fit_and_working_follow_an_edited_sigmoid():
    values = {"mode": "fit", **LAB.presets["mixed"]}
    run, scene = run_with_edit(LAB, ("np.exp(-z)", "np.exp(-z / 2)"), **values)
    expected = 2 * pyml.run(LAB.id, **values).model.coef_
    assert run.model.coef_ == pytest.approx(expected, rel=1e-3)
    decision = collect_text_arguments(LAB, scene)["edited.decision"]
    assert decision["output"] == pytest.approx(1 / (1 + np.exp(-decision["z"] / 2)))


@pytest.mark.parametrize(
    ("mode", "edit"),
    [
        ("perceptron", ("self.intercept_ + learning_rate * error", "self.intercept_")),
        ("logistic", ("self.intercept_ - learning_rate * bias_gradient", "self.intercept_")),
    ],
)
def test_update_working_is_neutral_for_an_edited_rule(mode, edit):
    _, scene = run_with_edit(LAB, edit, mode=mode)
    *_, working = find_nodes(scene["stage"], {"Working"})
    assert working["lines"][0]["key"] == "edited.step"
    assert [number["value"] for number in find_nodes(working["lines"][-1], {"Num"})] == [1, 1]


def test_working_is_neutral_for_an_edited_sum():
    _, scene = run_with_edit(LAB, ("return X @", "return X**2 @"), query=[2, 1])
    assert collect_text_arguments(LAB, scene)["neuron.step"]["z"] == pytest.approx(2.6)
    assert "decision_function(" in str(scene)
