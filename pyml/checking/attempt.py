"""Runs a learner's source once, and checks it."""

from dataclasses import dataclass
from typing import Any

from pyml.checking.function_check import check_function
from pyml.checking.program import FILE_NAME, find_function, supervise_code
from pyml.checking.script_check import check_script
from pyml.checking.time_limit import EndlessLoop
from pyml.checking.verdict import Verdict
from pyml.execution.code_errors import explain_error
from pyml.execution.console import Console
from pyml.exercise import Exercise, Script
from pyml.scene import Text


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict
    console: Console
    subject: Any  # What `Exercise.draw` gets: a function, variables, or None.


def check_solution(exercise: Exercise, source: str) -> Attempt:
    """Run `source` in this process, with all of its rights."""
    goal, console, code_error = exercise.goal, Console(), None
    variables: dict[str, Any] = {"__name__": "__main__", "display": console.display}
    try:
        with supervise_code(console):
            exec(compile(source, FILE_NAME, "exec"), variables)
    except SystemExit:
        pass
    except (Exception, EndlessLoop) as error:
        code_error = explain_error(error, {FILE_NAME: source})

    if isinstance(goal, Script):
        return Attempt(check_script(goal, variables, code_error), console, variables)
    if code_error:
        return Attempt(Verdict(False, [Text("exercise.error")], None, code_error), console, None)
    if (function := find_function(goal, variables)) is None:
        return Attempt(Verdict(False, [Text("exercise.missing", name=goal.name)]), console, None)
    verdict = check_function(exercise, goal, function, source, console)
    is_endless = verdict.code_error and verdict.code_error.hint.key == "advice.endless"
    return Attempt(verdict, console, None if is_endless else function)
