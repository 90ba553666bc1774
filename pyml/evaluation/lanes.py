"""Scores of several models, each in a named lane, with columns of numbers beside the lanes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.algorithms.interval import compute_wilson_interval
from pyml.evaluation.scores import counted
from pyml.scene import Axis, Dots, Labels, Mark, Num, Plot, Rects, Segments, Text, Words

GOLDEN_RATIO = (1 + 5**0.5) / 2  # Its multiples modulo 1 spread dots evenly, without moving any.
HALF_HEIGHT = 0.46
COLUMN_WIDTH, HEADING_HEIGHT = 60, 20  # In pixels.
MAX_LARGE_DOT_COUNT = 40

Columns = Sequence[tuple[Words, Sequence[Words]]]  # Each has a heading, and an entry for each lane.


def lanes_plot(
    names: Sequence[Words],
    axis: Axis,
    marks: Sequence[Mark],
    description: Words,
    columns: Columns = (),
    chosen: int | None = None,
    names_beside: bool = False,
    **interaction: Any,
) -> Plot:
    """Plot lanes at y = 0, 1, ...; `interaction` (`sets`, `tip`, `link`) applies to them.

    Each name is in its lane's corner, or with `names_beside` on the axis.
    """
    rows = np.arange(len(names))
    is_chosen = rows == chosen
    lanes = Rects(
        axis.start, rows - HALF_HEIGHT, axis.end, rows + HALF_HEIGHT, corner=6,
        tone=np.where(is_chosen, "accent", "muted"), opacity=np.where(is_chosen, 0.13, 0.07),
        **interaction,
    )  # fmt: skip
    all_marks = [lanes, *marks]
    y_axis = Axis(len(names) - 0.5, -0.5)
    if names_beside:
        y_axis.ticks, y_axis.labels = rows.tolist(), names
    else:
        name_style: dict[str, Any] = {"anchor": "start", "dx": 8, "dy": 13, "bold": True}
        all_marks.append(Labels(axis.start, rows - HALF_HEIGHT, list(names), **name_style))
    for index, (heading, entries) in enumerate(columns, start=1):
        column_style: dict[str, Any] = {"anchor": "end", "dx": index * COLUMN_WIDTH}
        all_marks += [
            Labels(axis.end, -0.5, [heading], dy=-8, tone="muted", **column_style),
            Labels(axis.end, rows, list(entries), size=14, bold=is_chosen, **column_style),
        ]
    pad = (HEADING_HEIGHT if columns else 2, len(columns) * COLUMN_WIDTH + 2, 2, 2)
    aspect = min(max(4 / len(names), 0.7), 1.2)
    return Plot(all_marks, axis, y_axis, description, aspect=aspect, pad=pad)


def spread_marks(scores: Sequence[Any], axis: Axis, at_least: int = 1) -> list[Mark]:
    """Return, for each lane, a dot per score, a band over their range and a bar at their mean.

    Band and bar need `at_least` scores. Scores are clipped to `axis`.
    """
    counts = np.array([len(lane) for lane in scores])
    if not counts.any():
        return []
    heights = [
        row + 0.06 + 0.44 * ((np.arange(count) * GOLDEN_RATIO + 0.5) % 1 - 0.5)
        for row, count in enumerate(counts)
    ]
    rows = np.flatnonzero(counts >= at_least)
    low, mean, high = (
        _clip_scores(axis, [statistic(scores[row]) for row in rows.tolist()])
        for statistic in (np.min, np.mean, np.max)
    )
    return [
        Rects(low, rows - 0.2, high, rows + 0.32, tone="accent", opacity=0.12, corner=4),
        Dots(
            _clip_scores(axis, np.concatenate(scores)), np.concatenate(heights).round(2),
            tone="accent", size=3.5 if counts.max() > MAX_LARGE_DOT_COUNT else 5, opacity=0.6,
        ),
        Segments(mean, rows - 0.26, mean, rows + 0.38, width=3),
    ]  # fmt: skip


def _clip_scores(axis: Axis, scores: Any) -> Any:
    return np.clip(scores, axis.start, axis.end).round(4)


def make_mean_column(means: Sequence[float | None], spec: str = ".1%") -> tuple[Words, list[Words]]:
    return Text("lanes.mean"), [Num(mean, spec) for mean in means]


def exam_marks(results: Sequence[Any], cases: int, axis: Axis) -> list[Mark]:
    """Return, for each lane, a bar at its result's `cv`, and any `test` with its interval."""
    marks: list[Mark] = []
    for row, result in enumerate(results):
        if result.get("cv") is None:
            continue
        y, cv = row + 0.16, max(result["cv"], axis.start)
        marks.append(Segments(cv, y - 0.2, cv, y + 0.2, width=3))
        label, tone, left = Text("lanes.cv", score=result["cv"]), "muted", cv
        if "test" in result:
            correct_count = round(result["test"] * cases)
            low, high = _clip_scores(axis, compute_wilson_interval(correct_count, cases))
            label, tone, left = counted(correct_count, cases), "accent", min(low, cv)
            marks += [
                Segments(low, y, high, y, tone="accent", width=10, opacity=0.25),
                Dots(max(result["test"], axis.start), y, tone="accent", size=6),
            ]
        max_width = left - axis.start
        marks.append(Labels(left, y, [label], anchor="end", dx=-10, tone=tone, room=max_width))
    return marks


def make_test_column(results: Sequence[Any]) -> tuple[Words, list[Words]]:
    scores: list[Words] = [Num(row["test"], ".1%") if "test" in row else "?" for row in results]
    return Text("score.test"), scores
