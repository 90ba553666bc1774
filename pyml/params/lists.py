"""Array values that are edited in a plot: points, grid cells and pen strokes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.errors import InputError
from pyml.params.base import Exposure, Param

MAX_MAGNITUDE = 1e100  # Beyond this, squares overflow.


@dataclass(frozen=True, kw_only=True)
class Numbers(Param):
    """A list of numbers or, with `width`, of rows of numbers. Labs get an array."""

    limit: int
    least: int = 0
    width: int | None = None
    low: float = -MAX_MAGNITUDE
    high: float = MAX_MAGNITUDE
    whole: bool = False
    as_many_as: str | None = None  # The name of a value that must have the same length.
    exposure: Exposure = "link"

    def clean(self, value: Any) -> NDArray[Any]:
        self.check_length(value, self.least, self.limit)
        shape = (len(value), self.width) if self.width else (len(value),)
        try:
            array = np.asarray(value)
        except ValueError:
            array = np.empty(0)
        if array.shape != shape or array.dtype.kind not in "biuf" or not self._is_valid(array):
            array = np.reshape(self._clean_entries(value), shape)  # Slow, but reports the entry.
        return array.astype(int if self.whole else float)

    def check_against(self, values: Mapping[str, Any]) -> None:
        if self.as_many_as is None:
            return
        lists = values[self.name], values[self.as_many_as]
        count, expected = (0 if entries is None else len(entries) for entries in lists)
        if count != expected:
            raise InputError(
                "unequal_lengths", name=self.name, got=count, other=self.as_many_as, wanted=expected
            )

    def parse(self, text: str) -> Any:
        return super().parse(text if text.lstrip().startswith("[") else f"[{text}]")

    def extremes(self) -> list[Any]:
        cases = [(self.low, self.least), (self.high, max(self.least, min(self.limit, 3)))]
        return [[[bound] * self.width if self.width else bound] * count for bound, count in cases]

    def _is_valid(self, array: NDArray[Any]) -> bool:
        numbers = array.astype(float)
        is_in_range = ((numbers >= self.low) & (numbers <= self.high)).all()
        return bool(is_in_range and not (self.whole and (numbers % 1).any()))

    def _clean_entries(self, value: Any) -> list[float]:
        if self.width:
            for row in value:
                self.check_length(row, self.width, self.width)
        entries = [entry for row in value for entry in row] if self.width else value
        return [self.clean_number(entry, self.low, self.high, self.whole) for entry in entries]


@dataclass(frozen=True, kw_only=True)
class Points(Param):
    """Rows of x, y, class (0 to 3) and, optionally, held out (1 for validation points)."""

    limit: int = 1000
    reach: float = 5  # The maximum absolute value of x and y.
    class_limit: int = 4  # The maximum class count; 0 if the lab ignores classes.
    exposure: Exposure = "link"

    def clean(self, value: Any) -> NDArray[Any]:
        self.check_length(value, 0, self.limit)
        first_row = next(iter(value), [0] * 4)
        self.check_length(first_row, 3, 4)
        rows = Numbers(self.name, limit=self.limit, width=len(first_row)).clean(value)
        points = np.zeros((len(rows), 4))
        points[:, : rows.shape[1]] = rows
        low, high = (-self.reach, -self.reach, 0, 0), (self.reach, self.reach, 3, 1)
        is_invalid = (points < low) | (points > high)
        is_invalid[:, 2:] |= points[:, 2:] % 1 != 0
        for row, column in zip(*is_invalid.nonzero(), strict=True):
            self.clean_number(points[row, column], low[column], high[column], integer=column > 1)
        return points

    def extremes(self) -> list[Any]:
        bound = self.reach
        i = np.arange(self.limit)
        columns = [bound * np.sin(i), bound * np.cos(1.7 * i), i % 4, i % 5 == 0]
        return [
            [],
            [[0, 0, 1, 0]],
            [[1, 1, 0, 1], [2, 2, 1, 1]],  # Nothing to train on.
            [[-bound, bound, 2, 0], [bound, -bound, 2, 0], [0, 1, 2, 1]],  # One class.
            [[1, 1, 0, 0], [1, 1, 0, 0], [1, 1, 3, 0], [1, 1, 1, 1]],  # Identical coordinates.
            [[0, -1, 0, 0], [0, 1, 1, 0]],
            np.column_stack(columns).round(2).tolist(),
        ]


@dataclass(frozen=True, kw_only=True)
class Strokes(Param):
    """A drawing: a list of strokes, each a list of [x, y]."""

    limit: int = 20_000  # The total point count.
    exposure: Exposure = "link"

    def clean(self, value: Any) -> list[NDArray[Any]]:
        self.check_length(value, 0, self.limit)
        strokes, count = [], 0
        for stroke in value:
            strokes.append(Numbers(self.name, limit=self.limit, width=2).clean(stroke))
            count += len(stroke)
            if count > self.limit:
                raise self.make_error("too_many", count, limit=self.limit)
        return [stroke for stroke in strokes if len(stroke)]

    def extremes(self) -> list[Any]:
        return [[], [[[0.5, 0.5]]], [[[0, 0], [0, 0]]], [[[-MAX_MAGNITUDE, 0], [MAX_MAGNITUDE, 0]]]]
