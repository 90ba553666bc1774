"""Rounds against the computer. A round is [the player's move, the computer's move]."""

import random

import numpy as np

from pyml.datasets.hands import GESTURES, draw_hand
from pyml.lab import Run, Values
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Figure,
    Figures,
    Note,
    Plot,
    Raster,
    Row,
    Text,
    Words,
)

MAX_ROUND_COUNT = 1000
NO_MOVE = -1
OUTCOMES = ("draw", "won", "lost")  # Indexed by (player's move - computer's move) % 3.
# Maps class names, including those that the user has typed, to moves.
MOVES = {"rock": 0, "stein": 0, "paper": 1, "papier": 1, "scissors": 2, "schere": 2}


def play_round(run: Run) -> Values:
    move = MOVES.get((run.output["label"] or "").casefold(), NO_MOVE)
    return {"rounds": [*run["rounds"].tolist(), [move, random.randrange(3)]]}


def list_outcomes(run: Run) -> list[str]:
    return [
        "void" if NO_MOVE in (player, computer) else OUTCOMES[(player - computer) % 3]
        for player, computer in run["rounds"].tolist()
    ]


def make_game_blocks(run: Run) -> list[Block]:
    results = list_outcomes(run)
    message: Words = Text("game.invitation")
    hand = np.zeros((1, 1), np.uint8)
    if results:
        player, computer = (GESTURES[move] for move in run["rounds"][-1])
        names = {"mine": Text(f"class.{player}"), "theirs": Text(f"class.{computer}")}
        outcome = Text(f"game.{results[-1]}", **names)
        message = Text("game.round", number=len(results), outcome=outcome)
        hand = run.cached(draw_hand, computer, 1)
    plot = Plot(
        [Raster(hand, 0, 0, 1, 1, smooth=True)], Axis(0, 1), Axis(1, 0), message, keep_aspect=True
    )
    score = Figures(
        [Figure(Text("game.score"), f"{results.count('won')} : {results.count('lost')}")]
    )
    can_play = run.output["label"] is not None and len(results) < MAX_ROUND_COUNT
    return [
        Row([score, plot], stay=True),
        Note(message, lines=2),
        Buttons(
            [
                Button(Text("game.play"), action="play", countdown=3, disabled=not can_play),
                Button(Text("game.restart"), sets={"rounds": []}, disabled=not results),
            ]
        ),
    ]
