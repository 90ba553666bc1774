"""Face glyphs: blue for cats, red for dogs."""

from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.datasets.pets import CAT, DOG
from pyml.scene import Line, Mark, Rects

# The right half of a face, in head radii. An ellipse is (x, y, half width, half height).
CAT_EAR = [(0.15, 0.7), (0.88, 1.25), (0.92, 0.2)]
WHISKERS = [(1.25, -0.08), (0.62, -0.3), (1.22, -0.55)]
CAT_MOUTH = [(0, -0.2), (0.1, -0.44), (0.3, -0.42)]
DOG_EAR = [(0.42, 0.9), (0.9, 0.85), (1.22, 0.2), (1.2, -0.35), (0.92, -0.42), (0.68, 0.1)]
HEADS = {CAT: (0, 0, 1, 0.86), DOG: (0, 0, 0.82, 1)}
EYES = {CAT: (0.4, 0.12, 0.12, 0.19), DOG: (0.32, 0.27, 0.12, 0.13)}
NOSES = {CAT: (0, -0.19, 0.12, 0.08), DOG: (0, -0.22, 0.23, 0.16)}
MUZZLE, TONGUE = (0, -0.42, 0.48, 0.42), (0, -0.8, 0.18, 0.27)


def draw_faces(centres: Floats, y: Ints, radius: float, **head_style: Any) -> list[Mark]:
    """Requires a plot with `keep_aspect`. `head_style` accepts `link` and `tip`."""
    cats, dogs = centres[y == CAT], centres[y == DOG]
    is_dog = (y == DOG)[:, None]
    head, eye, nose = (np.where(is_dog, part[DOG], part[CAT]) for part in (HEADS, EYES, NOSES))
    tones = np.where(y == DOG, "red", "blue")
    return [
        _draw_strokes(cats, CAT_EAR, radius, tone="blue", fill=1, width=1.5),
        draw_ellipses(centres, head, radius, tone="paper"),
        draw_ellipses(centres, head, radius, tone=tones, outline=tones, opacity=0.3, **head_style),
        _draw_strokes(dogs, DOG_EAR, radius, tone="red", fill=1, width=1),
        draw_ellipses(dogs, MUZZLE, radius, tone="paper", opacity=0.8),
        draw_ellipses(dogs, TONGUE, radius, tone="red"),
        _draw_strokes(cats, WHISKERS, radius, tone="blue", width=0.9),
        _draw_strokes(cats, CAT_MOUTH, radius, tone="ink", width=0.8),
        draw_ellipses(centres, eye, radius),
        draw_ellipses(centres, eye * [-1, 1, 1, 1], radius),
        draw_ellipses(centres, nose, radius),
    ]


def draw_ellipses(centres: Floats, shape: Any, radius: float, **style: Any) -> Rects:
    """Return ellipses in data units: unlike `Dots`, they scale with the plot."""
    offset, half_size = np.split(radius * np.asarray(shape), 2, axis=-1)
    corners = np.hstack([centres + offset - half_size, centres + offset + half_size])
    return Rects(*corners.round(2).T, corner=999, **style)


def draw_discs(centres: Floats, radius: float, **style: Any) -> Rects:
    return draw_ellipses(centres, (0, 0, 1, 1), radius, **style)


def _draw_strokes(centres: Floats, vertices: list[Any], radius: float, **style: Any) -> Line:
    """Return `vertices` and their mirror image at each centre, as one NaN-separated line."""
    right_half = np.array([*vertices, (np.nan, np.nan)])
    points = centres[:, None] + radius * np.vstack([right_half, right_half * [-1, 1]])
    return Line(*points.reshape(-1, 2).round(2).T, **style)
