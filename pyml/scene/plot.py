"""A plot: two axes, marks and interactive inputs."""

from collections.abc import Sequence
from dataclasses import KW_ONLY

from pyml.scene.inputs import Input
from pyml.scene.marks import Mark
from pyml.scene.record import record
from pyml.scene.text import Words


@record
class Axis:
    """From `start` (left or bottom) to `end`. It is drawn if it has a title or ticks."""

    start: float
    end: float
    title: Words | None = None
    _: KW_ONLY
    ticks: Sequence[float] | None = None
    labels: Sequence[Words] | None = None  # In place of the ticks' numbers.
    format: str | None = None
    log: bool | None = None


@record
class Plot:
    marks: Sequence[Mark]
    x: Axis
    y: Axis
    description: Words  # The accessible description.
    _: KW_ONLY
    inputs: Sequence[Input] | None = None
    # Width over height. On wide screens a plot fills its panel instead, unless `keep_aspect`.
    aspect: float = 4 / 3
    keep_aspect: bool | None = None
    # Pixels for labels beyond the axes' ranges: top, right, bottom, left.
    pad: tuple[float, float, float, float] | None = None
    clip: bool | None = None  # Clip dots and labels to the axes too, as when zooming.
    grow: float | None = None
    cover: bool | None = None  # Use this plot as the lab's thumbnail on the start page.
