from pyml.algorithms.grid_world import COIN, COLUMNS, GOAL, PIT, ROWS
from pyml.algorithms.q_learning import MAX_MOVE_COUNT
from pyml.lab import Algorithm, Lab, Prediction, Run, Task, require
from pyml.labs.q_learning.view import get_route_end, make_scene
from pyml.labs.q_learning.worlds import WORLDS
from pyml.params import Choice, Integer, Number, Numbers, Steps, Toggle
from pyml.plane.data import MAX_SEED

CELL_COUNT = COLUMNS * ROWS
EPISODE_COUNT = 150
MAX_MOVE_INDEX = max(MAX_MOVE_COUNT, 100)  # The page keeps its range if an edit lowers the limit.
DEFAULTS = {"exploration": 0.2, "discount": 0.9, "learning_rate": 0.5, "seed": 0}
AFTER_TRAINING = {"mode": "episodes", "episode": EPISODE_COUNT}


def _is_nearer_coin_skipped(run: Run) -> bool:
    distances = run.models["world"].fewest_moves()
    return get_route_end(run) == GOAL and distances.get(COIN, CELL_COUNT) < distances[GOAL]


def _is_long_route_learnt(run: Run) -> bool:
    return get_route_end(run) == GOAL and run.models["world"].fewest_moves()[GOAL] >= 14


def _classify_route_end(run: Run) -> str:
    return {GOAL: "goal", PIT: "pit"}.get(get_route_end(run), "nowhere")


LAB = Lab(
    id="q-learning",
    chapter="no-labels",
    position=2,
    introduces="reinforcement",
    params=[
        Choice("mode", "moves", options=["moves", "episodes"], passing=True),
        Numbers(
            "cells",
            WORLDS["garden"]["cells"],
            least=CELL_COUNT,
            limit=CELL_COUNT,
            low=0,
            high=GOAL,
            whole=True,
        ),
        Numbers(
            "start",
            WORLDS["garden"]["start"],
            least=2,
            limit=2,
            low=0,
            high=COLUMNS - 1,
            whole=True,
        ),
        # An option's index is its cell type.
        Choice("brush", "wall", options=["floor", "wall", "pit", "coin", "goal"], passing=True),
        Number("exploration", DEFAULTS["exploration"], low=0, high=1, step=0.05, format=".0%"),
        Number("discount", DEFAULTS["discount"], low=0, high=1, step=0.05),
        Number("learning_rate", DEFAULTS["learning_rate"], low=0, high=1, step=0.05),
        Integer("seed", DEFAULTS["seed"], low=0, high=MAX_SEED, slider=False),
        Toggle("numbers", True, passing=True),
        Steps("episode", 25, high=EPISODE_COUNT, per_second=15),
        Steps("move", 9, of="train_walker", high=MAX_MOVE_INDEX, per_second=3, ahead=True),
    ],
    tabs="mode",
    presets=WORLDS,
    view=make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.q_learning", suggestion="return reward + gamma * sum(next_q) / 4"
    ),
    requirements=require("mode", ["moves"], "move"),
    call_defaults={"mode": "episodes"},
    results=["episodes", "reward", "route", "start_values"],
    tasks=[
        Task(
            "detour",
            _is_long_route_learnt,
            solution={
                **AFTER_TRAINING,
                "cells": [0, 0, 0, 0, 0, 1, 4] + [0, 1, 1, 1, 0, 1, 0] * 3 + [0, 1, 1, 1, 0, 0, 0],
            },
        ),
        Task(
            "temptation",
            _is_nearer_coin_skipped,
            solution={**AFTER_TRAINING, **WORLDS["temptation"], "exploration": 0.9},
        ),
        Prediction(
            "dice",
            options=["nowhere", "pit", "goal"],
            setup={**AFTER_TRAINING, **WORLDS["maze"], **DEFAULTS, "exploration": 1},
            answer=_classify_route_end,
        ),
    ],
)
