"""Describes a lab's controls and tasks to a front end."""

from typing import Any

from pyml.execution.serialization import to_jsonable
from pyml.lab import Lab, Prediction
from pyml.params import Param


def declaration(lab: Lab) -> dict[str, Any]:
    """Return the lab's values, tabs, presets and tasks, ready for JSON."""
    params = [param for param in lab.params if not param.internal]
    names = {param.name for param in params}
    return {
        "id": lab.id,
        "params": list(map(_declare_param, params)),
        "tabs": lab.tabs,
        "program": lab.program is not None,
        "algorithm": lab.algorithm and {"suggestion": lab.algorithm.suggestion},
        "presets": to_jsonable(lab.presets),
        "derived": [
            {"names": [name for name in group.names if name in names], "sources": group.sources}
            for group in lab.derived
        ],
        "tasks": [
            {"id": task.id, "options": task.options, "setup": task.setup}
            if isinstance(task, Prediction)
            else {"id": task.id, "needs": list(task.solution)}
            for task in lab.tasks
        ],
    }


def _declare_param(param: Param) -> dict[str, Any]:
    """`private` is left out: it is part of `exposure`, which alone says where a value may go."""
    fields: dict[str, Any] = to_jsonable(param)
    del fields["private"]
    return fields | {"exposure": param.effective_exposure}
