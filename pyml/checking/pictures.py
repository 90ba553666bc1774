"""Draws an exercise's picture with the learner's code, and with the model solution."""

import math
from typing import Any

from pyml.checking.program import call_function, load_solution, supervise_code
from pyml.checking.time_limit import EndlessLoop
from pyml.checking.values import list_leaves
from pyml.exercise import AnyFunction, Exercise, Function
from pyml.lab import Values
from pyml.scene import Plot

MAX_MAGNITUDE = 1e12


def draw_attempt(exercise: Exercise, subject: Any, values: Values) -> Plot | None:
    """Return None if the learner's code raises, or returns something that cannot be drawn."""
    try:
        with supervise_code():
            is_function = isinstance(exercise.goal, Function)
            return exercise.draw(_validate_results(subject) if is_function else subject, values)
    except Exception, EndlessLoop, SystemExit:
        return None


def draw_reference(exercise: Exercise, values: Values) -> Plot:
    return exercise.draw(load_solution(exercise), values)


def _validate_results(function: AnyFunction) -> AnyFunction:
    def call_validated(*arguments: Any) -> Any:
        result = call_function(function, arguments)
        for leaf in list_leaves(result):
            if not (isinstance(leaf, str) or math.fabs(leaf) < MAX_MAGNITUDE):
                raise ValueError(f"cannot draw {leaf}")
        return result

    return call_validated
