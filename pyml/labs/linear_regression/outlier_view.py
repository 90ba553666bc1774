"""The influence of one additional point on the least-squares line."""

from typing import NamedTuple

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.linear_regression.common_view import (
    get_line,
    get_training_data,
    make_curve,
    make_curve_label,
    make_samples_panel,
    make_side_blocks,
    make_squares,
    make_training_squares,
)
from pyml.labs.linear_regression.inspection import (
    is_least_squares_fit,
    is_straight_line,
    make_loss_text,
)
from pyml.plane.linear_boundary import format_factor, is_close
from pyml.plane.panels import plane_plot
from pyml.plane.regions import make_grid_points
from pyml.scene import (
    Block,
    Contours,
    Handles,
    Labels,
    Note,
    Num,
    Panel,
    Raster,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Working,
    quantize_opacity,
)

GRID_SIZE = 41
BOUNDS = -MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE
MAX_SLOPE_CHANGE = 0.4  # The slope change that is drawn darkest.
OUTLIER_HANDLE = Handles("outlier", Text("outlier.handle"), text="!")


class Influence(NamedTuple):
    leverage: float
    residual: float  # Relative to the line fitted without the outlier.
    slope_change: float


def compute_leverage(x: Floats, new_x: Floats) -> Floats:
    """Return the slope change per unit of residual for a new point at each of `new_x`."""
    offsets, point_count = new_x - x.mean(), len(x)
    return np.asarray(offsets / ((point_count + 1) * x.var() + offsets**2))


def compute_influence(run: Run) -> Influence | None:
    x, y, _ = get_training_data(run)
    before, after = get_line(run.model), get_line(run.models["pulled"])
    if not (before and after and is_least_squares_fit(run.model, x, y) and np.ptp(x)):
        return None
    outlier_x, outlier_y = run["outlier"]
    residual = outlier_y - (before[0] * outlier_x + before[1])
    leverage, slope_change = float(compute_leverage(x, outlier_x)), after[0] - before[0]
    if not (is_straight_line(run.model) and is_close(slope_change, leverage * residual)):
        return None
    return Influence(leverage, residual, slope_change)


def make_outlier_scene(run: Run) -> Scene:
    refitted, (x, y) = run.output["shown"], run["outlier"][:, None]
    squares = [*make_training_squares(run), *make_squares(refitted, x, y, ["outlier-0"])]
    marks = [*squares, make_curve(refitted, "accent")]
    if run.model is not None:
        is_above = refitted.predict(np.array([[4.8]]))[0] > run.model.predict(np.array([[4.8]]))[0]
        marks += [
            make_curve(run.model, "ink", dashed=True),
            make_curve_label(run.model, "outlier.without", 4.8, "ink", is_below=is_above),
            make_curve_label(refitted, "outlier.with", 4.8, "accent", is_below=not is_above),
        ]
    map_panel = Panel(Text("outlier.map"), _make_influence_blocks(run))
    stage = Row([make_samples_panel(run, marks, [OUTLIER_HANDLE]), map_panel])
    return Scene(stage, [*make_side_blocks(run), _make_comparison(run), Note(Text("outlier.key"))])


def _make_comparison(run: Run) -> Table:
    lines = [get_line(model) or (None, None) for model in (run.model, run.output["shown"])]
    results = [run.output["least_squares"], run.output]
    rows = {
        "slope": [slope for slope, _ in lines],
        "intercept": [intercept for _, intercept in lines],
        "outlier.mse": [result["scores"]["training"] for result in results],
        "outlier.r_squared": [result["r_squared"] for result in results],
    }
    return Table(
        [Text("outlier.name"), Text("outlier.without"), Text("outlier.with")],
        [
            [make_loss_text(key), *(Num(value, ".3f") for value in values)]
            for key, values in rows.items()
        ],
    )


def _make_influence_blocks(run: Run) -> list[Block]:
    influence = compute_influence(run)
    if influence is None:
        return [Note(Text("outlier.no_line"), "empty")]
    x, _, _ = get_training_data(run)
    grid = make_grid_points(GRID_SIZE)
    slope_changes = compute_leverage(x, grid[:, 0]) * (grid[:, 1] - run.model.predict(grid[:, :1]))
    strength = slope_changes.reshape(GRID_SIZE, GRID_SIZE) / MAX_SLOPE_CHANGE
    corners = np.array([0, GRID_SIZE - 1, -GRID_SIZE, -1])
    signed, magnitude = quantize_opacity(0.5 + strength / 2), quantize_opacity(np.abs(strength))
    labels = [Num(change, "+.2g") for change in slope_changes[corners]]
    marks = [
        Raster(signed, *BOUNDS, tone="accent", low_tone="orange", opacity=0.6, smooth=True),
        Contours(magnitude, *BOUNDS, levels=(63.5, 127.5, 191.5), tone="paper"),
        Segments(x.mean(), -MAX_COORDINATE, x.mean(), MAX_COORDINATE, tone="muted"),
        Labels(x.mean(), 3.6, [Text("outlier.middle")], anchor="start", dx=5, tone="muted"),
        make_curve(run.model, "ink", dashed=True),
        Labels(0.84 * grid[corners, 0], 0.92 * grid[corners, 1], labels, bold=True, halo=True),
    ]
    lines = [
        Text("outlier.rule"),
        Text(
            "outlier.turn",
            lever=influence.leverage,
            residual=format_factor(influence.residual),
            turn=influence.slope_change,
        ),
    ]
    plot = plane_plot(marks, Text("outlier.map"), [OUTLIER_HANDLE], ("x", "y"))
    return [plot, Working(lines), Note(Text("outlier.map_key"))]
