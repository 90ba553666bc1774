"""The set of points within a radius, for a distance function whose shape is not known."""

from collections.abc import Callable

import numpy as np

from pyml.arrays import Floats
from pyml.plane.regions import PLANE, Area, make_grid_points
from pyml.scene import Contours, Mark, Raster, quantize_opacity

GRID_SIZE = 121


def compute_level_field(distances: Floats, radius: float) -> Floats:
    """Return a field from -1 to 1 on the grid of `distances`, positive within `radius`.

    Near 0 it is linear in the distance from the boundary, so that contours are smooth.
    """
    with np.errstate(all="ignore"):
        slopes = np.reshape(np.gradient(distances), (distances.ndim, *distances.shape))
        magnitude = np.abs(radius - distances) / (2 * np.linalg.norm(slopes, axis=0))
    magnitude = np.nan_to_num(magnitude, nan=1).clip(0.01, 1)
    return np.where(distances <= radius, magnitude, -magnitude)


def make_level_marks(field: Floats, area: Area = PLANE) -> list[Mark]:
    """Return the fill and the outline of the positive part of `field`, with axes (y, x)."""
    return [
        Raster(quantize_opacity(0.12 * (field > 0)), *area, tone="accent", smooth=True),
        Contours(quantize_opacity(0.5 + field / 2), *area, tone="accent", width=2),
    ]


def draw_level_set(
    measure: Callable[[Floats], Floats], radius: float, area: Area = PLANE
) -> list[Mark]:
    """Draw where `measure`, which maps rows of (x, y) to distances, is at most `radius`."""
    distances = measure(make_grid_points(GRID_SIZE, area)).reshape(GRID_SIZE, GRID_SIZE)
    return make_level_marks(compute_level_field(distances, radius), area)
