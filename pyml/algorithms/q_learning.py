"""Q-learning: take an action, get a reward, update the action's value."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

ACTIONS = [0, 1, 2, 3]  # Up, right, down, left.
MAX_MOVE_COUNT = 100

QTable = list[list[float]]  # q[cell][action] estimates all future reward.


def compute_target(reward: float, next_q: list[float], gamma: float) -> float:
    """Return the reward plus the discounted value of the next cell."""
    return reward + gamma * max(next_q)  # ✎


def get_best_actions(values: list[float]) -> list[int]:
    """Return the actions whose value no other action exceeds."""
    highest = max(values)
    return [action for action in ACTIONS if not values[action] < highest]


class Move(NamedTuple):
    cell: int
    action: int
    explored: bool
    reward: float
    next_cell: int
    target: float
    old: float
    new: float


def episode(
    world: Any,
    q: QTable,
    exploration: float,
    discount: float,
    learning_rate: float,
    rng: Random,
) -> Iterator[Move]:
    """Play from the start, and update one value of q after each move."""
    cell = world.start
    for _ in range(MAX_MOVE_COUNT):
        explored = rng.random() < exploration
        action = rng.choice(ACTIONS if explored else get_best_actions(q[cell]))
        next_cell, reward, is_terminal = world.outcomes[cell][action]

        next_q = [0.0] * 4 if is_terminal else q[next_cell]
        target = compute_target(reward, next_q, discount)
        old = q[cell][action]
        new = old + learning_rate * (target - old)
        q[cell][action] = new

        yield Move(cell, action, explored, reward, next_cell, target, old, new)
        if is_terminal:
            break
        cell = next_cell


def greedy_route(world: Any, q: QTable) -> list[int]:
    """Follow the best actions to a terminal, untried or repeated cell."""
    cell, is_terminal, route = world.start, False, [world.start]
    while not is_terminal and any(q[cell]) and route.count(cell) == 1:
        action = get_best_actions(q[cell])[0]
        cell, _, is_terminal = world.outcomes[cell][action]
        route.append(cell)
    return route
