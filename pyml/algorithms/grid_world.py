"""A grid world for reinforcement learning. Cells are indexed row by row."""

from collections.abc import Sequence

COLUMNS, ROWS = 7, 5
FLOOR, WALL, PIT, COIN, GOAL = range(5)
TERMINAL_REWARDS = {
    PIT: -10.0,
    COIN: 3.0,
    GOAL: 10.0,
}  # The rewards of the terminal cells.
STEP_REWARD = -0.1  # For any other move.
DIRECTIONS = [
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, 0),
]  # The actions: up, right, down, left.


class World:
    def __init__(self, cells: Sequence[int], column: int, row: int) -> None:
        self.start = row * COLUMNS + column
        self.cells = list(cells)
        self.cells[self.start] = FLOOR
        # outcomes[cell][action] is (next cell, reward, whether the episode ends).
        self.outcomes = [
            [self._compute_outcome(cell, dx, dy) for dx, dy in DIRECTIONS]
            for cell in range(len(cells))
        ]

    def _compute_outcome(
        self, cell: int, dx: int, dy: int
    ) -> tuple[int, float, bool]:
        row, column = cell // COLUMNS + dy, cell % COLUMNS + dx
        next_cell = row * COLUMNS + column
        if (
            not (0 <= row < ROWS and 0 <= column < COLUMNS)
            or self.cells[next_cell] == WALL
        ):
            return cell, STEP_REWARD, False
        kind = self.cells[next_cell]
        return (
            next_cell,
            TERMINAL_REWARDS.get(kind, STEP_REWARD),
            kind in TERMINAL_REWARDS,
        )

    def fewest_moves(self) -> dict[int, int]:
        """Return the shortest distance to each reachable terminal kind. The agent never uses it."""
        distances, queue = {self.start: 0}, [self.start]
        move_counts: dict[int, int] = {}
        for cell in queue:
            for next_cell, _, is_terminal in self.outcomes[cell]:
                if is_terminal:
                    move_counts.setdefault(
                        self.cells[next_cell], distances[cell] + 1
                    )
                elif next_cell not in distances:
                    distances[next_cell] = distances[cell] + 1
                    queue.append(next_cell)
        return move_counts
