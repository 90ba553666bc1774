"""The chart of wingspan and weight, and the formatting that the tabs share."""

from collections.abc import Sequence

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.dragons import LABELS, NAMES
from pyml.lab import Run
from pyml.scene import Axis, Cell, Handles, Input, Labels, Mark, Num, Plot, Text, get_class_tones

MAX_SPAN, MAX_WEIGHT = 12, 8  # In the chart's units: metres and tonnes.
NUMERIC_FEATURES = ("span", "weight")
TONES = get_class_tones(LABELS)
LINKS = [f"sizes-{row}" for row in range(len(NAMES))]  # The link ids of the handles.
QUERY_LINK = "query-0"
CLASS_NAMES = ("flies", "walks")


def get_unit_factors(run: Run) -> Floats:
    units = [run[f"{name}_unit"] for name in NUMERIC_FEATURES]
    return np.array([run.experiment.UNITS[unit] for unit in units], dtype=float)


def make_heading(run: Run, feature: str) -> Text:
    return Text(f"heading.{feature}", unit=run[f"{feature}_unit"])


def format_number(value: float) -> Num:
    """Round `value` to two decimals, and keep all integer digits."""
    return Num(round(float(value), 2), ".12g")


def make_class_cell(label: int, link: str | None = None) -> Cell:
    return Cell(Text(f"answer.{CLASS_NAMES[label]}"), tone=get_class_tones([label])[0], link=link)


def make_axis(run: Run, index: int) -> Axis:
    end, factor = (MAX_SPAN, MAX_WEIGHT)[index], get_unit_factors(run)[index]
    ticks = range(0, end + 1, 2)
    labels = [Num(tick * factor) for tick in ticks]
    return Axis(0, end, make_heading(run, NUMERIC_FEATURES[index]), ticks=ticks, labels=labels)


def make_chart(run: Run, marks: Sequence[Mark], inputs: Sequence[Input], label_dy: float) -> Plot:
    """Plot `marks`, the query's handle, and the names `label_dy` pixels below the dragons."""
    x, y = run["sizes"].T
    names = Labels(x, y, list(NAMES), dy=label_dy, size=13, halo=True, link=LINKS)
    query_handle = Handles("query", Text("new_dragon"), text="?", snap=0.1)
    axes = make_axis(run, 0), make_axis(run, 1)
    return Plot([*marks, names], *axes, Text("chart"), inputs=[*inputs, query_handle], aspect=1)
