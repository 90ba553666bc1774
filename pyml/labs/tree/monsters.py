"""Draws the monster cards. A card is 10 units wide and 11 high, and y increases downwards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.scene import Line, Mark, Rects

COLUMN_COUNT = 5
CARD_WIDTH, CARD_HEIGHT, GAP = 10, 11, 0.8
TITLE_GAP = 2.8  # The space above the validation cards.
MAX_RADIUS = 99  # A corner radius that turns a rectangle into an ellipse.

EYES: dict[str, list[tuple[float, float, float]]] = {
    "one_eye": [(0, 4.6, 1.3)],
    "two_eyes": [(-1.15, 4.7, 0.95), (1.15, 4.7, 0.95)],
    "three_eyes": [(-1.7, 5, 0.78), (0, 4.2, 0.78), (1.7, 5, 0.78)],
}
SPOTS = [(-2.6, 6.7, 0.5), (2.65, 6.4, 0.42), (-1.7, 8.35, 0.4), (2.05, 8, 0.52), (0.3, 8.7, 0.33)]
HORN = [(0.9, 3.2), (1.9, 2.3), (2.3, 0.7), (3.05, 2.2), (2.5, 4)]
TOOTH = [(0.2, 6.55), (0.7, 7.65), (1.2, 6.55)]
SMILE = [(1.3 * np.sin(angle), 5.9 + 1.3 * np.cos(angle)) for angle in np.linspace(-1.1, 1.1, 7)]


def locate_cards(count: int, training_count: int) -> tuple[Floats, Floats]:
    """Return each card's left and top coordinates. Validation cards start a new row."""
    indices = np.arange(count)
    is_held_out = indices >= training_count
    slots = indices + is_held_out * (-training_count % COLUMN_COUNT)
    rows, columns = np.divmod(slots, COLUMN_COUNT)
    return columns * (CARD_WIDTH + GAP), rows * (CARD_HEIGHT + GAP) + TITLE_GAP * is_held_out


def draw_monsters(cards: Sequence[Sequence[str]], training_count: int) -> list[Mark]:
    """Draw the monsters in grey, because colours are reserved for classes."""
    ellipses: dict[str, list[Any]] = defaultdict(list)
    outlines: dict[str, list[Any]] = defaultdict(list)
    for card, left, top in zip(cards, *locate_cards(len(cards), training_count), strict=True):
        origin = np.array([left + CARD_WIDTH / 2, top + 0.3])
        for layer, ellipse in _list_ellipses(card):
            x, y, rx, ry = ellipse
            ellipses[layer].append(origin + np.array([[x - rx, y - ry], [x + rx, y + ry]]))
        for layer, outline in _list_outlines(card):
            outlines[layer].append(origin + outline)

    def fill_layer(layer: str, tone: str, opacity: float = 1) -> Mark:
        boxes = np.reshape(ellipses[layer], (-1, 4))
        return Rects(*boxes.T, tone=tone, corner=MAX_RADIUS, opacity=opacity)

    def stroke_layer(layer: str, tone: str, width: float, fill: float | None = None) -> Mark:
        gap = np.full((1, 2), np.nan)
        points = np.concatenate([gap, *(part for line in outlines[layer] for part in (line, gap))])
        return Line(*points.round(2).T, tone=tone, width=width, fill=fill)

    return [
        stroke_layer("horns", "ink", 1, fill=1),
        stroke_layer("antennae", "ink", 1.5),
        fill_layer("knobs", "ink"),
        fill_layer("body", "muted"),
        fill_layer("white", "paper"),
        fill_layer("spots", "paper", 0.8),
        fill_layer("dark", "ink"),
        stroke_layer("smile", "paper", 2),
        stroke_layer("teeth", "paper", 0.5, fill=1),
    ]


def _list_ellipses(card: Sequence[str]) -> list[tuple[str, tuple[float, ...]]]:
    """Return (layer, (x, y, x_radius, y_radius)) for each ellipse of the monster."""
    ellipses: list[tuple[str, tuple[float, ...]]] = [("body", (0, 6, 3.5, 3.4))]
    ellipses += [("body", (x, 9.4, 1.05, 0.6)) for x in (-1.6, 1.6)]
    for x, y, r in (eye for trait in card for eye in EYES.get(trait, [])):
        ellipses += [("white", (x, y, r, r)), ("dark", (x, y + 0.1, r / 2, r / 2))]
    if "spots" in card:
        ellipses += [("spots", (x, y, radius, radius)) for x, y, radius in SPOTS]
    if "antennae" in card:
        ellipses += [("knobs", (x, 1, 0.45, 0.45)) for x in (-1.8, 1.8)]
    if "teeth" in card:
        ellipses.append(("dark", (0, 7.05, 1.65, 0.75)))
    return ellipses


def _list_outlines(card: Sequence[str]) -> list[tuple[str, Any]]:
    halves: dict[str, Any] = {
        "horns": HORN,
        "antennae": [(0.8, 3), (1.1, 1.8), (1.8, 1)],
        "teeth": TOOTH,
    }
    outlines = [
        (trait, np.multiply(half, [sign, 1]))
        for trait, half in halves.items()
        if trait in card
        for sign in (-1, 1)
    ]
    return [*outlines, ("smile", np.array(SMILE))] if "smile" in card else outlines
