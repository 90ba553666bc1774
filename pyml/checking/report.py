"""Checks a solution from standard input, and prints the report as JSON, for `pyml check`."""

import json
import re
import sys
from collections.abc import Mapping
from typing import Any

from pyml import texts
from pyml.checking.attempt import check_solution
from pyml.checking.registry import find_exercise
from pyml.exercise import Exercise
from pyml.scene import Text


def build_report(exercise: Exercise, source: str, language: str) -> dict[str, Any]:
    attempt = check_solution(exercise, source)
    verdict, code_error = attempt.verdict, attempt.verdict.code_error
    templates = texts.read_shared_texts(language) | texts.read_texts(exercise.directory, language)
    error = code_error and {
        "line": code_error.line,
        "traceback": code_error.traceback,
        "advice": _format_text(code_error.hint, templates),
    }
    return {
        "exercise": exercise.id,
        "is_correct": verdict.is_correct,
        "message": " ".join(_format_text(message, templates) for message in verdict.messages),
        "mistake": verdict.mistake,
        "call": verdict.call,
        "expected": verdict.expected,
        "actual": verdict.actual,
        "steps": verdict.steps,
        "error": error,
        "printed": attempt.console.printed,
    }


def _format_text(text: Text, templates: Mapping[str, str]) -> str:
    """Fill the placeholders. Other braces, as in a dict that the text quotes, stay."""
    template = templates[text.key].replace("**", "")
    return re.sub(r"\{(\w+)\}", lambda match: str((text.args or {})[match[1]]), template)


if __name__ == "__main__":
    exercise_id, language = sys.argv[1:]
    source = sys.stdin.buffer.read().decode()
    print(f"\n{json.dumps(build_report(find_exercise(exercise_id), source, language))}")
