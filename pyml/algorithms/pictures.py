"""Two feature extractors for RGB images.

`raw_pixels` keeps the colours, so it mostly compares backgrounds, lighting and positions.
`gradient_histograms` keeps the shape: it segments the foreground object, centres a grid on it,
and passes both to `image_features`, for a histogram of outline orientations in each cell.
"""

import numpy as np

from pyml.algorithms.image_features import (
    CELL_SIZE,
    GRID_SIZE,
    count_directions,
    find_edges,
)
from pyml.arrays import Floats, Ints, Picture

RAW_HEIGHT, RAW_WIDTH = 12, 16

TARGET_PIXEL_COUNT = 48 * 64  # The lowest resolution that separates fingers.
COLOUR_LEVELS = 20  # Per channel.


def raw_pixels(picture: Picture) -> Floats:
    """Return `picture` downscaled to shape (RAW_HEIGHT, RAW_WIDTH, 3), from 0 to 1."""
    return resize_image(picture, RAW_HEIGHT, RAW_WIDTH)


def gradient_histograms(picture: Picture) -> Floats:
    """Return orientation histograms of shape (GRID_SIZE, GRID_SIZE, DIRECTION_COUNT).

    Bin d is a line rotated clockwise from the vertical by d / DIRECTION_COUNT · 180°.
    """
    image = downscale_image(picture)
    outline = compute_outline(segment_foreground(image))
    channels = np.ascontiguousarray(image.transpose(2, 0, 1))
    strength, angle = find_edges(channels, outline)
    return count_directions(strength, angle, *make_cell_weights(strength))


def segment_foreground(small: Floats) -> Floats:
    """Return a foreground mask of shape (height, width), from 0 to 1.

    No colour is assumed. A colour is foreground if it is more frequent near the centre than
    further out. Each iteration moves that centre to the foreground of the previous one.
    """
    colours = quantize_colours(small)
    height, width = colours.shape
    mask: Floats = np.full((height, width), 0.5)
    for _ in range(3):
        mask = blur(mask)  # Adjacent pixels tend to belong to the same region.
        row, column = compute_centroid(
            mask**4
        )  # The most confident pixels dominate.
        window = np.outer(
            make_gaussian(height, row, height / 5),
            make_gaussian(width, column, width / 5),
        )
        inside = compute_histogram(colours, window * mask**2)
        outside = compute_histogram(colours, (1 - window) * (1 - mask))
        # The factor 2 favours the background.
        mask = (inside / (inside + 2 * outside + 1e-9))[colours]
    return mask**2  # Squaring suppresses uncertain pixels.


def quantize_colours(small: Floats) -> Ints:
    """Return each pixel's index in a quantised colour cube, with shape (height, width)."""
    grey = (small[..., :1] + small[..., 1:2] + small[..., 2:]) / 3
    # Brightness counts less than hue, so that an unevenly lit wall stays one colour.
    adjusted = 0.5 + 0.5 * (grey - 0.5) + 1.25 * (small - grey)
    levels = np.clip(adjusted * COLOUR_LEVELS, 0, COLOUR_LEVELS - 1).astype(
        np.intp
    )
    return (
        levels[..., 0] * COLOUR_LEVELS + levels[..., 1]
    ) * COLOUR_LEVELS + levels[..., 2]


def compute_histogram(colours: Ints, weights: Floats) -> Floats:
    """Return the normalised colour histogram, blurred to include similar colours, as in shadows."""
    totals = np.bincount(
        colours.ravel(), weights.ravel(), minlength=COLOUR_LEVELS**3
    )
    cube = totals.reshape(COLOUR_LEVELS, COLOUR_LEVELS, COLOUR_LEVELS)
    return blur(cube / (weights.sum() + 1e-9)).ravel()


def compute_outline(mask: Floats) -> Floats:
    """Return the gradient magnitude of `mask`. Blurring first removes speckle noise."""
    dy, dx = np.gradient(blur(blur(mask)))
    return np.asarray(np.sqrt(dy**2 + dx**2), dtype=np.float32)


def make_cell_weights(votes: Floats) -> tuple[Floats, Floats]:
    """Return the weights of rows (GRID_SIZE, height) and of columns (GRID_SIZE, width).

    The grid is centred on `votes`. Its cells overlap, so the features change continuously when
    an edge moves from one cell to the next.
    """
    height, width = votes.shape
    row, column = compute_centroid(votes**2)
    offsets = (np.arange(GRID_SIZE) - (GRID_SIZE - 1) / 2) * CELL_SIZE
    return (
        np.array(
            [
                make_gaussian(height, row + offset, CELL_SIZE / 2)
                for offset in offsets
            ]
        ),
        np.array(
            [
                make_gaussian(width, column + offset, CELL_SIZE / 2)
                for offset in offsets
            ]
        ),
    )


def downscale_image(picture: Picture) -> Floats:
    """Resize to about TARGET_PIXEL_COUNT pixels, keeping the aspect ratio and so the angles."""
    aspect = np.clip(picture.shape[0] / picture.shape[1], 1 / 16, 16)
    height = round((TARGET_PIXEL_COUNT * aspect) ** 0.5)
    return resize_image(picture, height, round(TARGET_PIXEL_COUNT / height))


def resize_image(picture: Picture, height: int, width: int) -> Floats:
    """Resize to shape (height, width, 3), from 0 to 1, by averaging blocks of pixels."""
    old_height, old_width, _ = picture.shape
    # Subsample to about 200 rows, so that the time does not grow with the image's size.
    block = max(1, round(min(old_height, 200) / height))
    rows = (np.arange(height * block) + 0.5) * old_height / (height * block)
    columns = (np.arange(width * block) + 0.5) * old_width / (width * block)
    sample = picture[rows.astype(np.intp)].take(
        columns.astype(np.intp), axis=1
    )
    strips = sample.reshape(height, block, -1, 3).sum(axis=1, dtype=np.float32)
    blocks = sum(strips[:, start::block] for start in range(block))
    return np.asarray(blocks / (255 * block**2))


def blur(values: Floats) -> Floats:
    """Convolve `values` with the kernel (1, 2, 1) / 4 along every axis."""
    for _ in range(values.ndim):
        blurred = 2 * values
        blurred[1:] += values[:-1]
        blurred[0] += values[0]  # Pad with the edge value.
        blurred[:-1] += values[1:]
        blurred[-1] += values[-1]
        blurred *= 0.25
        values = blurred.transpose(
            *range(1, values.ndim), 0
        )  # Move the next axis to the front.
    return values


def compute_centroid(weights: Floats) -> tuple[float, float]:
    """Return the centroid of `weights` as (row, column)."""
    weights = weights + 1e-12  # All zeros give the image's centre.
    height, width = weights.shape
    total = weights.sum()
    row = weights.sum(axis=1) @ np.arange(height) / total
    column = weights.sum(axis=0) @ np.arange(width) / total
    return float(row), float(column)


def make_gaussian(length: int, centre: float, spread: float) -> Floats:
    """Return a Gaussian window over the indices 0 to `length` - 1, with 1 at `centre`."""
    return np.asarray(
        np.exp(-0.5 * ((np.arange(length) - centre) / spread) ** 2)
    )
