"""Synthetic hand images, for using the camera lab without a camera.

A hand is a stack of capsules (lines with a thickness and round ends), painted back to front.
"""

import cmath
import random
from functools import reduce
from typing import NamedTuple

import numpy as np

from pyml.arrays import Floats, Picture

HEIGHT, WIDTH = 96, 128
EDGE_STEPS = 6  # Antialiasing levels: few, so that the images compress well.

SKIN_TONES = np.array([(255, 222, 196), (236, 184, 142), (190, 132, 90), (116, 76, 54)])
BACKGROUNDS = np.array(
    [
        (186, 218, 246),
        (186, 232, 206),
        (214, 200, 242),
        (248, 240, 160),
        (244, 196, 226),
        (168, 226, 228),
        (220, 226, 236),
    ]
)
SLEEVES = np.array([(66, 112, 190), (52, 144, 128), (128, 96, 184), (206, 84, 96), (84, 98, 122)])


class Capsule(NamedTuple):
    """In pixels from the middle of the hand, with x towards the wrist and y downwards."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float


Part = list[Capsule]  # Drawn as one shape with one outline.

PALM = [
    Capsule((6, -6), (14, -3), 13),
    Capsule((6, 7), (14, 4), 13),
    Capsule((20, 0.5), (44, 0.5), 11.5),
]
THUMB_ROOT = [Capsule((16, -5), (20, -1), 10.5)]
SLEEVE = [Capsule((48, y), (140, y * 1.3), 7.5) for y in (-8.5, 0.5, 9.5)]
CUFF = [Capsule((42, -10), (42, 11), 4.5)]
CURLED_FINGERS = [
    [Capsule((-11, -14), (1, -14), 5.2)],
    [Capsule((-13, -4.4), (2, -4.4), 5.2)],
    [Capsule((-12, 5.2), (2, 5.2), 5.2)],
    [Capsule((-9, 14.6), (2, 14.6), 4.8)],
]

# Each gesture is a list of parts, from the back to the front.
POSES: dict[str, list[Part]] = {
    "rock": [
        PALM,
        *reversed(CURLED_FINGERS),
        [Capsule((17, -8), (5, -15), 6.2), Capsule((5, -15), (-2, -1), 5.2)],
    ],
    "paper": [
        [
            *PALM,
            Capsule((0, -13.5), (-32, -19), 4.7),
            Capsule((0, -4), (-38, -5.5), 4.8),
            Capsule((0, 5.5), (-34, 8.5), 4.7),
            Capsule((0, 15), (-25, 21), 4.2),
            Capsule((17, -7), (11, -19), 6.6),
            Capsule((11, -20), (2, -32), 5.2),
        ]
    ],
    "scissors": [
        [*PALM, Capsule((0, -12.5), (-34, -23), 5), Capsule((0, -4), (-38, 1), 5)],
        [Capsule((-7, 15.5), (5, 14.5), 4.6)],
        [Capsule((-10, 7), (5, 6), 4.9)],
        [Capsule((17, -7), (7, -10), 5.6), Capsule((7, -10), (0, 3), 5.2)],
    ],
}
GESTURES = tuple(POSES)


def draw_hand(gesture: str, seed: int) -> Picture:
    """Return a (96, 128, 3) image of `gesture`. `seed` sets colours, position, size and angle."""
    if gesture not in POSES:
        raise ValueError(f"gesture must be one of {GESTURES}, got {gesture!r}")
    rng = random.Random(f"{gesture} {seed}")
    tone = rng.uniform(0, len(SKIN_TONES) - 1)
    skin = SKIN_TONES[int(tone)] * (1 - tone % 1) + SKIN_TONES[int(tone) + 1] * (tone % 1)
    sleeve = SLEEVES[rng.randrange(len(SLEEVES))]
    canvas = np.empty((3, HEIGHT, WIDTH), dtype=np.float32)
    canvas[:] = BACKGROUNDS[rng.randrange(len(BACKGROUNDS)), :, None, None]

    # As complex numbers x + iy, points are rotated and scaled by a single multiplication.
    centre = complex(66 + rng.uniform(-10, 10), 52 + rng.uniform(-6, 6))
    transform = cmath.rect(rng.uniform(0.92, 1.15), rng.uniform(-0.2, 0.4))

    def draw_part(part: Part, colour: Floats, has_outline: bool = True) -> None:
        rows, columns = get_bounding_slices(part, centre, transform)
        distance = compute_signed_distance(part, centre, transform, rows, columns)
        if has_outline:
            fill_shape(canvas[:, rows, columns], distance - 0.65, colour * 0.52)
        fill_shape(canvas[:, rows, columns], distance + 0.65, colour)

    for part in POSES[gesture]:
        draw_part(part, skin)
    draw_part(THUMB_ROOT, skin, has_outline=False)  # Hides the outline between thumb and palm.
    draw_part(SLEEVE, sleeve)
    draw_part(CUFF, (sleeve + 255) / 2)
    return np.ascontiguousarray(canvas.round().astype(np.uint8).transpose(1, 2, 0))


def get_bounding_slices(part: Part, middle: complex, turn: complex) -> tuple[slice, slice]:
    """Return the row and column slices that bound `part`. Painting only these is much faster."""
    ends = [middle + turn * complex(*end) for capsule in part for end in capsule[:2]]
    margin = max(capsule.radius for capsule in part) * abs(turn) + 3

    def make_slice(coordinates: list[float], size: int) -> slice:
        bounds = min(coordinates) - margin, max(coordinates) + margin
        low, high = (min(max(int(bound), 0), size) for bound in bounds)
        return slice(low, high)

    rows = make_slice([end.imag for end in ends], HEIGHT)
    return rows, make_slice([end.real for end in ends], WIDTH)


def compute_signed_distance(
    part: Part, middle: complex, turn: complex, rows: slice, columns: slice
) -> Floats:
    """Return each pixel's signed distance to `part`, negative inside."""
    distances: list[Floats] = []
    for capsule in part:
        start = middle + turn * complex(*capsule.start)
        line = middle + turn * complex(*capsule.end) - start
        x = np.arange(WIDTH, dtype=np.float32)[columns] - start.real
        y = np.arange(HEIGHT, dtype=np.float32)[rows, None] - start.imag
        t = ((x * line.real + y * line.imag) / abs(line) ** 2).clip(0, 1)
        line_distance = np.sqrt((x - t * line.real) ** 2 + (y - t * line.imag) ** 2)
        distances.append(line_distance - capsule.radius * abs(turn))
    return reduce(np.minimum, distances)


def fill_shape(canvas: Floats, distance: Floats, colour: Floats) -> None:
    """Fill `canvas` with `colour` where `distance` is negative, with antialiased edges."""
    coverage = np.rint((0.5 - distance).clip(0, 1) * EDGE_STEPS) / EDGE_STEPS
    canvas += coverage * (colour.astype(np.float32)[:, None, None] - canvas)
