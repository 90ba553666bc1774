"""The sealed test set: one deliberate action opens it, and the openings are counted."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyml.lab import Run
from pyml.params import Integer, Param, Seal
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Labels,
    Note,
    Num,
    Plot,
    Presets,
    Rects,
    Text,
    Words,
)

MAX_CARD_COUNT = 80


def seal_params(settings: Sequence[str]) -> list[Param]:
    """Declare `open_test` and `looks`. `settings` names every value that affects a test score."""
    return [
        Seal("open_test", False, settings=settings),
        Integer("looks", 0, low=0, high=1_000_000, passing=True, private=True),
    ]


def is_tested(run: Run, model: str) -> bool:
    """Return whether `model`'s test score is visible: only the chosen model's, if there is one."""
    return bool(run["open_test"]) and run["chosen"] in (None, model)


def select_visible_scores(run: Run, model: str, scores: Mapping[str, Any]) -> dict[str, Any]:
    return {
        part: score for part, score in scores.items() if part != "test" or is_tested(run, model)
    }


def get_choice(run: Run, scores: Mapping[str, Mapping[str, Any]]) -> str:
    """Return the model to test: the value `chosen`, or else the best by cross-validation."""
    best = max(scores, key=lambda model: round(scores[model].get("cv") or 0, 12))
    return str(run["chosen"]) if run["chosen"] in scores else best


def make_choice_blocks(
    run: Run, size: int, scores: Mapping[str, Mapping[str, Any]]
) -> list[Block | None]:
    """Like `seal_blocks`, for several models, of which the value `chosen` names one."""
    chosen = get_choice(run, scores)
    if run["open_test"] and run["chosen"] is None:
        state = "all"
    else:
        state = "own" if chosen == run["chosen"] else "best"
    note = Note(Text(f"seal.choice.{state}", model=Text(f"option.chosen.{chosen}")))
    buttons = [
        Button(Text(f"option.chosen.{model}"), sets={"chosen": model}, pressed=model == chosen)
        for model in scores
    ]
    controls = None if state == "all" else Buttons(buttons, columns=3)
    return [controls, note, *seal_blocks(run, size, changes={"chosen": chosen})]


def seal_blocks(
    run: Run, size: int, presets: bool = True, changes: Mapping[str, Any] | None = None
) -> list[Block | None]:
    """Return the seal's status, the button that opens `size` test samples, and the presets.

    The button also applies `changes`.
    """
    open_count = run["looks"]
    if run["open_test"]:
        state = "again" if open_count > 1 else "first"
    else:
        state = "changed" if open_count else "untouched"
    message = Text(f"seal.{state}", count=open_count, size=size)
    open_button = Button(
        Text("seal.open"),
        sets={**(changes or {}), "open_test": True},
        primary=True,
        disabled=run["open_test"],
    )
    return [
        Note(message, "notice" if state in ("again", "changed") else "plain"),
        Buttons([open_button]),
        Presets() if presets and run.lab.presets else None,
    ]


def make_score_row(
    run: Run, name: Words, scores: Mapping[str, float], parts: Sequence[str] = ("train", "cv")
) -> list[Words]:
    """Return a model's row for a score table. The test score is last, and "?" while sealed."""
    is_visible = run["open_test"] and "test" in scores
    test = Cell(Num(scores["test"], ".1%"), strong=True) if is_visible else "?"
    return [name, *(Num(scores.get(part), ".1%") for part in parts), test]


def face_down(count: int, description: Words) -> Plot:
    """Plot `count` sealed samples as face-down cards, up to MAX_CARD_COUNT."""
    count = min(count, MAX_CARD_COUNT)
    width = math.ceil(math.sqrt(0.8 * count))
    rows, columns = np.divmod(np.arange(count), width)
    height = int(rows[-1]) + 1
    marks = [
        Rects(columns + 0.07, rows + 0.07, columns + 0.93, rows + 0.93, tone="faint", corner=6),
        Labels(columns + 0.5, rows + 0.5, ["?"] * count, tone="muted", size=15, bold=True),
    ]
    x, y = Axis(0, width), Axis(height, 0)
    return Plot(marks, x, y, description, aspect=width / height, keep_aspect=True)
