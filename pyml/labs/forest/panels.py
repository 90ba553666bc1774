"""The parts that all tabs share: the plot of scores by tree count, and the sidebar."""

from collections.abc import Sequence

import numpy as np

from pyml.datasets.points import select_subset
from pyml.lab import Run
from pyml.plane.data import data_drawers
from pyml.plane.panels import score_blocks
from pyml.scene import (
    Axis,
    Block,
    Controls,
    Dots,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Text,
)

PLANE_GROW = 1.35
CURVES = {  # Label, tone, and a sample of the line.
    "training": ("plane.training", "muted", "- - "),
    "validation": ("plane.validation", "accent", "— "),
    "out_of_bag": ("out_of_bag", "orange", "··· "),
}


def count_trees(run: Run) -> int:
    return len(run.history["trees"]) - 1


def get_tree_index(run: Run) -> int:
    """Return the zero-based index. The default is the first tree, or the last during playback."""
    count = count_trees(run)
    is_playing = run["trees"] is not None and count < run.experiment.MOST_TREES
    return int(min(run["tree"] or (count if is_playing else 1), count)) - 1


def make_sidebar(run: Run, controls: Sequence[str]) -> list[Block]:
    scores = {name: run.output["scores"][name] for name in ("training", "validation")}
    return [data_drawers(run), *score_blocks(run["points"], scores), Controls(["trees", *controls])]


def make_empty_note(run: Run) -> Note:
    class_count = len(set(select_subset(run["points"], held_out=False)[1].tolist()))
    reasons = ["plane.no_points", "plane.one_class", "no_trees", "other_model"]
    return Note(Text(reasons[min(class_count, 2) if run.model is None else -1]), "empty")


def make_score_panel(run: Run) -> Panel:
    max_count, scores = run.experiment.MOST_TREES, run.models["record"]["scores"]
    y_min = 0.5 if len(set(run["points"][:, 2].tolist())) <= 2 else 0
    marks: list[Mark] = [run.cached(_make_tap_targets, max_count)]
    for index, (name, (label, tone, sample)) in enumerate(CURVES.items()):
        if name not in scores or np.isnan(scores[name][-1]):
            continue
        curve = scores[name].clip(y_min)
        counts = np.arange(1, len(curve) + 1)
        texts = [Text(label), [sample, Num(scores[name][-1], ".0%")]]
        offsets = [30 * index, 30 * index + 13]
        marks += [
            Line(
                counts,
                curve,
                tone=tone,
                dashed=name == "training",
                dotted=name == "out_of_bag",
                width=1.8,
            ),
            Dots(counts[-1], curve[-1], tone=tone, size=3.5),
            Labels(max_count, 1, texts, anchor="start", dx=11, dy=offsets, tone=tone, bold=[0, 1]),
        ]
    plot = Plot(
        marks,
        Axis(0.5, max_count + 0.5, ticks=[1, *range(10, max_count + 1, 10)]),
        Axis(y_min, 1, ticks=[y_min, (y_min + 1) / 2, 1], format=".0%"),
        Text("curve"),
        aspect=2.2,
        pad=(2, 76, 2, 2),
    )
    return Panel(Text("curve"), [plot])


def _make_tap_targets(max_count: int) -> Rects:
    counts = np.arange(1, max_count + 1)
    sets = [{"trees": count} for count in counts.tolist()]
    tips = [str(count) for count in counts.tolist()]
    return Rects(counts - 0.5, 0, counts + 0.5, 1, opacity=0, sets=sets, tip=tips)
