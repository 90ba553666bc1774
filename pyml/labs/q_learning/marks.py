"""Marks for the grid world and the Q-values. Cell centres are integers; y points down."""

from collections.abc import Sequence

import numpy as np

from pyml.algorithms.grid_world import (
    COIN,
    COLUMNS,
    DIRECTIONS,
    FLOOR,
    GOAL,
    PIT,
    TERMINAL_REWARDS,
    WALL,
)
from pyml.algorithms.q_learning import get_best_actions
from pyml.arrays import Floats, Ints
from pyml.scene import Dots, Labels, Line, Mark, Num, Rects, Segments

HALF_SIZE = 0.47  # Less than 0.5, to leave a gap between cells.
LEVEL_COUNT = 12
ACTION_VECTORS = np.array(DIRECTIONS)
_NORMALS = ACTION_VECTORS[:, ::-1]
# The vertices of each action's triangle, relative to the cell's centre.
TRIANGLES = HALF_SIZE * np.stack(
    [0 * ACTION_VECTORS, ACTION_VECTORS + _NORMALS, ACTION_VECTORS - _NORMALS], axis=1
)
TONES = {FLOOR: "well", WALL: "muted", PIT: "well", COIN: "well", GOAL: "accent"}


def get_centres(cells: Sequence[int]) -> Floats:
    rows, columns = np.divmod(np.array(cells, dtype=int), COLUMNS)
    return np.column_stack([columns, rows]).astype(float)


def draw_cells(centres: Floats, kinds: Ints) -> list[Mark]:
    tones = [TONES[kind] for kind in kinds.tolist()]
    low, high = (centres - HALF_SIZE).T, (centres + HALF_SIZE).T
    marks: list[Mark] = [Rects(*low, *high, tone=tones, corner=4)]
    for kind, tone, radius in [(PIT, "orange", 0.42), (COIN, "accent", 0.3)]:
        matches = centres[kinds == kind]
        marks.append(Rects(*(matches - radius).T, *(matches + radius).T, tone=tone, corner=999))
    for kind, reward in TERMINAL_REWARDS.items():
        x, y = centres[kinds == kind].T
        marks.append(Labels(x, y, [Num(reward, "+d")] * len(x), tone="paper", size=15, bold=True))
    return marks


def draw_q_values(centres: Floats, q: Floats) -> list[Mark]:
    """Return a triangle for each action: violet if its Q-value is positive, orange if negative."""
    # Rounding up keeps the smallest values visible.
    levels = np.sign(q) * np.ceil(
        LEVEL_COUNT * (np.abs(q) / TERMINAL_REWARDS[GOAL]).clip(max=1) ** 0.75
    )
    vertices = centres[:, None, None] + TRIANGLES
    marks: list[Mark] = []
    for level in sorted(set(levels[~np.isnan(levels)].tolist()) - {0}):
        # One polyline per level, which returns to its first vertex between triangles.
        triangles = vertices[levels == level]
        origins = triangles[:1, :1].repeat(len(triangles), axis=0)
        path = np.concatenate([triangles, triangles[:, :1], origins], axis=1)
        tone, fill = "accent" if level > 0 else "orange", 0.6 * abs(level) / LEVEL_COUNT
        marks.append(Line(*path.reshape(-1, 2).T, tone=tone, fill=fill, width=0))
    return marks


def draw_diagonals(centres: Floats) -> Segments:
    diagonals = HALF_SIZE * np.array([[[1, 1]], [[1, -1]]])
    tails, heads = (centres - diagonals).reshape(-1, 2), (centres + diagonals).reshape(-1, 2)
    return Segments(*tails.T, *heads.T, tone="paper", width=1)


def draw_policy(centres: Floats, q: Floats) -> Segments:
    """Return the greedy policy, in the cells that have a unique best action."""
    best_actions = [get_best_actions(values) for values in q.tolist()]
    cells = [cell for cell, actions in enumerate(best_actions) if len(actions) == 1]
    actions = [best_actions[cell][0] for cell in cells]
    offsets = 0.11 * ACTION_VECTORS[actions]
    tails, heads = centres[cells] - offsets, centres[cells] + offsets
    return Segments(*tails.T, *heads.T, tone="ink", width=2, arrow=True)


def draw_state_values(centres: Floats, q: Floats) -> Labels:
    """Return the maximum Q-value of each cell that has a nonzero one, below its arrow."""
    is_visited = q.any(axis=1)
    x, y = centres[is_visited].T
    # Adding 0 turns a rounded −0.0 into 0.0.
    texts = [Num(round(value, 1) + 0, ".1f") for value in q[is_visited].max(axis=1).tolist()]
    return Labels(x, y + HALF_SIZE, texts, dy=-7, size=13, bold=True, halo=True, front=True)


def outline_action(centre: Floats, action: int, link: str, dashed: bool = False) -> Line:
    vertices = centre + TRIANGLES[action, [0, 1, 2, 0]]
    return Line(*vertices.T, tone="ink", width=1.5 if dashed else 2.5, dashed=dashed, link=link)


def draw_path(path: Floats) -> list[Mark]:
    return [
        Line(*path.T, tone="ink", width=17, opacity=0.3),
        Line(*path.T, tone="paper", width=15, opacity=0.85),
    ]


def draw_agent(centre: Floats) -> list[Mark]:
    x, y = centre[0], centre[1] - 0.1  # Above the cell's value label.
    return [
        Dots(x, y, tone="paper", size=14, front=True),
        Dots(x, y, tone="ink", size=14, hollow=True, front=True),
        Labels([x] * 3, y, ["•", "•", "‿"], dx=[-5, 5, 0], dy=[-3, -3, -1], size=15, front=True),
    ]
