"""The moves tab: one move, and the calculation of its Q-value update."""

import math

import numpy as np

from pyml.algorithms.grid_world import TERMINAL_REWARDS
from pyml.algorithms.q_learning import MAX_MOVE_COUNT, Move, get_best_actions
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.q_learning.marks import (
    ACTION_VECTORS,
    draw_cells,
    draw_diagonals,
    draw_q_values,
    outline_action,
)
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Controls,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Segments,
    Text,
    Words,
    Working,
)

ACTIONS = ("up", "right", "down", "left")
CELL_TYPES = ("floor", "wall", "pit", "coin", "goal")
CENTRES = np.array([[0, 0], [1.4, 0]])


def make_update_panel(run: Run) -> Panel:
    agent = run.output["agent"]
    finished_count, max_count = agent.episodes, run.experiment.EPISODES
    next_episode = {"episode": min(finished_count + 1, max_count), "move": 0}
    buttons = [
        Button(Text("first_episode"), sets={"episode": 0, "move": 0}),
        Button(Text("next_episode"), sets=next_episode, disabled=finished_count >= max_count),
    ]
    blocks: list[Block] = [Controls(["move"]), Buttons(buttons, columns=2)]
    if agent.moves:
        move = agent.moves[-1]
        old_q = run.history["move"][-2].q
        q = np.array([old_q[move.cell], old_q[move.next_cell]])
        best_value = _get_best_next_value(run, move, old_q[move.next_cell])
        blocks += [
            Note(_describe_move(run, move, old_q[move.cell]), lines=3),
            _make_transition_plot(run, move, q, outline_best=best_value is not None),
            Working(_format_update(run, move, best_value)),
        ]
    else:
        blocks.append(Note(Text("move.none" if finished_count else "move.ignorant"), "empty"))
    return Panel(Text("move.title", episode=finished_count + 1), blocks, first=True)


def _get_best_next_value(run: Run, move: Move, next_values: list[float]) -> float | None:
    """Return the next cell's highest Q-value, or None if an edited target is not based on it."""
    is_terminal = run.models["world"].cells[move.next_cell] in TERMINAL_REWARDS
    value = 0.0 if is_terminal else max(next_values)
    return value if _is_close(move.target, move.reward + run["discount"] * value) else None


def _is_close(actual: float, expected: float) -> bool:
    return math.isclose(actual, expected, abs_tol=1e-9)


def _describe_move(run: Run, move: Move, values: list[float]) -> Words:
    if move.explored:
        reason = "explored"
    elif values[move.action] == max(values):
        reason = "tied" if len(get_best_actions(values)) > 1 else "best"
    else:
        reason = "other"
    outcome = CELL_TYPES[run.models["world"].cells[move.next_cell]]
    if outcome == "floor" and len(run.output["agent"].moves) == MAX_MOVE_COUNT:
        outcome = "limit"
    elif move.next_cell == move.cell:
        outcome = "wall"
    action = Text(f"action.{ACTIONS[move.action]}")
    return [Text(f"why.{reason}", action=action), " ", Text(f"then.{outcome}", reward=move.reward)]


def _make_transition_plot(run: Run, move: Move, q: Floats, outline_best: bool) -> Plot:
    """Plot the move's cell and next cell. `q` has shape (2, 4), and precedes the update."""
    kinds = np.array([run.models["world"].cells[cell] for cell in (move.cell, move.next_cell)])
    is_terminal = kinds[1] in TERMINAL_REWARDS
    visible = slice(1 if is_terminal else 2)
    positions = (CENTRES[visible, None] + ACTION_VECTORS * [0.27, 0.32]).reshape(-1, 2)
    labels = [Num(value, ".2f") for value in q[visible].ravel().tolist()]
    marks: list[Mark] = [
        *draw_cells(CENTRES, kinds),
        *draw_q_values(CENTRES, q),
        draw_diagonals(CENTRES[visible]),
        outline_action(CENTRES[0], move.action, "old"),
        Labels(positions[:, 0], positions[:, 1], labels, size=13),
        Labels(CENTRES[:, 0], -0.5, [Text("move.from"), Text("move.to")], dy=-7, tone="muted"),
        Segments(0.54, 0, 0.86, 0, tone="ink", width=2, arrow=True, link="reward"),
        Labels(0.7, 0, [Num(move.reward, "+.3g")], dy=-16, size=13, bold=True, link="reward"),
    ]
    if outline_best and not is_terminal:
        marks.append(outline_action(CENTRES[1], q[1].argmax(), "outlook", dashed=True))
    x, y = Axis(-0.5, 1.9), Axis(0.5, -0.5)
    return Plot(marks, x, y, Text("move.close_up"), aspect=2.4, keep_aspect=True, pad=(16, 0, 0, 0))


def _format_term(value: float, link: str) -> Cell:
    number = Num(value, ".2f")
    return Cell(["(", number, ")"] if round(value, 2) < 0 else number, link=link)


def _format_update(run: Run, move: Move, best_value: float | None) -> list[Words]:
    """Return each formula with its values, or only its result if an edit replaced the formula."""
    reward, old = Cell(Num(move.reward, ".3g"), link="reward"), _format_term(move.old, "old")
    rate, discount, target = run["learning_rate"], run["discount"], move.target
    lines: list[Words] = []
    if best_value is None:
        lines.append(Text("update.edited_target_rule"))
        lines.append(Text("update.edited_target", reward=reward, target=target))
    else:
        best = _format_term(best_value, "outlook")
        lines.append(Text("update.target_rule"))
        lines.append(
            Text("update.target", reward=reward, discount=discount, best=best, target=target)
        )
    if _is_close(move.new, move.old + rate * (target - move.old)):
        lines.append(Text("update.new_rule"))
        lines.append(Text("update.new", old=old, rate=rate, target=target, new=move.new))
    else:
        lines.append(Text("update.edited_new_rule"))
        lines.append(Text("update.edited_new", old=old, new=move.new))
    return lines
