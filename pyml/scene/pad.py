"""The drawing pad for digits, and its value declarations."""

from pyml.params import Integer, Strokes
from pyml.scene.blocks import Button, Buttons, Panel
from pyml.scene.inputs import Pen
from pyml.scene.plot import Axis, Plot
from pyml.scene.text import Text

MAX_EXAMPLE_INDEX = 1_000_000
DRAWING_PARAMS = [Strokes("strokes"), Integer("example", 0, low=0, high=MAX_EXAMPLE_INDEX)]


def make_pad_panel(example: int, grow: float | None = None) -> Panel:
    title, pen = Text("pad.title"), [Pen("strokes")]
    pad = Plot([], Axis(0, 1), Axis(1, 0), title, inputs=pen, aspect=1, keep_aspect=True)
    clear = Button(Text("pad.clear"), sets={"strokes": []}, primary=True)
    next_example = Button(Text("pad.example"), sets={"example": example % MAX_EXAMPLE_INDEX + 1})
    return Panel(title, [pad, Buttons([clear, next_example])], grow=grow, first=True)
