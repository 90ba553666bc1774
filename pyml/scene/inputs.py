"""The interactive inputs of a plot. Each names the values that it changes.

The page renders the edited items itself, so that they follow the pointer without latency.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from pyml.scene.marks import Dots, Mark, PerItem, get_class_tones
from pyml.scene.record import record
from pyml.scene.text import Words


class Input:
    def make_static_marks(self, values: Mapping[str, Any]) -> list[Mark]:
        """Return the marks that represent this input in a static image."""
        return []


@record
class PointEditor(Input):
    """Add, drag, spray and erase the named `Points`. Each is linked as `point-<row>`.

    `PointTools` chooses the tool. With `classes=0` points have no class, as in regression.
    """

    points: str
    _: KW_ONLY
    classes: int = 4
    validation: bool = True  # Whether every fourth sprayed point is held out.
    tones: Sequence[str] | None = None  # One for each point, in place of its class's.
    strengths: PerItem = None  # Each point's tone intensity, from 0 to 1.

    def make_static_marks(self, values: Mapping[str, Any]) -> list[Mark]:
        x, y, labels, held_out = values[self.points].T
        tones = self.tones or (get_class_tones(labels.astype(int)) if self.classes else "ink")
        return [Dots(x, y, tone=tones, size=4.5, hollow=held_out == 1)]


@record
class Handles(Input):
    """Draggable handles. The named `Numbers` are one [x, y], or rows of them."""

    places: str
    label: Words  # The accessible name of a handle.
    _: KW_ONLY
    tone: PerItem = "accent"
    text: PerItem = None  # A character on each, such as "?".
    along: PerItem = None  # "x" or "y" constrains a handle to that axis.
    snap: float = 0.01
    # For one position with more than two coordinates: two orthogonal rows, onto which it is
    # projected to give the handle's x and y. Dragging moves the position along them.
    directions: PerItem = None
    at: float | None = None  # For a plain `Number`, which is the handle's x: its y.

    def make_static_marks(self, values: Mapping[str, Any]) -> list[Mark]:
        positions = values[self.places] if self.at is None else [values[self.places], self.at]
        projected = positions if self.directions is None else np.dot(self.directions, positions)
        return [Dots(*np.reshape(projected, (-1, 2)).T, tone=self.tone, size=10)]


@record
class LaneEditor(Input):
    """Drag, add and delete points that have one number each. Each class has a horizontal lane."""

    x: str
    label: str
    selected: str
    lanes: Sequence[float]
    class_names: Sequence[Words]
    snap: float = 0.01


@record
class Pen(Input):
    """Freehand drawing into the named `Strokes`."""

    strokes: str


@record
class CellPainter(Input):
    """Paints the cells of a grid that fills the plot, row by row from the top.

    Without a `brush`, cells are on or off. With one, which names a `Choice`, a cell gets the index
    of the chosen option (or 0 if it had that), and the lab draws the cells.
    """

    cells: str
    columns: int
    rows: int
    brush: str | None = None


@record
class Orbit(Input):
    """Rotates and zooms a 3-D plot. `view` names a value from `space.make_view_param`."""

    view: str
