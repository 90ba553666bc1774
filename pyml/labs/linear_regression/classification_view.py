"""Regression on the labels 0 and 1, turned into a classifier by a threshold."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.linear_regression.common_view import make_empty_note
from pyml.plane.data import data_drawers
from pyml.plane.linear_boundary import (
    PROBE_POINTS,
    format_weighted_sum,
    get_weights,
    is_weighted_sum,
    make_binary_panel,
    make_binary_score_blocks,
    make_half_planes,
    make_lane_axis,
    make_lane_dots,
    make_level_line,
    make_query_marks,
)
from pyml.plane.origin import get_class_name
from pyml.plane.panels import QUERY
from pyml.plane.regions import regions
from pyml.scene import (
    Axis,
    Block,
    Controls,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Segments,
    Text,
    Working,
)

X_LIMIT = 7.5  # An upper bound on a point's distance from the origin.
Y_MIN, Y_MAX = -0.7, 1.7


def make_classification_scene(run: Run) -> Scene:
    regression = getattr(run.model, "regression", None)
    weights = get_weights(regression)
    # The panel is drawn without points too, so that the first tap causes no layout shift.
    profile = Panel(Text("classify.profile"), make_empty_note()) if run.model is None else None
    if weights is None or not _is_thresholded_sum(run, weights):
        marks, is_rough = regions(run, run.model)
    else:
        marks, is_rough = make_half_planes(weights, run["threshold"]), False
        marks += make_level_line(weights, 0, "ŷ = 0", end=-1) + make_level_line(weights, 1, "ŷ = 1")
        profile = Panel(Text("classify.profile"), _make_profile_blocks(run, regression, weights))
    side = [
        data_drawers(run, ["shape", "size", "noise"]),
        *make_binary_score_blocks(run["points"], run.output["scores"]),
        Controls(["threshold"]),
        Note(Text("classify.rigid")),
    ]
    panel = make_binary_panel(run, Text("picture.classification"), marks, [QUERY])
    return Scene(Row([panel, profile]), side, rough=is_rough)


def _is_thresholded_sum(run: Run, weights: Floats) -> bool:
    """Return whether the model predicts red where its weighted sum reaches the threshold."""
    regression = run.model.regression
    is_red = regression.predict(PROBE_POINTS) >= run["threshold"]
    is_thresholded = np.array_equal(run.model.predict(PROBE_POINTS), is_red)
    return is_thresholded and is_weighted_sum(regression.predict, weights)


def _make_profile_blocks(run: Run, regression: Any, weights: Floats) -> list[Block]:
    """Plot the fitted plane along its gradient, where it appears as a line."""
    slope = np.hypot(*weights[:2])
    direction = weights[:2] / slope if slope else np.array([1.0, 0.0])
    query, threshold = run["query"], run["threshold"]
    prediction = regression.predict(query[None])[0]
    ends = np.array([-X_LIMIT, X_LIMIT])
    marks: list[Mark] = [
        Rects(-X_LIMIT, threshold, X_LIMIT, [Y_MIN, Y_MAX], tone=["blue", "red"], opacity=0.12),
        Segments(-X_LIMIT, threshold, X_LIMIT, threshold, tone="ink"),
        Labels(-X_LIMIT, threshold, [Text("value.threshold")], anchor="start", dx=4, dy=-10),
        make_lane_dots(run["points"], run["points"][:, :2] @ direction),
        Line(ends, slope * ends + weights[2], tone="accent", width=3),
        *make_query_marks(query @ direction, np.clip(prediction, Y_MIN, Y_MAX)),
    ]
    x_axis = Axis(-X_LIMIT, X_LIMIT, Text("classify.uphill"), ticks=[-5, 0, 5])
    y_axis = make_lane_axis(Y_MIN, Y_MAX, "ŷ")
    plot = Plot(marks, x_axis, y_axis, Text("classify.profile"), aspect=1.2)
    label = run.model.predict(query[None])[0]
    lines = [
        ["ŷ = ", format_weighted_sum(weights, query)],
        Text(
            "classify.verdict",
            answer=prediction,
            relation="≥" if label else "<",
            threshold=threshold,
            winner=get_class_name(run, label),
        ),
    ]
    note_key = "classify.inside" if 0 <= prediction <= 1 else "classify.outside"
    return [plot, Working(lines), Note(Text(note_key), lines=2)]
