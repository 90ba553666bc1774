import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from pyml import texts
from pyml.checking.registry import find_exercise
from pyml.errors import InputError
from pyml.exercise import Exercise, Script
from pyml.registry import list_user_directories

HELP = "check your own solution of an exercise; this runs the file"
MAX_FILE_BYTES = 1_000_000
# The checker itself stops loops. These also end a single endless call, such as `10**10**10`.
FUNCTION_TIMEOUT_SECONDS, SCRIPT_TIMEOUT_SECONDS = 20, 120
REPORT_FIELDS = ("mistake", "call", "expected", "actual", "steps", "error", "printed")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exercise", metavar="EXERCISE")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true")


def main(arguments: argparse.Namespace) -> int:
    exercise = find_exercise(arguments.exercise)
    report = _check_in_subprocess(exercise, _read_source(arguments.file), arguments.lang)
    print(
        json.dumps(report, indent=2) if arguments.json else _format_report(report, arguments.lang)
    )
    return 0 if report["is_correct"] else 1


def _read_source(file: Path) -> str:
    from charset_normalizer import from_bytes

    if not file.is_file():
        raise InputError("no_program_file", name=str(file))
    if file.stat().st_size > MAX_FILE_BYTES:
        raise InputError("program_too_large", name=str(file), limit=MAX_FILE_BYTES // 10**6)
    if (text := from_bytes(file.read_bytes()).best()) is None or file.suffix == ".ipynb":
        raise InputError("not_a_program", name=str(file))
    return str(text)


def _check_in_subprocess(exercise: Exercise, source: str, language: str) -> dict[str, Any]:
    """A process of its own can be ended, and its exit status is not the verdict."""
    command = [sys.executable, "-P", "-m", "pyml.checking.report", exercise.id, language]
    environment = os.environ | {"PYML_LAB_PATH": os.pathsep.join(list_user_directories())}
    is_script = isinstance(exercise.goal, Script)
    timeout = SCRIPT_TIMEOUT_SECONDS if is_script else FUNCTION_TIMEOUT_SECONDS
    try:
        process = subprocess.run(
            command, input=source.encode(), stdout=subprocess.PIPE, env=environment, timeout=timeout
        )
        report: dict[str, Any] = json.loads(process.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        key = "advice.endless"
    except IndexError, ValueError:
        key = "exercise.crashed"
    else:
        return report
    message = texts.read_shared_texts(language)[key]
    report = {"exercise": exercise.id, "is_correct": False, "message": message}
    return report | dict.fromkeys(REPORT_FIELDS)


def _format_report(report: dict[str, Any], language: str) -> str:
    labels = texts.read_shared_texts(language)
    lines = [(report["printed"] or "").rstrip(), report["message"]]
    names = [name for name in ("call", "expected", "actual") if report[name] is not None]
    lines += [f"{labels[f'exercise.{name}']}: {report[name]}" for name in names]
    if error := report["error"]:
        lines += [error["traceback"], error["advice"]]
    return "\n".join(filter(None, lines))
