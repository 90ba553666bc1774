"""Q-learning: an agent learns a policy for a grid world from rewards alone."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from pyml.algorithms.grid_world import COLUMNS, ROWS, World
from pyml.algorithms.q_learning import Move, QTable, episode, greedy_route
from pyml.arrays import Ints

EPISODES = 150


class Agent(NamedTuple):
    q: QTable
    episodes: int  # The number of finished episodes.
    moves: list[Move]  # The moves of the latest episode.
    reward: float  # The total reward of `moves`.


def copy_table(q: QTable) -> QTable:
    return list(map(list, q))


def make_rng(seed: int, episode_index: int) -> Random:
    """Return a generator for one episode, so that the episode can be replayed move by move."""
    return Random(seed * 1000 + episode_index)


def train_world(cells: Ints, start: Ints) -> World:
    column, row = start.tolist()
    return World(cells.tolist(), column, min(row, ROWS - 1))


def train(
    world: World, exploration: float, discount: float, learning_rate: float, seed: int
) -> Iterator[Agent]:
    """Yield the agent before training, with all Q-values at 0, and after each episode."""
    q = [[0.0] * 4 for _ in range(COLUMNS * ROWS)]
    yield Agent(copy_table(q), 0, [], 0)
    for index in range(EPISODES):
        rng = make_rng(seed, index)
        moves = list(episode(world, q, exploration, discount, learning_rate, rng))
        yield Agent(copy_table(q), index + 1, moves, sum(move.reward for move in moves))


def train_walker(
    model: Agent, world: World, exploration: float, discount: float, learning_rate: float, seed: int
) -> Iterator[Agent]:
    """Yield the agent before the next episode, and after each of its moves."""
    q, index = copy_table(model.q), model.episodes
    moves: list[Move] = []
    yield Agent(model.q, index, moves, 0)
    for move in episode(world, q, exploration, discount, learning_rate, make_rng(seed, index)):
        moves = [*moves, move]
        yield Agent(copy_table(q), index, moves, sum(move.reward for move in moves))


def use(mode: str, world: World, model: Agent, walker: Agent) -> dict[str, Any]:
    agent = walker if mode == "moves" else model
    return {
        "agent": agent,
        "episodes": agent.episodes,
        "reward": agent.reward,
        "route": greedy_route(world, agent.q),
        "start_values": agent.q[world.start],
    }
