"""Builds the responses to the page's requests, before they are encoded."""

from typing import Any

from pyml.execution.cache import is_equal
from pyml.lab import Download, Handover, Prediction, Run, Task, Values
from pyml.runner import Runner, get_runner

SLICE_SECONDS = 0.03  # The training time for one response.


def compute_response(
    lab_id: str,
    values: Values,
    action: str | None = None,
    seconds: float = SLICE_SECONDS,
    is_interactive: bool = False,
) -> dict[str, Any]:
    """Return the response of the unedited lab, after training for at most about `seconds`."""
    runner = get_runner(lab_id)
    if action:
        return run_action(runner, values, action)
    return build_response(runner.run(values, seconds, is_interactive, lazy=True))


def run_action(runner: Runner, values: Values, action: str, language: str = "en") -> dict[str, Any]:
    """Return the effect of the entry `action` of `Lab.actions`."""
    effect = runner.lab.actions[action](runner.run(values, lazy=True))
    if isinstance(effect, Download):
        return build_download(effect, language)
    if isinstance(effect, Handover):
        return {"changes": {}, "handover": effect}
    return {"changes": effect}


def build_response(run: Run) -> dict[str, Any]:
    """Return the scene, the derived values, the players' positions and the tasks' results."""
    derived = [run.lab.get_param(name) for group in run.lab.derived for name in group.names]
    return {
        "scene": run.lab.view(run),
        "finished": run.finished,
        "derived": {
            param.name: param.for_page(run[param.name])
            for param in derived
            if run.given.get(param.name) is None and not param.internal
        },
        "steps": {
            name: {"shown": len(states) - 1, "last": run.last_steps.get(name)}
            for name, states in run.history.items()
        },
        "tasks": {task.id: _evaluate_task(task, run) for task in run.lab.tasks if run.finished},
    }


def build_download(file: Download, language: str) -> dict[str, Any]:
    return {"changes": {}, "download": {"name": file.name, "contents": file.contents(language)}}


def _evaluate_task(task: Task | Prediction, run: Run) -> bool | str | None:
    """Return whether a task is solved, or a prediction's right option once it is set up."""
    if isinstance(task, Task):
        return bool(task.solved(run))
    current = {param.name: run.given.get(param.name, param.default) for param in run.lab.params}
    is_set_up = all(is_equal(current[name], value) for name, value in task.setup.items())
    return task.answer(run) if is_set_up else None
