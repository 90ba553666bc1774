"""The graphical marks of a plot. Positions are in data units, sizes in pixels.

Most fields take one value for all items of the mark, or a list or array with one for each.
"""

from dataclasses import KW_ONLY
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.scene.record import record

# Classes have the same colour and shape everywhere: circle, triangle, square, diamond, ...
CLASS_TONES = ("blue", "red", "yellow", "green", "pink", "brown")

PerItem = Any


def get_class_tones(labels: Any) -> list[str]:
    return [CLASS_TONES[label] for label in np.asarray(labels).tolist()]


def quantize_opacity(opacities: Any) -> NDArray[np.uint8]:
    """Convert `opacities` from 0 to 1 to the uint8 pixels of a `Raster`."""
    return np.asarray(np.round(np.clip(opacities, 0, 1) * 255), dtype=np.uint8)


@record
class Mark:
    _: KW_ONLY
    # A class tone, or "ink", "muted", "faint", "well", "paper", "accent" or its opposite, "orange".
    tone: PerItem = None
    opacity: PerItem = None
    # Space-separated names. Hovering over an item highlights all items that have its first name,
    # which may be several joined by "+".
    link: PerItem = None
    sets: PerItem = None  # The values that a tap on the item changes.
    tip: PerItem = None  # The tooltip, and the accessible name of an item with `sets`.
    front: bool | None = None  # Drawn above the plot's inputs, without pointer events.


@record
class Dots(Mark):
    x: PerItem
    y: PerItem
    _: KW_ONLY
    size: PerItem = None  # The radius.
    hollow: PerItem = None
    shape: PerItem = None  # "circle", "triangle", "cross", ... Defaults to the tone's shape.


@record
class Line(Mark):
    """One line through all points. With `fill`, the opacity of the area that it encloses."""

    x: PerItem
    y: PerItem
    _: KW_ONLY
    width: float | None = None
    dashed: bool | None = None
    dotted: bool | None = None
    fill: float | None = None


@record
class Segments(Mark):
    x1: PerItem
    y1: PerItem
    x2: PerItem
    y2: PerItem
    _: KW_ONLY
    width: PerItem = None
    dashed: PerItem = None
    arrow: PerItem = None


@record
class Rects(Mark):
    x1: PerItem
    y1: PerItem
    x2: PerItem
    y2: PerItem
    _: KW_ONLY
    outline: PerItem = None  # A tone.
    corner: float | None = None


@record
class Labels(Mark):
    """`text` is always a list, with one entry for each label."""

    x: PerItem
    y: PerItem
    text: list[Any]
    _: KW_ONLY
    anchor: PerItem = None  # "start", "middle" (the default) or "end".
    dx: PerItem = None
    dy: PerItem = None
    size: PerItem = None
    bold: PerItem = None
    halo: bool | None = None  # Keeps the text readable on top of other marks.
    # Hides a label that is wider than this many x units, as on a narrow screen.
    room: PerItem = None


@record
class Raster(Mark):
    """Pixels beneath the other marks; the first row is at y1, the first column at x1.

    RGB pixels are shown as they are. Greyscale pixels are the opacity of `tone`; with
    `low_tone`, 128 is neutral, and lower values paint that tone.
    """

    pixels: NDArray[np.uint8]
    x1: float
    y1: float
    x2: float
    y2: float
    _: KW_ONLY
    low_tone: str | None = None
    smooth: bool | None = None


@record
class Contours(Mark):
    """Smooth contour lines at `levels` of a grid with values from 0 to 255.

    The first row's samples lie at y1 and the last row's at y2; columns likewise from x1 to x2.
    """

    pixels: NDArray[np.uint8]
    x1: float
    y1: float
    x2: float
    y2: float
    _: KW_ONLY
    levels: tuple[float, ...] = (127.5,)
    width: float | None = None
    dashed: bool | None = None
