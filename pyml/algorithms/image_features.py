"""Turn a picture into numbers: which way does the hand's outline run, where?

This is a histogram of oriented gradients for each cell of a grid.
"""

import numpy as np

from pyml.arrays import Floats

DIRECTION_COUNT = 8  # ✎
GRID_SIZE = 6  # Cells along each side of the grid, which follows the hand.
CELL_SIZE = 7  # In pixels.
NOISE = 0.03  # A gradient below this is mostly the camera's noise.


def find_edges(channels: Floats, outline: Floats) -> tuple[Floats, Floats]:
    """Return the strength (0 to 1) and the angle of the edge at each pixel."""
    # The gradient: how fast red, green and blue change downwards and across.
    dy, dx = np.gradient(channels, axis=(1, 2))
    strongest = np.argmax(dx**2 + dy**2, axis=0)
    dx, dy = np.choose(strongest, dx), np.choose(strongest, dy)

    length = np.sqrt(dx**2 + dy**2)
    # Only the outline counts, and any clear edge alike, whatever its contrast.
    strength = outline * length**2 / (length**2 + NOISE**2)
    angle = np.arctan2(dy, dx) % np.pi  # Light to dark is like dark to light.
    return strength, angle


def count_directions(
    strength: Floats, angle: Floats, rows: Floats, columns: Floats
) -> Floats:
    """Return the features: a number for each cell and each direction."""
    histograms = np.zeros((GRID_SIZE, GRID_SIZE, DIRECTION_COUNT))
    for direction in range(DIRECTION_COUNT):
        # An edge between two directions counts partly for both.
        offset = abs(angle / np.pi * DIRECTION_COUNT - direction)
        offset = np.minimum(offset, DIRECTION_COUNT - offset)
        edges = strength * np.maximum(1 - offset, 0)
        # rows and columns say which pixels add up to each cell.
        histograms[:, :, direction] = rows @ edges @ columns.T
    # Shares of the total. The root gives short edges more weight.
    return np.sqrt(histograms / (histograms.sum() + 1))
