"""Plots and calculations for linear classifiers of two classes, blue and red.

`weights` are w₁, w₂ and the intercept. A lab that uses this defines the texts `left_out` and
`edited.step`.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.plane.panels import plane_panel, score_blocks
from pyml.plane.regions import make_grid_points
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Dots,
    Input,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    PointEditor,
    Rects,
    Segments,
    Text,
    Words,
    Working,
    get_class_tones,
)

FILL_OPACITY = 0.2
EPSILON = 1e-5  # Smaller updates are too small to display.
EXTENT = 4 * MAX_COORDINATE  # A length that exceeds the plot in any direction.
# Inputs on which a function is compared with a formula. The factor avoids round weighted sums.
PROBE_POINTS = make_grid_points(11) * (np.pi / 3.2) + np.e / 100


def get_weights(model: Any) -> Floats | None:
    """Return [w₁, w₂, intercept], or None unless `model` is linear with one weighted sum."""
    if np.size(getattr(model, "coef_", ())) != 2:
        return None
    return np.append(model.coef_, model.intercept_)


def is_close(actual: Any, expected: Any) -> bool:
    """Return whether all values agree up to rounding errors. NaN agrees with nothing."""
    return bool((np.abs(actual - expected) <= 1e-7 * (1 + np.abs(expected))).all())


def is_weighted_sum(function: Callable[[Floats], Floats], weights: Floats) -> bool:
    """Return whether `function(X)` is X @ w + intercept, for one or two features."""
    X = PROBE_POINTS[:, : len(weights) - 1]
    return is_close(function(X), X @ weights[:-1] + weights[-1])


def select_binary_points(points: Floats) -> Floats:
    return points[points[:, 2] < 2]


def make_binary_panel(
    run: Run, title: Words, marks: Sequence[Mark], handles: Sequence[Input]
) -> Panel:
    """Return the plane panel. Points of classes above 1, from other labs, are grey."""
    points, editor = run["points"], PointEditor("points", classes=2)
    if (points[:, 2] > 1).any():
        editor.tones = [("blue", "red", "muted", "muted")[int(label)] for label in points[:, 2]]
    return plane_panel(run, title, marks, handles, editor, grow=1.25)


def make_binary_score_blocks(points: Floats, scores: dict[str, Any]) -> list[Block]:
    figures, note = score_blocks(select_binary_points(points), scores)
    if ignored_count := int((points[:, 2] > 1).sum()):
        note = Note(Text("left_out", count=ignored_count), "notice")
    return [figures, note]


def _find_level_line(weights: Floats, level: float) -> tuple[complex, complex] | None:
    """Return the point nearest the origin and the unit normal of the line sum = `level`.

    Both are complex numbers x₁ + ix₂, which a factor of i rotates by 90°.
    """
    gradient = complex(*weights[:2])
    if not abs(level - weights[2]) < 1.5 * MAX_COORDINATE * abs(gradient):
        return None  # Outside the plot.
    normal = gradient / abs(gradient)
    return normal * (level - weights[2]) / abs(gradient), normal


def make_half_planes(weights: Floats, level: float = 0) -> list[Mark]:
    """Return red where the weighted sum is above `level`, and blue elsewhere."""
    line = _find_level_line(weights, level)
    if line is None:
        tone = "red" if weights[2] > level else "blue"
        return [
            Rects(
                -MAX_COORDINATE,
                -MAX_COORDINATE,
                MAX_COORDINATE,
                MAX_COORDINATE,
                tone=tone,
                opacity=FILL_OPACITY,
            )
        ]
    anchor, normal = line
    blue, red = (
        anchor + side * EXTENT * normal * np.array([-1j, 1j, 1 + 1j, 1 - 1j]) for side in (-1, 1)
    )
    return [
        Line(blue.real, blue.imag, tone="blue", width=0, fill=FILL_OPACITY),
        Line(red.real, red.imag, tone="red", width=0, fill=FILL_OPACITY),
        Line(red.real[:2], red.imag[:2], tone="ink"),
    ]


def make_level_line(
    weights: Floats, level: float, label: Words, tone: str = "muted", end: Literal[0, -1] = 0
) -> list[Mark]:
    """Return a dashed line where the weighted sum equals `level`, labelled near one `end`."""
    line = _find_level_line(weights, level)
    if line is None:
        return []
    anchor, normal = line
    samples = anchor + 1j * normal * np.linspace(-EXTENT, EXTENT, 401)
    first, last = samples[0], samples[-1]
    marks: list[Mark] = [
        Segments(first.real, first.imag, last.real, last.imag, tone=tone, dashed=True)
    ]
    samples += normal * (0.3 + 0.5 * abs(normal.real)) * (1 if level > 0 else -1)  # Label offset.
    visible = samples[
        (np.abs(samples.real) < MAX_COORDINATE - 0.9)
        & (np.abs(samples.imag) < MAX_COORDINATE - 0.4)
    ]
    if len(visible):
        marks.append(Labels(visible[end].real, visible[end].imag, [label], tone=tone, bold=True))
    return marks


def make_lane_dots(points: Floats, positions: Floats) -> Dots:
    """Return the training points of classes 0 and 1, at x = `positions` and y = class."""
    indices = np.flatnonzero((points[:, 2] < 2) & (points[:, 3] == 0))
    labels = points[indices, 2].astype(int)
    links = [f"point-{index}" for index in indices.tolist()]
    return Dots(positions[indices], labels, tone=get_class_tones(labels), size=4, link=links)


def make_query_marks(x: float, y: float) -> list[Mark]:
    """Return the query's marker for another plot, linked to its handle."""
    return [
        Dots(x, y, tone="accent", size=9, link="query-0"),
        Labels(x, y, ["?"], tone="paper", bold=True, link="query-0"),
    ]


