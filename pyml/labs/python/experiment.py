"""Runs a program as `python program.py` would, in a temporary directory that holds `files`."""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from pyml.checking.script_check import check_script
from pyml.execution.code_errors import explain_error
from pyml.execution.console import Console
from pyml.exercises.iris_workflow.steps import WORKFLOW

FILENAME = "program.py"


def train(program: str, files: Mapping[str, bytes]) -> dict[str, Any]:
    from pyml.labs.python.figures import capture_figures  # matplotlib is slow to import.

    console, code_error = Console(), None
    with TemporaryDirectory() as directory, chdir(directory):
        for name, contents in files.items():
            Path(name).write_bytes(contents)
        with (
            _replace_main_module() as variables,
            capture_figures(console.add_figure) as show_figures,
            console.redirect_streams(),
        ):
            variables["display"] = console.display
            try:
                console.display(_execute_program(program, variables))
                show_figures()
            except SystemExit as error:
                console.display(error.code or None)
            except Exception as error:
                if isinstance(error, MemoryError):
                    variables.clear()  # Free memory for `explain_error`.
                code_error = explain_error(error, {FILENAME: program})
        console.collect_files(Path(directory), inputs=files)
    return {"console": console, "code_error": code_error, "variables": variables}


def use(model: dict[str, Any], example: str) -> dict[str, Any]:
    is_exercise = example == "exercise"
    verdict = (
        check_script(WORKFLOW, model["variables"], model["code_error"]) if is_exercise else None
    )
    return {
        "printed": model["console"].printed,
        "error": model["code_error"] and model["code_error"].traceback,
        "checks": verdict.steps if verdict else {},
        "verdict": verdict,
    }


def _execute_program(program: str, variables: dict[str, Any]) -> Any:
    """Return the value of the last statement if it is an expression."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    tree = ast.parse(program, FILENAME)
    parts: list[tuple[Any, str]] = [(tree, "exec")]
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        parts.append((ast.Expression(last.value), "eval"))
        tree.body.pop()
    for code in [compile(part, FILENAME, mode, flags) for part, mode in parts]:
        value = eval(code, variables)
        if code.co_flags & inspect.CO_COROUTINE:
            from pyml.labs.python.event_loop import run_coroutine

            value = run_coroutine(value)
    return value


@contextmanager
def _replace_main_module() -> Iterator[dict[str, Any]]:
    """Install an empty `__main__`, and drop the cwd from `sys.path` so uploads are not imported."""
    main, path = sys.modules["__main__"], sys.path
    sys.modules["__main__"] = ModuleType("__main__")
    sys.path = [directory for directory in path if directory not in ("", ".")]
    try:
        yield vars(sys.modules["__main__"])
    finally:
        sys.modules["__main__"], sys.path = main, path
