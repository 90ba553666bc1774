"""A classifier's decision regions, with smooth edges, shaded by its confidence."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_CLASS_COUNT, MAX_COORDINATE
from pyml.lab import Run
from pyml.scene import CLASS_TONES, Contours, Mark, Raster, quantize_opacity

COARSE_GRID_SIZE, FINE_GRID_SIZE = 17, 49  # Each is refined twice, to 65 and 193 samples a side.

# Maps a model and X (sample_count, 2) to shares of shape (sample_count, class_count).
SharePredictor = Callable[[Any, Floats], Floats]
Area = tuple[float, float, float, float]  # Left, bottom, right, top.
PLANE: Area = (-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)


def predict_class_shares(model: Any, X: Floats) -> Floats:
    """Return `predict_proba` if `model` has it, else one-hot `predict`, with a column per class."""
    shares = np.zeros((len(X), MAX_CLASS_COUNT))
    if hasattr(model, "predict_proba"):
        probabilities = model.predict_proba(X)
        classes = getattr(model, "classes_", range(probabilities.shape[1]))
        shares[:, np.asarray(classes, dtype=int)] = probabilities
    else:
        shares[np.arange(len(X)), np.asarray(model.predict(X), dtype=int)] = 1
    return shares


def regions(
    run: Run, model: Any, shares: SharePredictor = predict_class_shares, area: Area = PLANE
) -> tuple[list[Mark], bool]:
    """Return the marks, and whether they are low-resolution, for the scene's `rough`.

    They are cached for as long as `model` is the same object.
    """
    if model is None:
        return [], False
    cache = run.cached(_make_mark_cache, model, shares, area)
    is_coarse = run.is_interactive and FINE_GRID_SIZE not in cache
    size = COARSE_GRID_SIZE if is_coarse else FINE_GRID_SIZE
    if size not in cache:
        cache[size] = make_region_marks(sample_grid(lambda X: shares(model, X), size, area), area)
    return cache[size], is_coarse


def _make_mark_cache(model: Any, shares: SharePredictor, area: Area) -> dict[int, list[Mark]]:
    return {}


def make_grid_points(grid_size: int, area: Area = PLANE) -> Floats:
    """Return rows of (x, y). Reshaped to (grid_size, grid_size), the first row is the bottom."""
    rows, columns = np.divmod(np.arange(grid_size * grid_size), grid_size)
    return _to_coordinates(rows, columns, grid_size, area)


def _to_coordinates(rows: Floats | Ints, columns: Floats | Ints, size: int, area: Area) -> Floats:
    left, bottom, right, top = area
    points = np.empty((len(rows), 2))
    points[:, 0] = left + columns * ((right - left) / (size - 1))
    points[:, 1] = bottom + rows * ((top - bottom) / (size - 1))
    return points


def sample_grid(predict: Callable[[Floats], Floats], grid_size: int, area: Area = PLANE) -> Floats:
    """Return shares with axes (class, row, column). Refinement predicts only near boundaries."""
    shares = predict(make_grid_points(grid_size, area))
    grid: Floats = shares.T.reshape(-1, grid_size, grid_size).astype(np.float32)
    for _ in range(2):
        winners = grid.argmax(axis=0)
        # A new sample lies between different winners if their indices have a non-zero variance.
        mean, mean_square = _upsample_grid(np.array([winners, winners**2], dtype=np.float32))
        is_mixed = mean_square > mean**2
        grid = _upsample_grid(grid)
        rows, columns = np.nonzero(is_mixed)
        if len(rows):
            grid[:, rows, columns] = predict(_to_coordinates(rows, columns, len(is_mixed), area)).T
    return np.asarray(grid)


def _upsample_grid(layers: Floats) -> Floats:
    """Insert the mean between each two adjacent samples along the last two axes."""
    layer_count, grid_size, _ = layers.shape
    upsampled = np.empty((layer_count, 2 * grid_size - 1, 2 * grid_size - 1), dtype=layers.dtype)
    upsampled[:, ::2, ::2] = layers
    upsampled[:, ::2, 1::2] = (layers[:, :, :-1] + layers[:, :, 1:]) / 2
    upsampled[:, 1::2] = (upsampled[:, :-1:2] + upsampled[:, 2::2]) / 2
    return upsampled


def make_region_marks(grid: Floats, area: Area = PLANE) -> list[Mark]:
    """Return fills and contours for `grid`, shares with axes (class, row, column) over `area`."""
    best = grid.max(axis=0)
    present = [label for label, layer in enumerate(grid) if (layer == best).any()]
    layers = grid[present]
    # Pixels extend half a step beyond their samples.
    ends = np.array([-0.5, len(best) - 0.5])
    x1, y1, x2, y2 = _to_coordinates(ends, ends, len(best), area).ravel().tolist()
    fills: list[Mark] = []
    contours: list[Mark] = []
    for index, label in enumerate(present):
        margin = layers[index] - np.delete(layers, index, axis=0).max(axis=0, initial=0)
        pixels = quantize_opacity((margin > 0) * (0.09 + 0.21 * margin))
        fills.append(Raster(pixels, x1, y1, x2, y2, tone=CLASS_TONES[label], smooth=True))
        if index:  # The other classes' contours include all of the first's.
            # The square root concentrates the 256 levels near 0, where the contour lies.
            height = 0.5 + _smooth_grid(np.sign(margin) * np.sqrt(np.abs(margin))) / 2
            contours.append(Contours(quantize_opacity(height), *area, tone="muted"))
    return fills + contours


def _smooth_grid(values: Floats) -> Floats:
    """Blur the staircase edges that hard predictions leave on a grid."""
    for _ in range(2):
        padded = np.concatenate([values[:1], values, values[-1:]])
        values = ((padded[:-2] + 2 * values + padded[2:]) / 4).T
    return values
