"""The controls that overrule the proposed split."""

import pandas as pd

from pyml.lab import Run
from pyml.labs.own_data.association import is_ordered
from pyml.labs.own_data.split_summary import get_split_kind
from pyml.labs.own_data.values import NO_COLUMN
from pyml.scene import Block, Button, Buttons, Text
from pyml.scene.forms import Select

VALUE_NAMES = {"groups": "group", "time": "time"}
RANDOM_SPLIT = dict.fromkeys(VALUE_NAMES.values(), NO_COLUMN)


def make_split_controls(run: Run) -> list[Block]:
    """Return a button for each kind of split, and a choice of the current kind's column."""
    current, proposal = get_split_kind(run), run["proposal"]
    columns = run.cached(_list_columns, run["frame"], run["target"])
    buttons = [Button(Text("split.kind.random"), sets=RANDOM_SPLIT, pressed=current == "random")]
    selects = []
    for kind, name in VALUE_NAMES.items():
        column = run[f"{name}_column"] or getattr(proposal, name) or next(iter(columns[kind]), None)
        sets, label = RANDOM_SPLIT | {name: column}, Text(f"split.kind.{kind}")
        buttons.append(Button(label, sets=sets, pressed=current == kind, disabled=not column))
        if current == kind:
            options = list(dict.fromkeys([*columns[kind], column]))
            reset = {other: NO_COLUMN for other in RANDOM_SPLIT if other != name}
            selects.append(Select(Text(f"value.{name}"), name, options, column, sets=reset))
    return [Buttons(buttons, Text("split.title"), columns=3), *selects]


def _list_columns(frame: pd.DataFrame, target: str) -> dict[str, list[str]]:
    """Return the possible columns for each kind of split, the likeliest first."""
    others = frame.drop(columns=target)
    counts = others.nunique()
    groups = [name for name in others if 1 < counts[name] < others[name].count()]
    times = [name for name in others if is_ordered(others[name]) and counts[name] > 1]
    return {
        "groups": sorted(groups, key=lambda name: (counts[name] < 5, is_ordered(others[name]))),
        "time": sorted(times, key=lambda name: others[name].dtype.kind != "M"),
    }
