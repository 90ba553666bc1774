"""Checks a program step by step, by its global variables."""

import warnings

from pyml.checking.verdict import Verdict
from pyml.execution.code_errors import CodeError
from pyml.exercise import Script, Variables
from pyml.scene import Text


def check_script(goal: Script, variables: Variables, code_error: CodeError | None) -> Verdict:
    """Return the verdict, with advice for the first step that has not passed."""
    steps = dict.fromkeys(goal.steps, False)
    error_messages = [Text("exercise.error")] if code_error else []
    for name, check_step in goal.steps.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                mistake = check_step(variables)
        except Exception:  # Any variable may be missing or have any type.
            mistake = ""
        if mistake is not None:
            cause = [Text(f"mistake.{mistake}")] if mistake else error_messages
            return Verdict(
                False, [*cause, Text(f"how.{name}")], mistake or None, code_error, steps=steps
            )
        steps[name] = True
    return Verdict(
        not code_error, error_messages or [Text("how.done")], None, code_error, steps=steps
    )
