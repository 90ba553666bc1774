import json

import numpy as np
import pytest

import pyml
from pyml.datasets.grid_digits import PATTERNS
from pyml.registry import find_lab
from support.edited_labs import list_text_arguments, run_with_edit
from support.scenes import find_in_scene, find_text_arguments, run_as_page

LAB = find_lab("digits")
EUROPEAN_ONE = [[[0, 4], [3, 0], [3, 10]]]
EUROPEAN_SEVEN = [[[0, 0], [6, 0], [2, 10]], [[1.5, 5], [6.5, 5]]]


@pytest.mark.parametrize(("strokes", "digit"), [(EUROPEAN_ONE, 1), (EUROPEAN_SEVEN, 7)])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.001, 5), (300, -9000)])
def test_prediction_is_invariant_to_position_and_scale(strokes, digit, scale, shift):
    transformed = [np.array(stroke) * scale + shift for stroke in strokes]
    assert pyml.run("digits", strokes=transformed).result["digit"] == digit


@pytest.mark.parametrize("strokes", [[], [[]], [[[3, 3]]], [[[3, 3], [3, 3]]]])
def test_empty_strokes_give_no_prediction(strokes):
    assert pyml.run("digits", strokes=strokes).result["digit"] is None


def test_accuracy_on_real_pen_strokes(test_data):
    lines = (test_data / "pen" / "digits.jsonl").read_text().splitlines()
    drawings = list(map(json.loads, lines))
    predictions = [
        pyml.run("digits", strokes=drawing["strokes"]).result["digit"] for drawing in drawings
    ]
    assert np.mean(np.equal(predictions, [drawing["label"] for drawing in drawings])) >= 0.93


def test_drawing_does_not_retrain():
    assert run_as_page("digits").model is run_as_page("digits", strokes=EUROPEAN_ONE).model


def test_retraining_starts_at_chance_level_and_can_be_rewound():
    states = run_as_page("digits", pretrained=False, step=40).history["step"]
    assert states[0].accuracy < 0.25
    assert states[40].accuracy > 0.85
    assert run_as_page("digits", pretrained=False, step=0).model is states[0]


def test_the_small_network_learns_all_ten_patterns():
    predictions = [pyml.run("digits", cells=cells).result["grid_digit"] for cells in PATTERNS]
    assert predictions == list(range(10))
    losses = [state.loss for state in pyml.run("digits").history["epoch"]]
    assert losses[-1] < losses[0] / 10


def test_a_taught_label_overrides_the_built_in_label():
    result = pyml.run("digits", cells=PATTERNS[3], taught=[PATTERNS[3]], taught_as=[7]).result
    assert result["grid_digit"] == 7


@pytest.mark.parametrize("seed", range(10))
def test_taught_patterns_at_hamming_distance_one_are_fitted(seed):
    rng = np.random.default_rng(seed)
    taught = (
        np.array(PATTERNS)[rng.integers(10, size=3)]
        ^ np.eye(15, dtype=int)[rng.integers(15, size=3)]
    )
    run = pyml.run("digits", taught=taught, taught_as=rng.integers(10, size=3))
    assert run.models["small"].accuracy == 1


NOT_DIGITS = {
    "M": [[[3, 90], [8, 10], [40, 62], [71, 8], [78, 92]]],
    "dash": [[[0, 50], [45, 52], [100, 49]]],
    "scribble": [np.random.default_rng(5).uniform(0, 100, (25, 2))],
    "two taps": [[[10, 10]], [[40, 60]]],
}


@pytest.mark.parametrize("strokes", NOT_DIGITS.values(), ids=NOT_DIGITS)
def test_a_non_digit_drawing_gets_no_prediction(strokes):
    run = pyml.run("digits", strokes=strokes)
    assert run.result["digit"] is None
    assert find_in_scene(run, "Figure")[0]["value"] == "?"


@pytest.mark.parametrize(
    ("rows", "digit"),
    [
        ("### ..# ..# ..# ..#", 7),
        ("### #.# ### ..# ..#", 9),
        (".#. ##. .#. .#. ###", 1),
        ("... ... ... ... ...", None),
        ("#.# .#. #.# .#. #.#", None),
    ],
)
def test_the_grid_accepts_common_variants_and_rejects_others(rows, digit):
    cells = [int(cell == "#") for cell in rows.replace(" ", "")]
    assert pyml.run("digits", cells=cells).result["grid_digit"] == digit


def test_a_full_list_of_patterns_disables_teaching():
    taught = [[int(bit) for bit in f"{number:015b}"] for number in range(20)]
    run = pyml.run("digits", pad="grid", taught=taught, taught_as=[0] * 20)
    assert all(
        button["disabled"] for button in find_in_scene(run, "Button") if button.get("action")
    )
    assert find_text_arguments(run, "grid.full")


def test_pretrained_network_follows_an_edited_activation():
    run, scene = run_with_edit(LAB, ("= activation(z)", "= z, 1"))
    network, pixels = run.model.network, run.output["picture"].ravel()
    hidden = pixels @ network.weights[0] + network.biases[0]
    assert run.output["hidden"] == pytest.approx(hidden)
    (line,) = list_text_arguments(scene, "output.score")
    assert line["score"] == pytest.approx((hidden @ network.weights[1] + network.biases[1]).max())


def test_worked_sum_follows_an_edited_activation():
    _, scene = run_with_edit(
        LAB, ("= activation(z)", "= np.sin(z), np.cos(z)"), pad="grid", unit=0, epoch=1
    )
    assert not list_text_arguments(scene, "sum.hidden")
    (line,) = list_text_arguments(scene, "edited.activation")
    assert line["value"] == pytest.approx(np.sin(line["sum"]))
