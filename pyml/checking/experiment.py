"""The experiment of every exercise's lab."""

from typing import Any

from pyml.checking.attempt import Attempt, check_solution
from pyml.checking.registry import find_exercise


def train(exercise: str, program: str) -> Attempt:
    return check_solution(find_exercise(exercise), program)


def use(model: Attempt) -> dict[str, Any]:
    return {"is_correct": model.verdict.is_correct, "mistake": model.verdict.mistake}
