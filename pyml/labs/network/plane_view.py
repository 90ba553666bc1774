"""The plane with the points, over the output of the network or of one selected unit."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.network.diagram import get_selected_unit
from pyml.labs.network.heatmaps import get_pixel_centres, make_plane_heatmap, normalize_columns
from pyml.labs.network.layout import get_sign_tones, get_unit_name
from pyml.plane.panels import QUERY, plane_panel, plane_plot
from pyml.plane.regions import (
    COARSE_GRID_SIZE,
    make_region_marks,
    predict_class_shares,
    regions,
    sample_grid,
)
from pyml.scene import Dots, Mark, Panel, Plot, PointEditor, Segments, Text

SURFACE_STRENGTH = 0.85  # Points use the same scale, so well predicted ones blend in.


def make_main_panel(run: Run) -> Panel:
    side = 32 if run.is_interactive else 96
    unit = get_selected_unit(run, "magnified") if hasattr(run.model, "network") else None
    title = Text(f"picture.{run['mode']}")
    if unit and unit[0] < len(run.model.network.weights):
        layer, index = unit
        activations = run.model.forward(get_pixel_centres(side))[layer]
        marks = make_plane_heatmap(normalize_columns(activations)[:, index], 0.5)
        title = Text("picture.unit", name=get_unit_name(run, layer, index))
    elif run["mode"] == "regression":
        marks = _make_surface(run.model, side)
    else:
        marks, _ = regions(run, run.model)
    if not run.finished:
        title = Text("picture.catching_up", epoch=len(run.history["epoch"]) - 1)
    return plane_panel(run, title, marks, editor=_make_editor(run), grow=2.7)


def plot_point_picker(run: Run, point: Floats) -> Plot:
    """Return a small plane in which the query selects the point to trace."""
    background = run.cached(_make_picker_background, run.model, run["mode"])
    (dots,) = _make_editor(run).make_static_marks(run.values)
    assert isinstance(dots, Dots)
    dots.size = 3
    marks = [
        *background,
        dots,
        Segments(*run["query"], *point, tone="ink"),
        Dots(point[0], point[1], tone="ink", size=7, hollow=True, front=True),
    ]
    plot = plane_plot(marks, Text("pass.pick"), [QUERY])
    plot.x.title = plot.y.title = None
    return plot


def _make_picker_background(model: Any, mode: str) -> list[Mark]:
    if mode == "regression":
        return _make_surface(model, 32)
    grid = sample_grid(lambda X: predict_class_shares(model, X), COARSE_GRID_SIZE)
    return make_region_marks(grid)


def _make_surface(model: Any, side: int) -> list[Mark]:
    if model is None:
        return []
    return make_plane_heatmap(model.predict(get_pixel_centres(side)), SURFACE_STRENGTH)


def _make_editor(run: Run) -> PointEditor:
    if run["mode"] != "regression":
        return PointEditor("points")
    is_held_out = run["samples"][:, 3] == 1
    targets = np.empty(len(is_held_out))
    targets[~is_held_out], targets[is_held_out] = (y for _, y in run.models["data"].values())
    strengths = (SURFACE_STRENGTH * np.abs(targets).clip(0, 1)).round(2).tolist()
    tones = get_sign_tones(targets).tolist()
    return PointEditor("samples", classes=0, tones=tones, strengths=strengths)
