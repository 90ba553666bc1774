"""Heatmaps of a unit's output over the plane."""

from functools import cache

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.labs.network.layout import NEGATIVE_TONE, POSITIVE_TONE, get_bounds
from pyml.plane.regions import make_grid_points
from pyml.scene import Contours, Mark, Raster, quantize_opacity


@cache
def get_pixel_centres(side: int) -> Floats:
    """Return the pixel centres of a heatmap, with shape (side², 2)."""
    return make_grid_points(side) * (side - 1) / side


def reshape_to_images(values: Floats) -> Floats:
    """Reshape (side², unit_count) to (unit_count, side, side). NaN becomes 0."""
    side = round(len(values) ** 0.5)
    return np.where(np.isnan(values), 0, values).T.reshape(-1, side, side)


def normalize_columns(values: Floats) -> Floats:
    """Scale down the columns that exceed [-1, 1], such as a ReLU's, to fit the colour range."""
    return np.asarray(values / np.fmax.reduce(np.abs(values), axis=0, initial=1))


def make_unit_heatmaps(values: Floats, x: Floats, y: Floats, half_side: Floats) -> list[Raster]:
    images = quantize_opacity(0.502 + 0.42 * reshape_to_images(normalize_columns(values)))
    boxes = np.column_stack(get_bounds(x, y, half_side)).round(2).tolist()
    return [
        Raster(pixels, *box, tone=POSITIVE_TONE, low_tone=NEGATIVE_TONE, smooth=True)
        for pixels, box in zip(images, boxes, strict=True)
    ]


def make_plane_heatmap(values: Floats, strength: float) -> list[Mark]:
    """Return a heatmap of `values` in [-1, 1] over the whole plane, with its zero contour."""
    (image,) = reshape_to_images(values[:, None]).clip(-1, 1)
    pixels = quantize_opacity(0.502 + strength * image / 2)
    extent = MAX_COORDINATE * (len(image) - 1) / len(image)
    signs = quantize_opacity(0.502 + np.sign(image) * np.sqrt(np.abs(image)) / 2)
    box = get_bounds(0, 0, MAX_COORDINATE)
    fill = Raster(pixels, *box, tone=POSITIVE_TONE, low_tone=NEGATIVE_TONE, smooth=True)
    return [fill, Contours(signs, -extent, -extent, extent, extent, tone="muted", width=1)]
