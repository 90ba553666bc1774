"""Executes a learner's program or a model solution, and calls the functions that it defines."""

import inspect
import pickle
from collections.abc import Generator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pyml.checking.time_limit import limit_time
from pyml.checking.values import to_builtin
from pyml.execution.console import Console
from pyml.exercise import AnyFunction, Arguments, Exercise, Function, Variables

FILE_NAME = "solution.py"  # The name of the learner's source in tracebacks.


@contextmanager
def supervise_code(console: Console | None = None) -> Generator[None]:
    """Stop the learner's endless loops, and send what they print to `console`, or nowhere."""
    with (console or Console(is_streamed=False)).redirect_streams(), limit_time(FILE_NAME):
        yield


def execute_trusted(source: str) -> Variables:
    """Return the global variables of a model solution or of a variant of it."""
    variables: dict[str, Any] = {"__name__": "solution"}
    with Console(is_streamed=False).redirect_streams():
        exec(compile(source, "<model solution>", "exec"), variables)
    return variables


@cache
def load_solution(exercise: Exercise) -> Any:
    """Return the model solution's function or, for a script, its variables."""
    variables = execute_trusted(exercise.read_solution())
    return variables[exercise.goal.name] if isinstance(exercise.goal, Function) else variables


def find_function(goal: Function, variables: Variables) -> AnyFunction | None:
    """Return the function named as `goal` says, else the last one that takes its arguments."""
    if callable(named := variables.get(goal.name)):
        return named  # type: ignore[no-any-return]
    for value in reversed(list(variables.values())):
        if inspect.isfunction(value) and value.__code__.co_filename == FILE_NAME:
            try:
                inspect.signature(value).bind(*goal.examples[0])
            except TypeError:
                continue
            return value
    return None


def call_function(function: AnyFunction, arguments: Arguments) -> Any:
    """Return the result as built-in types. `function` gets copies, which it may change."""
    return to_builtin(function(*pickle.loads(pickle.dumps(arguments))))
