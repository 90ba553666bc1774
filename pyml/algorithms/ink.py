"""Rasterises pen strokes to a network's input image.

The image is invariant to position, size, pen speed, and the order and direction of the strokes.
Every step processes a batch: the points of all drawings are in the flat arrays `x` and `y`, and
`owner` holds each point's drawing index.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyml.arrays import Floats, Ints

Strokes = Sequence[
    Sequence[Sequence[float]] | Floats
]  # strokes -> points -> [x, y], with y down

SIZE = 16  # The side of an image, in pixels.
GRID_SIZE = (
    37  # The side of the finer grid on which strokes are traced, in cells.
)
INK_STD = (
    0.24 * SIZE
)  # The standard deviation of the ink in an image, in pixels.
MAX_SLANT = 0.6  # The largest shear dx / dy to correct; more counts as the digit's shape.
EPSILON = 1e-6  # Keeps rounding errors from deciding the cell of a point on a border.


def picture(strokes: Strokes) -> Floats:
    """Return an image of shape (SIZE, SIZE), from 0 (background) to 1 (ink)."""
    lines = [
        np.array(stroke, dtype=float) for stroke in strokes if len(stroke)
    ]
    if not lines:
        return np.zeros((SIZE, SIZE))
    for index, line in enumerate(lines):
        if line.shape[1:] != (2,) or not np.isfinite(line).all():
            raise ValueError(
                f"each point must be two finite numbers, got {line} in stroke {index}"
            )
    # Ignore zero-length strokes (accidental taps), unless there are no others.
    moving_lines = [line for line in lines if (line != line[0]).any()]
    lines = moving_lines or [tap[[0, 0]] for tap in lines]
    pen_down = np.concatenate([np.arange(len(line)) > 0 for line in lines])[1:]
    x, y = (
        np.concatenate(lines).T / 2
    )  # Halved, so that no difference can overflow.
    return rasterize_batch(x[None], y[None], pen_down[None]).reshape(
        SIZE, SIZE
    )


def rasterize_batch(
    x: Floats, y: Floats, pen_down: NDArray[np.bool_]
) -> Floats:
    """Return images of shape (drawing_count, SIZE²); `x` and `y` are (drawing_count, point_count).

    `pen_down[drawing, i]` says whether a line joins point i to point i + 1. Each drawing needs
    at least one such line.
    """
    owner, x, y = trace_cells(x, y, pen_down)
    x, y = normalize_points(owner, x, y)
    return render_points(owner, x, y)


def trace_cells(
    x: Floats, y: Floats, pen_down: NDArray[np.bool_]
) -> tuple[Ints, Floats, Floats]:
    """Return the drawing index, column and row of each grid cell that a line crosses.

    Each cell is listed once per drawing, however often it is crossed.
    """
    x, y = x - x.min(axis=1, keepdims=True), y - y.min(axis=1, keepdims=True)
    extent = np.maximum(x, y).max(axis=1, keepdims=True)
    extent[extent == 0] = 1  # A single point.
    # Complex numbers let one array carry both coordinates.
    points = (x / extent + 1j * (y / extent)) * (GRID_SIZE - 1)
    starts, vectors = points[:, :-1][pen_down], np.diff(points)[pen_down]

    # Subdivide each line and sample the midpoints. With a step of a quarter of a cell, sparse and
    # dense strokes cross nearly the same cells.
    step_counts = (4 * np.abs(vectors) + EPSILON).astype(int) + 1
    line_index = np.repeat(np.arange(len(step_counts)), step_counts)
    step_index = (
        np.arange(len(line_index))
        - (np.cumsum(step_counts) - step_counts)[line_index]
    )
    midpoints = starts[line_index] + (vectors / step_counts)[line_index] * (
        step_index + 0.5
    )

    is_crossed = np.zeros((len(x), GRID_SIZE, GRID_SIZE), dtype=bool)
    rows, columns = (
        (axis + 0.5 + EPSILON).astype(int)
        for axis in (midpoints.imag, midpoints.real)
    )
    is_crossed[np.nonzero(pen_down)[0][line_index], rows, columns] = True
    owner, cell = np.divmod(np.flatnonzero(is_crossed), GRID_SIZE * GRID_SIZE)
    rows, columns = np.divmod(cell, GRID_SIZE)
    return owner, columns.astype(float), rows.astype(float)


def normalize_points(
    owner: Ints, x: Floats, y: Floats
) -> tuple[Floats, Floats]:
    """Return `x` and `y` with each drawing centred, deskewed and scaled to pixels."""
    cell_counts = np.bincount(owner)

    def compute_mean(values: Floats) -> Floats:
        return np.bincount(owner, values) / cell_counts

    x, y = x - compute_mean(x)[owner], y - compute_mean(y)[owner]
    height = np.sqrt(
        compute_mean(y * y) + 1
    )  # The 1 gives points and straight lines a thickness.
    slant = np.clip(compute_mean(x * y) / height**2, -MAX_SLANT, MAX_SLANT)
    x = x - slant[owner] * y
    width = np.sqrt(compute_mean(x * x) + 1)
    # Stretch the shorter side only partly, or a thin 1 would fill the whole image.
    longer_side = np.maximum(width, height)
    x_scale = INK_STD / np.sqrt(width * longer_side)
    y_scale = INK_STD / np.sqrt(height * longer_side)
    centre = (SIZE - 1) / 2
    return centre + x * x_scale[owner], centre + y * y_scale[owner]


def render_points(owner: Ints, x: Floats, y: Floats) -> Floats:
    """Return flat images of the points. Antialiasing makes a small shift a small change."""
    drawing_count = int(owner.max(initial=-1)) + 1
    x, y = x.clip(0, SIZE - 1 - EPSILON), y.clip(0, SIZE - 1 - EPSILON)
    column, row = x.astype(int), y.astype(int)
    dx, dy = x - column, y - row
    pixel = (owner * SIZE + row) * SIZE + column
    # Bilinear weights distribute each point over its four surrounding pixels.
    ink = np.zeros(drawing_count * SIZE * SIZE)
    for row_step, y_weight in (0, 1 - dy), (SIZE, dy):
        for column_step, x_weight in (0, 1 - dx), (1, dx):
            ink += np.bincount(
                pixel + (row_step + column_step), y_weight * x_weight, len(ink)
            )
    rows = ink.reshape(drawing_count, SIZE * SIZE)
    # Normalise the intensity: a jittery line crosses more cells, but must not be darker.
    mean_intensity = (rows * rows).sum(axis=1, keepdims=True) / rows.sum(
        axis=1, keepdims=True
    )
    images: Floats = np.minimum(rows / mean_intensity, 1)
    return images
