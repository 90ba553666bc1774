import pytest

import pyml
from pyml.algorithms.grid_world import COIN, FLOOR, GOAL, PIT, WALL
from pyml.editing import Edits, load_edited_runner
from pyml.labs.q_learning.view import get_route_end
from pyml.labs.q_learning.worlds import WORLDS
from pyml.registry import find_lab
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import find_nodes, find_text_arguments, get_page_response

LAB = find_lab("q-learning")
AFTER_TRAINING = {"mode": "episodes", "episode": 150}


def get_text_arguments(values):
    return {
        text["key"]: text.get("args")
        for text in find_nodes(get_page_response(LAB, values), {"Text"})
    }


@pytest.mark.parametrize("episode", [0, 25, 149])
def test_replayed_episode_matches_training(episode):
    replayed = pyml.run("q-learning", episode=episode, move=100).output["agent"]
    trained = pyml.run("q-learning", mode="episodes", episode=episode + 1).model
    assert (replayed.moves, replayed.q) == (trained.moves, trained.q)


def test_episode_param_covers_all_episodes():
    assert LAB.get_param("episode").high == pyml.run("q-learning").experiment.EPISODES


def test_displayed_update_matches_formula():
    texts = get_text_arguments({})
    target, new = texts["update.target"], texts["update.new"]
    reward, best, old = (
        cell["text"]["value"] for cell in (target["reward"], target["best"], new["old"])
    )
    assert target["target"] == pytest.approx(reward + 0.9 * best)
    assert new["new"] == pytest.approx(old + 0.5 * (target["target"] - old))
    assert new["new"] > old + 0.5, "the default move must raise the Q-value by more than 0.5"


@pytest.mark.parametrize("world", ["garden", "cliff", "maze", "empty"])
def test_preset_worlds_converge_to_shortest_route(world):
    run = pyml.run("q-learning", **AFTER_TRAINING, **WORLDS[world])
    move_count = run.models["world"].fewest_moves()[GOAL]
    assert "verdict.shortest" in get_text_arguments(AFTER_TRAINING | WORLDS[world])
    expected_value = 10 * 0.9 ** (move_count - 1) - sum(
        0.1 * 0.9**move for move in range(move_count - 1)
    )
    assert max(run.result["start_values"]) == pytest.approx(expected_value, abs=0.01)


@pytest.mark.parametrize(
    ("exploration", "discount", "expected"), [(0.2, 0.9, COIN), (0.9, 0.9, GOAL), (0.9, 0.4, COIN)]
)
def test_distant_goal_requires_high_exploration_and_discount(exploration, discount, expected):
    settings = {"exploration": exploration, "discount": discount}
    run = pyml.run("q-learning", **AFTER_TRAINING, **WORLDS["temptation"], **settings)
    assert get_route_end(run) == expected


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"cells": [FLOOR] * 35}, "no_goal"),
        ({"start": [6, 0]}, "no_goal"),
        ({"cells": [GOAL] * 7 + [WALL] * 7 + [FLOOR] * 21}, "no_way"),
        ({"cells": [GOAL] * 7 + [PIT] * 7 + [FLOOR] * 21}, "no_way"),
        ({"learning_rate": 0}, "no_learning"),
        ({"discount": 0}, "no_foresight"),
        ({"episode": 0}, "lost"),
    ],
)
def test_unsolvable_settings_show_reason(values, reason):
    assert f"verdict.{reason}" in get_text_arguments(AFTER_TRAINING | values)


def run_edited(source, **values):
    return load_edited_runner(LAB.id, Edits(algorithm=source)).run(values)


def test_update_and_q_values_follow_edited_target():
    run = run_edited(apply_suggestion(LAB), move=1)
    (move,) = run.output["agent"].moves
    expected = move.reward + 0.9 * sum(run.model.q[move.next_cell]) / 4
    assert not find_text_arguments(run, "update.target")
    for key in ("update.edited_target", "update.new"):
        assert find_text_arguments(run, key)[0]["target"] == pytest.approx(expected)
    assert run.model.q != pyml.run(LAB.id).model.q


def test_edited_update_hides_its_formula():
    run = run_edited(read_algorithm(LAB).replace("new = old + ", "new = 0.5 * old + "))
    (line,) = find_text_arguments(run, "update.edited_new")
    assert line["new"] == run.output["agent"].moves[-1].new
    assert not find_text_arguments(run, "update.new")
