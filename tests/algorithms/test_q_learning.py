from random import Random

import numpy as np
import pytest

from pyml.algorithms.grid_world import COIN, COLUMNS, FLOOR, GOAL, PIT, ROWS, WALL, World
from pyml.algorithms.q_learning import MAX_MOVE_COUNT, episode, greedy_route

CELL_COUNT = COLUMNS * ROWS


def make_cells(seed):
    kinds = [FLOOR, WALL, PIT, COIN, GOAL]
    return np.random.default_rng(seed).choice(kinds, CELL_COUNT, p=[0.7, 0.15, 0.05, 0.05, 0.05])


def run_value_iteration(cells, discount):
    """Return the optimal Q-values, from an independent, vectorised implementation of the rules."""
    grid = cells.reshape(ROWS, COLUMNS)

    def get_neighbours(layer, fill_value):
        padded = np.pad(layer, 1, constant_values=fill_value)
        return np.array([padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2]])

    next_kinds, values = get_neighbours(grid, WALL), np.zeros(grid.shape)
    for _ in range(400):
        q = -0.1 + discount * np.where(next_kinds == WALL, values, get_neighbours(values, 0))
        q = np.select([next_kinds == PIT, next_kinds == COIN, next_kinds == GOAL], [-10, 3, 10], q)
        values = q.max(axis=0)
    return q.reshape(4, CELL_COUNT).T


def make_q_table():
    return [[0.0] * 4 for _ in range(CELL_COUNT)]


@pytest.mark.parametrize(
    ("seed", "discount", "rate"), [(0, 0.9, 1), (1, 0.5, 0.5), (2, 0.95, 0.7), (3, 0, 0.5)]
)
def test_q_values_converge_to_value_iteration(seed, discount, rate):
    cells, q, rng = make_cells(seed), make_q_table(), Random(seed)
    floor = np.flatnonzero(cells == FLOOR)
    for cell in floor.tolist():
        world = World(cells.tolist(), cell % COLUMNS, cell // COLUMNS)
        for _ in range(150):
            list(episode(world, q, 1, discount, rate, rng))
    assert np.array(q)[floor] == pytest.approx(
        run_value_iteration(cells, discount)[floor], abs=0.01
    )


@pytest.mark.parametrize("seed", range(6))
def test_greedy_route_is_a_shortest_path(seed):
    cells = make_cells(seed)
    cells[cells == COIN] = FLOOR
    cells[[0, -1]] = FLOOR, GOAL
    world = World(cells.tolist(), 0, 0)
    q = run_value_iteration(cells, 0.9) * (cells == FLOOR)[:, None]
    route = greedy_route(world, q.tolist())
    move_count = len(route) - 1 if cells[route[-1]] == GOAL else None
    assert move_count == world.fewest_moves().get(GOAL)


@pytest.mark.parametrize("exploration", [0, 0.3, 1])
def test_policy_is_epsilon_greedy(exploration):
    world, q, rng = World([FLOOR] * CELL_COUNT, 3, 2), make_q_table(), Random(0)
    explored = []
    for _ in range(20):
        before = np.array(q)
        for move in episode(world, q, exploration, 0.9, 0.5, rng):
            assert move.explored or move.old == before[move.cell].max()
            before[move.cell, move.action] = move.new
            explored.append(move.explored)
        assert before.tolist() == q
    assert len(explored) == 20 * MAX_MOVE_COUNT
    assert np.mean(explored) == pytest.approx(exploration, abs=0.03)


def test_greedy_route_ends_at_terminal_cell_with_optimistic_values():
    world = World([FLOOR, GOAL] + [FLOOR] * (CELL_COUNT - 2), 0, 0)
    assert greedy_route(world, [[9.0, 10.0, 9.0, 9.0]] * CELL_COUNT) == [0, 1]
