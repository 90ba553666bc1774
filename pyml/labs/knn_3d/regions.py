"""Selects the level of detail of the decision regions, and caches their surfaces."""

from functools import cache
from typing import Any

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.knn_3d.shading import render_surfaces
from pyml.labs.knn_3d.surfaces import compute_fields, extract_surfaces
from pyml.scene import Mark

COARSE_SIDE, FINE_SIDE = 13, 25  # Samples per axis of the prediction grid.
# Levels of detail: (samples per axis, whether to upsample, raster side in pixels).
LOW_DETAIL = (COARSE_SIDE, False, 72)
MEDIUM_DETAIL = (FINE_SIDE, False, 120)
HIGH_DETAIL = (FINE_SIDE, True, 220)


class RegionRenderer:
    """One model's regions. The model predicts once for each grid size, whatever the view."""

    def __init__(self, model: Any, points: Floats, as_clouds: bool) -> None:
        fields = cache(lambda side: compute_fields(model, points, side, as_clouds))
        self._get_surfaces = cache(lambda side, upsample: extract_surfaces(fields(side), upsample))
        self._idle_view: list[float] | None = None

    def make_marks(self, run: Run) -> tuple[list[Mark], bool]:
        view = run["view"].tolist()
        if not run.is_interactive or view == self._idle_view:
            level, self._idle_view = HIGH_DETAIL, view
        else:
            level = LOW_DETAIL if self._idle_view is None else MEDIUM_DETAIL
        side, upsample, raster_side = level
        surfaces = self._get_surfaces(side, upsample)
        return run.cached(render_surfaces, surfaces, run["view"], raster_side), level != HIGH_DETAIL


def render_regions(run: Run) -> tuple[list[Mark], bool]:
    """Return the marks, and whether they have reduced resolution."""
    if run["regions"] == "none":
        return [], False
    as_clouds = run["regions"] == "clouds"
    return run.cached(RegionRenderer, run.model, run.models["points"], as_clouds).make_marks(run)
