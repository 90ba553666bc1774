"""Shows a run in Jupyter: as the lab itself with the `notebook` extra, and otherwise as text."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pyml.calls.report import format_run
from pyml.lab import Run

FRONT = Path(__file__).parent / "front"  # build/front.mjs bundles web/notebook/ into it.


def build_mimebundle(run: Run) -> dict[str, Any]:
    text = {"text/plain": format_run(run)}
    # A program lab consists of an editor, which the notebook already provides.
    if run.lab.program or not (find_spec("anywidget") and FRONT.exists()):
        return text
    from pyml.notebook.widget import LabWidget

    view, _ = LabWidget(run)._repr_mimebundle_() or ({}, {})
    return view | text
