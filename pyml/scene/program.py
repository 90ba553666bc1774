"""The blocks of a lab in which the learner writes a whole program."""

from collections.abc import Sequence
from typing import Any

from pyml.scene.record import record
from pyml.scene.text import Words


@record
class Editor:
    """The program, with Run and Stop."""


@record
class Printed:
    text: str


@record
class Drawing:
    """An SVG, shown as an image so that it cannot run scripts or fetch resources."""

    svg: str
    description: Words


@record
class SavedFile:
    name: str
    contents: bytes


type Output = Any  # `Printed`, `Drawing`, `SavedFile`, a `Table` or a `Text`.


@record
class Console:
    """The program's outputs, followed by its error, if any."""

    outputs: Sequence[Output]


@record
class Checks:
    """An automatic checklist. `advice` is shown for the first step that has not passed."""

    titles: Sequence[Words]
    passed: Sequence[bool]
    advice: Words


@record
class Snippet:
    """Python code or a value, in a fixed-width font."""

    text: str
    label: Words | None = None


@record
class Uploads:
    """Adds to, and removes from, the named `Files`."""

    files: str
