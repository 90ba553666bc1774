"""Example worlds: . is floor, # a wall, O a pit, c a coin, G a goal and S the start."""

from typing import Any

from pyml.algorithms.grid_world import COLUMNS

MAPS = {
    "garden": [
        "....#.G",
        ".#.....",
        ".#.O.#.",
        ".....O.",
        "S..#...",
    ],
    "cliff": [
        ".......",
        ".......",
        ".......",
        ".......",
        "SOOOOOG",
    ],
    "maze": [
        "S.#...G",
        ".##.##.",
        "....#..",
        ".#O##.#",
        ".......",
    ],
    "temptation": [
        "#######",
        "#.....#",
        "c.S...G",
        "#.....#",
        "#######",
    ],
    "empty": [
        "......G",
        ".......",
        ".......",
        ".......",
        "S......",
    ],
}  # fmt: skip


def _parse_map(rows: list[str]) -> dict[str, Any]:
    symbols = "".join(rows)
    row, column = divmod(symbols.index("S"), COLUMNS)
    cells = [".#OcG".index(symbol) for symbol in symbols.replace("S", ".")]
    return {"cells": cells, "start": [column, row]}


WORLDS = {name: _parse_map(rows) for name, rows in MAPS.items()}