def make_lane_axis(low: float, high: float, title: Words) -> Axis:
    return Axis(low, high, title, ticks=[0, 0.5, 1])


def format_factor(value: float, digits: int = 2) -> Words:
    """Format `value` to follow an operator: in parentheses if it is negative."""
    number = Num(value, f".{digits}f")
    return ["(", number, ")"] if round(value, digits) < 0 else number


def format_summand(value: float, spec: str = ".2f") -> Words:
    """Format `value` as a signed term. A line may break before the sign, but not after it."""
    return [" −\xa0" if value < 0 else " +\xa0", Num(abs(value), spec)]


def format_dot_product(weights: Floats, factors: Floats) -> Words:
    """Format as in 0.50 · (−1.20) − 0.30 · 2.00, with each product kept on one line."""
    return [
        [format_summand(w) if index else Num(w, ".2f"), "\xa0·\xa0", format_factor(factor)]
        for index, (w, factor) in enumerate(zip(weights, factors, strict=True))
    ]


def format_weighted_sum(weights: Floats, point: Floats) -> Words:
    """Format w₁ · x₁ + w₂ · x₂ + intercept. The terms are linked as `term-0` to `term-2`."""
    w1, w2, intercept = weights
    return [
        Cell([Num(w1, ".2f"), " · ", format_factor(point[0])], link="term-0"),
        " + ",
        Cell([format_factor(w2), " · ", format_factor(point[1])], link="term-1"),
        " + ",
        Cell(format_factor(intercept), link="term-2"),
    ]


def _count_decimals(value: float, min_digits: int) -> int:
    """Return the decimals for two significant digits of `value`, unless it is below EPSILON."""
    if not EPSILON <= abs(value) < 1:
        return min_digits
    return max(min_digits, 1 - int(np.floor(np.log10(abs(value)))))


def _list_weight_changes(names: Sequence[str], weights: Floats, updated: Floats) -> Working:
    digits = _count_decimals(float(np.abs(updated - weights).max()), 3)
    lines: list[Words] = [Text("edited.step")]
    for index, (name, old, new) in enumerate(zip(names, weights, updated, strict=True)):
        result = Cell(Num(new, f".{digits}f"), strong=True)
        lines.append(
            [Cell(f"{name}: ", link=f"term-{index}"), Num(old, f".{digits}f"), " → ", result]
        )
    return Working(lines)


def make_step_working(
    rule: Words,
    names: Sequence[str],
    weights: Floats,
    rate: float,
    directions: Floats,
    updated: Floats,
    error: int | None = None,
) -> Working:
    """Return the calculation of a perceptron update with `error`, or else of a gradient step.

    If that calculation does not give the weights `updated`, only old and new values are listed.
    """
    min_digits, factor = (3, -1) if error is None else (2, error)
    if not is_close(updated, weights + rate * factor * directions):
        return _list_weight_changes(names, weights, updated)
    digits = _count_decimals(rate * factor * float(np.abs(directions).max()), min_digits)
    # A rate above 1 magnifies the rounding error of the direction.
    direction_digits = min_digits if error is not None else digits + (rate > 1)
    multiplier = [" − " if error is None else " + ", Num(rate, ".3g"), " · "]
    if error is not None:
        multiplier += [format_factor(error, 0), " · "]
    lines = [rule]
    for index, (name, old, direction) in enumerate(zip(names, weights, directions, strict=True)):
        update = [Num(old, f".{digits}f"), multiplier, format_factor(direction, direction_digits)]
        result = Cell(Num(old + rate * factor * direction, f".{digits}f"), strong=True)
        lines.append([Cell(f"{name} ← ", link=f"term-{index}"), [*update, " = "], result])
    return Working(lines)
