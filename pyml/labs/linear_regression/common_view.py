"""Lines, residual squares and error blocks that the regression tabs share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.algorithms.least_squares import mean_squared_error
from pyml.arrays import Floats, Ints
from pyml.datasets.points import select_regression_subset
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.linear_regression.inspection import (
    compute_losses,
    is_loss_squared,
    is_straight_line,
    make_loss_text,
)
from pyml.plane import panels
from pyml.plane.data import data_drawers
from pyml.plane.panels import plane_panel
from pyml.scene import (
    Block,
    Figure,
    Figures,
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
)

CLIP_LIMIT = 1000  # Browsers render huge shapes badly, and these are outside the plot anyway.


def get_training_data(run: Run) -> tuple[Floats, Floats, Ints]:
    """Return x, y and the row indices of the training points in `run["samples"]`."""
    indices = np.flatnonzero(run["samples"][:, 3] == 0)
    return run["samples"][indices, 0], run["samples"][indices, 1], indices


def get_line(model: Any) -> tuple[float, float] | None:
    """Return (slope, intercept), or None unless `model` is linear in one feature."""
    if np.shape(getattr(model, "coef_", ())) != (1,):
        return None
    return float(model.coef_[0]), float(model.intercept_)


def make_curve(model: Any, tone: str, dashed: bool = False) -> Line:
    x = np.linspace(-MAX_COORDINATE, MAX_COORDINATE, 2 if is_straight_line(model) else 200)
    return Line(x, model.predict(x[:, None]), tone=tone, width=2 if dashed else 3, dashed=dashed)


def make_curve_label(model: Any, key: str, x: float, tone: str, is_below: bool = False) -> Labels:
    y = np.clip(model.predict(np.array([[x]]))[0], 1 - MAX_COORDINATE, MAX_COORDINATE - 1)
    anchor = "start" if x < 0 else "end"
    dy = 20 if is_below else -20
    return Labels(
        x, y, [make_loss_text(key)], anchor=anchor, dy=dy, tone=tone, bold=True, halo=True, size=13
    )


def make_squares(model: Any, x: Floats, y: Floats, links: Sequence[str]) -> list[Mark]:
    """Draw each residual as a segment, and as the side of a rectangle whose area is its loss."""
    if not len(x):
        return []
    predicted = model.predict(x[:, None]).clip(-CLIP_LIMIT, CLIP_LIMIT)
    heights = np.abs(y - predicted)
    areas = np.fmax(compute_losses(y - predicted), 0)  # Negative and NaN losses have no area.
    widths = (areas / np.maximum(heights, 1e-12)).clip(max=2 * CLIP_LIMIT)
    x_end = x - np.copysign(widths, x)  # Towards x = 0.
    total_area = float(areas.clip(max=50).sum())
    opacity = min(0.16, 0.005 + 25 / (1 + total_area))  # Overlaps stay translucent.
    return [
        Rects(x, y, x_end, predicted, tone="accent", opacity=opacity, link=links),
        Segments(x, y, x, predicted, tone="accent", width=1.2, opacity=0.7),
    ]


def make_training_squares(run: Run) -> list[Mark]:
    x, y, indices = get_training_data(run)
    return make_squares(run.output["shown"], x, y, [f"point-{index}" for index in indices.tolist()])


def make_samples_panel(
    run: Run, marks: Sequence[Mark], handles: Sequence[Input] = (), grow: float = 1.3
) -> Panel:
    title, editor = make_loss_text(f"picture.{run['mode']}"), PointEditor("samples", classes=0)
    return plane_panel(run, title, marks, handles, editor, ("x", "y"), grow)


def format_error(error: float | None) -> Num:
    return Num(error, ".2f" if error is None or abs(error) < 100 else ".3g")


def make_side_blocks(run: Run) -> list[Block]:
    """Return the data drawers, and the displayed line's errors beside the baseline's."""
    drawers = data_drawers(run, ["curve", "count", "noise"], "samples", "split_samples")
    if is_loss_squared():
        return [drawers, *panels.make_error_blocks(run["samples"], run.output["scores"])]
    training, validation = (
        select_regression_subset(run["samples"], held_out)[1] for held_out in (False, True)
    )
    y = validation if len(validation) else training
    baseline = mean_squared_error(y, float(training.mean())) if len(training) else None
    errors = run.output["scores"] | {"baseline": baseline}
    figures = [Figure(Text(f"plane.{name}"), format_error(error)) for name, error in errors.items()]
    return [drawers, Figures(figures), Note(Text("edited.errors_key"))]


def make_empty_note() -> list[Block]:
    return [Note(Text("plane.no_points"), "empty")]
