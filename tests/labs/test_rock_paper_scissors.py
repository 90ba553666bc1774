import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import pyml
from pyml.algorithms.pictures import gradient_histograms
from pyml.bridge.responses import compute_response
from pyml.datasets.hands import GESTURES, draw_hand
from pyml.editing import Edits, load_edited_runner
from pyml.labs.rock_paper_scissors.game import list_outcomes
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion
from support.scenes import find_text_arguments

LAB_ID = "rock-paper-scissors"
SNAPSHOTS = {name: [draw_hand(name, seed) for seed in range(20, 26)] for name in GESTURES}


@pytest.mark.parametrize("gesture", GESTURES)
def test_neighbours_agree_with_scikit_learn(gesture):
    frame = draw_hand(gesture, 99)
    result = pyml.run(LAB_ID, snapshots=SNAPSHOTS, frame=frame, k=5).result
    X = [gradient_histograms(p).ravel() for pictures in SNAPSHOTS.values() for p in pictures]
    reference = KNeighborsClassifier(5).fit(X, np.repeat([0, 1, 2], 6))
    distances, _ = reference.kneighbors([gradient_histograms(frame).ravel()])
    assert [row["distance"] for row in result["neighbours"]] == pytest.approx(distances[0], 1e-4)
    assert result["label"] == gesture


def test_an_empty_class_does_not_shift_the_labels():
    snapshots = {"empty": [], "10": SNAPSHOTS["rock"], "2": SNAPSHOTS["paper"]}
    assert pyml.run(LAB_ID, snapshots=snapshots, frame=draw_hand("paper", 1)).result["label"] == "2"


def test_a_frame_mutated_in_place_is_reclassified():
    frame = draw_hand("rock", 1)
    assert pyml.run(LAB_ID, snapshots=SNAPSHOTS, frame=frame).result["label"] == "rock"
    frame[:] = draw_hand("paper", 1)
    assert pyml.run(LAB_ID, snapshots=SNAPSHOTS, frame=frame).result["label"] == "paper"


def test_features_are_computed_only_for_a_new_snapshot():
    lab = find_lab(LAB_ID)
    runner = Runner(lab)
    calls = []
    runner.experiment.gradient_histograms = lambda p: calls.append(p) or gradient_histograms(p)
    values = lab.clean_values({"snapshots": SNAPSHOTS, "frame": draw_hand("rock", 1)})
    runner.run(values)
    calls.clear()
    values["snapshots"]["rock"].append(draw_hand("rock", 2))
    runner.run(values)
    assert len(calls) == 1


def test_round_outcomes_follow_the_rules():
    rock, paper, scissors = range(3)
    rounds = [
        [rock, scissors],
        [paper, rock],
        [scissors, paper],
        [rock, paper],
        [rock, rock],
        [-1, 0],
    ]
    assert list_outcomes(pyml.run(LAB_ID, rounds=rounds)) == [
        "won",
        "won",
        "won",
        "lost",
        "draw",
        "void",
    ]


@pytest.mark.parametrize(("name", "move"), [("paper", 1), ("Schere", 2), ("cat", -1)])
def test_a_round_uses_the_recognised_move(name, move):
    changes = compute_response(LAB_ID, {"snapshots": {name: SNAPSHOTS["rock"]}}, "play")["changes"]
    assert changes["rounds"][0][0] == move


def test_features_and_distance_follow_an_edited_direction_count():
    runner = load_edited_runner(LAB_ID, Edits(algorithm=apply_suggestion(find_lab(LAB_ID))))
    run = runner.run({})
    assert find_text_arguments(run, "features.gradients")[0] == {"size": 6 * 6 * 2}
    (line,) = find_text_arguments(run, "features.distance")
    assert line["squares"] ** 0.5 == pytest.approx(line["distance"])
    assert line["distance"] != pyml.run(LAB_ID).result["neighbours"][0]["distance"]
