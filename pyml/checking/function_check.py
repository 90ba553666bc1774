"""Checks a function by its results on worked and seeded random cases."""

import math
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from pyml.checking.program import (
    FILE_NAME,
    call_function,
    execute_trusted,
    load_solution,
    supervise_code,
)
from pyml.checking.time_limit import EndlessLoop
from pyml.checking.values import format_value, is_close, list_leaves
from pyml.checking.verdict import Verdict
from pyml.execution.code_errors import explain_error
from pyml.execution.console import Console
from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.scene import Text

SIZES = range(1, 9)
CASES_PER_SIZE = 8
ROUNDING_TOLERANCE = 0.0051  # Rounded to two decimals or more.

Case = tuple[Arguments, Any]  # The arguments and the expected result.


def check_function(
    exercise: Exercise, goal: Function, function: AnyFunction, source: str, console: Console
) -> Verdict:
    """Return the verdict on `function`. What its smallest failing call prints goes to `console`."""
    outcomes: list[tuple[Case, Any]] = []
    for case in make_cases(exercise):
        outcomes.append((case, outcome := _try_call(function, case[0])))
        if isinstance(outcome, EndlessLoop | MemoryError):
            break
    failures = [pair for pair in outcomes if _judge_outcome(goal, *pair) is not None]
    if not failures:
        return Verdict(True, [Text("exercise.correct", count=len(outcomes))])

    (arguments, expected), actual = failures[0]
    call = f"{goal.name}({', '.join(map(format_value, arguments))})"
    mistake = _judge_outcome(goal, *failures[0]) or _find_known_mistake(exercise, goal, outcomes)
    messages = [Text(f"mistake.{mistake}")] if mistake else []
    verdict = Verdict(False, messages, mistake, call=call, expected=format_value(expected))
    if not isinstance(actual, EndlessLoop | MemoryError):
        _try_call(function, arguments, console)
    if isinstance(actual, BaseException):
        code_error = explain_error(actual, {FILE_NAME: source})
        return replace(
            verdict, messages=messages or [Text("exercise.raised")], code_error=code_error
        )
    messages = messages or [_describe_failures(failures, len(outcomes))]
    return replace(verdict, messages=messages, actual=format_value(actual))


@cache
def make_cases(exercise: Exercise) -> list[Case]:
    """Return the worked examples, then the random cases from the smallest to the largest."""
    goal, rng = exercise.goal, Random(exercise.id)
    assert isinstance(goal, Function)
    random_cases = [goal.make_case(rng, size) for size in SIZES for _ in range(CASES_PER_SIZE)]
    all_arguments = [*goal.examples, *sorted(random_cases, key=_measure_arguments)]
    solution = load_solution(exercise)
    return [(arguments, call_function(solution, arguments)) for arguments in all_arguments]


def _measure_arguments(arguments: Arguments) -> tuple[int, int]:
    return len(list_leaves(arguments)), len(repr(arguments))


def _try_call(function: AnyFunction, arguments: Arguments, console: Console | None = None) -> Any:
    """Return the result, or the exception."""
    try:
        with supervise_code(console):
            return call_function(function, arguments)
    except (Exception, EndlessLoop, SystemExit) as error:
        return error


def _judge_outcome(goal: Function, case: Case, actual: Any) -> str | None:
    """Return None if `actual` is right, and else the name of the mistake, or "" if it has none."""
    arguments, expected = case
    if isinstance(actual, BaseException):
        return ""
    if goal.judge is None:
        return None if is_close(expected, actual) else ""
    try:
        return goal.judge(arguments, actual)
    except TypeError, ValueError, LookupError:  # The result has another form than expected.
        return ""


def _find_known_mistake(
    exercise: Exercise, goal: Function, outcomes: list[tuple[Case, Any]]
) -> str | None:
    """Return the mistake whose wrong solution behaves like the learner's on every case."""
    if all(isinstance(actual, BaseException) for _, actual in outcomes):
        return None
    for name in exercise.mistakes:
        function = execute_trusted(exercise.make_wrong_solution(name))[goal.name]
        if all(_is_same_outcome(_try_call(function, case[0]), actual) for case, actual in outcomes):
            return name
    return None


def _is_same_outcome(first: Any, second: Any) -> bool:
    """Where plain Python raises for a division by zero or log(0), NumPy gives NaN or infinity."""
    if _is_invalid(first) or _is_invalid(second):
        return _is_invalid(first) and _is_invalid(second)
    return is_close(first, second)


def _is_invalid(outcome: Any) -> bool:
    numbers = [leaf for leaf in list_leaves(outcome) if isinstance(leaf, float)]
    return isinstance(outcome, BaseException) or not all(map(math.isfinite, numbers))


def _describe_failures(failures: list[tuple[Case, Any]], case_count: int) -> Text:
    """Return a message for the mistakes that can occur in any exercise."""
    if len(failures) == case_count and all(actual is None for _, actual in failures):
        return Text("exercise.no_return")
    if all(is_close(case[1], actual, ROUNDING_TOLERANCE) for case, actual in failures):
        return Text("exercise.rounded")
    return Text("exercise.wrong", passed=case_count - len(failures), count=case_count)
