"""Images like scikit-learn's 8 x 8 digits: rasterising a drawing, and plotting image grids.

An image is a row of 64 pixels, each from 0 (background) to 16 (ink).
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.algorithms import ink
from pyml.arrays import Floats, Ints
from pyml.datasets import handwriting
from pyml.lab import Derived
from pyml.scene import Axis, Labels, Mark, Note, Plot, Raster, Rects, Text, Words, quantize_opacity

IMAGE_SIZE, MAX_PIXEL_VALUE = 8, 16
BITMAP_SIZE = 32  # The originals were 32 x 32 bits; a pixel is the sum of a 4 x 4 block.
# In bitmap cells. As in the data set, digits are full-height, narrow and similar in ink.
LINE_HEIGHT, LINE_WIDTH, INK_CELL_COUNT, MAX_PEN_RADIUS = 27, 14, 313, 5.5
TILE_SIZE, CAPTION_HEIGHT = IMAGE_SIZE + 2, 3  # In pixels of an image.

EXAMPLE_DRAWING = Derived(
    ["strokes"],
    lambda example: {"strokes": handwriting.make_example((3 + 7 * example) % 10, example)},
)


def rasterize_strokes(strokes: ink.Strokes) -> Floats:
    """Return 64 pixels for `strokes` of any position and size, preprocessed like the data set."""
    lines = [np.array(stroke, dtype=float) for stroke in strokes if len(stroke)]
    if not lines:
        return np.zeros(IMAGE_SIZE * IMAGE_SIZE)
    # Ignore zero-length strokes (accidental taps), unless there are no others.
    lines = [line for line in lines if np.ptp(line, axis=0).any()] or [lines[0][[0, 0]]]
    is_joined = np.concatenate([np.arange(len(line)) > 0 for line in lines])[1:]
    raw_x, raw_y = np.concatenate(lines).T
    _, x, y = ink.trace_cells(raw_x[None], raw_y[None], is_joined[None])

    scale = LINE_HEIGHT / (ink.GRID_SIZE - 1)
    width, height = max(float(np.ptp(x)), 1), max(float(np.ptp(y)), 1)
    scale *= min(max(width / height, 1), 2)  # Wide digits fill the height too, but a dash does not.
    x = (x - x.mean()) * min(scale, LINE_WIDTH / width)
    y = (y - (y.min() + y.max()) / 2) * scale
    centres = np.arange(BITMAP_SIZE) - (BITMAP_SIZE - 1) / 2
    distances_sq = ((centres[:, None, None] - y) ** 2 + (centres[:, None] - x) ** 2).min(axis=2)
    # Choose the pen radius that inks the data set's usual cell count, so a plain 1 is a wide bar.
    radius_sq = min(np.sort(distances_sq, axis=None)[INK_CELL_COUNT - 1], MAX_PEN_RADIUS**2)
    blocks = (distances_sq <= radius_sq + ink.EPSILON).reshape(IMAGE_SIZE, 4, IMAGE_SIZE, 4)
    return np.asarray(blocks.sum(axis=(1, 3)), dtype=float).ravel()


def make_image_marks(images: Floats, left: Any, top: Any, **style: Any) -> list[Mark]:
    """Return framed `images` at the integer corners (`left`, `top`). A pixel is 1; y is down."""
    if not len(images):
        return []
    canvas = np.zeros((max(top) + IMAGE_SIZE, max(left) + IMAGE_SIZE))
    for image, x, y in zip(images, left, top, strict=True):
        canvas[y : y + IMAGE_SIZE, x : x + IMAGE_SIZE] = image.reshape(IMAGE_SIZE, IMAGE_SIZE)
    frames: dict[str, Any] = {"opacity": 0, "outline": "faint", "corner": 2} | style
    pixels = quantize_opacity(canvas / MAX_PIXEL_VALUE)
    return [
        Raster(pixels, 0, 0, canvas.shape[1], canvas.shape[0], tone="ink"),
        Rects(left - 0.3, top - 0.3, left + IMAGE_SIZE + 0.3, top + IMAGE_SIZE + 0.3, **frames),
    ]


def make_pixel_marks(pixels: Ints, left: Any, top: Any) -> Rects:
    """Highlight one pixel in each image; `pixels` are flat indices."""
    rows, columns = np.divmod(pixels, IMAGE_SIZE)
    x, y = left + columns, top + rows
    return Rects(x, y, x + 1, y + 1, tone="orange", outline="orange", front=True)


def make_image_grid(
    images: Floats,
    shape: tuple[int, int],
    description: Words,
    captions: Sequence[Sequence[Words]] = (),
    marked: Any = False,
    pixels: Sequence[int] = (),
    **style: Any,
) -> Plot:
    """Plot as many `images` as fit `shape` (rows, columns). Fewer do not change the plot's size.

    `captions` has a list per line beneath the images. `marked` images, and `pixels` of the first
    images, are highlighted. `style` (`sets`, `tip`, `link`) applies to the frames.
    """
    count = min(len(images), shape[0] * shape[1])
    height = TILE_SIZE + CAPTION_HEIGHT * len(captions)
    rows, columns = np.divmod(np.arange(count), shape[1])
    left, top = columns * TILE_SIZE + 1, rows * height + 1
    is_marked = np.broadcast_to(marked, len(images))[:count]
    style = {name: values[:count] for name, values in style.items()}
    outline = np.where(is_marked, "orange", "faint")
    marks = make_image_marks(
        images[:count], left, top, tone="orange", opacity=0.15 * is_marked, outline=outline, **style
    )
    marks.append(make_pixel_marks(np.array(pixels, int), left[: len(pixels)], top[: len(pixels)]))
    for line, texts in enumerate(captions):
        x, y = left + IMAGE_SIZE / 2, top + IMAGE_SIZE + 0.5
        marks.append(Labels(x, y, list(texts[:count]), dy=8 + 14 * line, bold=is_marked))
    x_axis, y_axis = Axis(0, shape[1] * TILE_SIZE), Axis(shape[0] * height, 0)
    aspect = x_axis.end / y_axis.start
    return Plot(marks, x_axis, y_axis, description, aspect=aspect, keep_aspect=True)


def count_majority_class(labels: Ints) -> int:
    """Return the majority baseline's number of correct predictions on `labels`."""
    return int(np.bincount(labels).max())


def is_out_of_distribution(strokes: ink.Strokes) -> bool:
    return len(strokes) > 0 and not handwriting.is_digit(strokes)


def make_pad_note(strokes: ink.Strokes) -> Note:
    if is_out_of_distribution(strokes):
        return Note(Text("pad.unfamiliar"), "notice")
    return Note(Text("pad.note"))
