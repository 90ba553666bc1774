"""The contract of a programming exercise: what the learner writes, and how it is checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from pyml.lab import Values, find_directory
from pyml.params import Param
from pyml.scene import Plot

EXERCISES_PACKAGE = "pyml.exercises"
HINT_COUNT = 3

Arguments = tuple[Any, ...]
Variables = Mapping[str, Any]
AnyFunction = Callable[..., Any]


@dataclass(frozen=True)
class Function:
    """The learner writes a function, whose results are compared with those of `solution.py`."""

    name: str
    examples: Sequence[Arguments]  # Small cases that can be recalculated by hand.
    make_case: Callable[[Random, int], Arguments]  # Gets a size, from 1 to 8.
    # Where several results are right. Gets arguments and result; returns None or a mistake's name.
    judge: Callable[[Arguments, Any], str | None] | None = None


@dataclass(frozen=True)
class Script:
    """The learner writes a program, whose global variables are checked step by step.

    A step returns None if it is correct, "" if it has not been started, or else a mistake's name.
    """

    steps: Mapping[str, Callable[[Variables], str | None]]


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str
    position: int  # In the order of difficulty.
    labs: Sequence[str]  # The labs that link to it.
    goal: Function | Script
    # Typical wrong solutions by name, each as a replacement (old, new) in `solution.py`.
    mistakes: Mapping[str, tuple[str, str]]
    # Gets the learner's or the solution's function (for a script: its variables), and the values.
    draw: Callable[[Any, Values], Plot]
    params: Sequence[Param] = ()  # The values that can be changed in and below the picture.

    @property
    def directory(self) -> Path:
        return find_directory(f"{EXERCISES_PACKAGE}.{self.id.replace('-', '_')}")

    def read_starter(self, language: str) -> str:
        return (self.directory / f"starter_{language}.py").read_text(encoding="utf-8")

    def read_solution(self) -> str:
        return (self.directory / "solution.py").read_text(encoding="utf-8")

    def make_wrong_solution(self, mistake: str) -> str:
        return self.read_solution().replace(*self.mistakes[mistake])
