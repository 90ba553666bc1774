import numpy as np

from pyml.checking.view import make_steps_block
from pyml.lab import Run
from pyml.scene import Axis, Column, Dots, Line, Panel, Plot, Row, Scene, Segments, Text
from pyml.scene.program import Console, Editor, Uploads


def view(run: Run) -> Scene:
    console = Console(run.model["console"].outputs)
    results = [_make_checks_panel(run), Panel(Text("console.title"), [console, Uploads("files")])]
    stage = Row([Panel(Text("program"), [Editor()], grow=1.3, first=True), Column(results)])
    return Scene(stage, [], code_error=run.model["code_error"])


def _make_checks_panel(run: Run) -> Panel | None:
    if (verdict := run.output["verdict"]) is None:
        return None
    return Panel(Text("steps"), [make_steps_block(verdict)], grow=0)


def cover() -> Plot:
    """Lines of code beside the figure that they draw."""
    starts = np.array([0, 1.1, 0, 1.1, 0, 0.9, 0.6, 2, 0.6, 0, 1.7])
    ends = np.array([0.7, 3, 0.7, 2.4, 0.5, 3.3, 1.6, 3.6, 2.6, 1.3, 2.8])
    rows = np.array([0, 0, 1, 1, 3, 3, 4, 4, 5, 7, 7])
    tones = ["accent", "muted"] * 3 + ["muted", "green", "muted", "accent", "green"]
    x = np.linspace(5, 9.8, 22)
    wave = 3.5 - 2.6 * np.sin(1.25 * (x - 5))
    marks = [
        Segments(starts, rows, ends, rows, tone=tones, width=11, opacity=0.75),
        Dots(x, wave + 0.7 * np.sin(40 * x), tone="blue"),
        Line(x, wave, width=3),
    ]
    return Plot(marks, Axis(-0.3, 10), Axis(7.7, -0.7), "")
