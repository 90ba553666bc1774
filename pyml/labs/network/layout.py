"""The coordinates, names and link ids of the diagram's units and edges."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms.plane_network import FEATURES, PlaneNetwork
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.plane.origin import get_class_name
from pyml.scene import Words

WIDTH, HEIGHT = 112, 100
BUTTON_MARGIN = 10  # Above and below the hidden layers.
FEATURE_NAMES = list(FEATURES)
FEATURE_Y = np.linspace(HEIGHT - 4.5, 7, len(FEATURES))
POSITIVE_TONE, NEGATIVE_TONE = "accent", "orange"


class Layout(NamedTuple):
    """Units are ordered by layer, and edges like the flattened weight matrices."""

    layer_x: Floats
    input_half_side: float
    units: list[tuple[int, int]]  # (layer, index within the layer).
    x: Floats
    y: Floats
    half_side: Floats
    links: Any
    edges: tuple[Floats, Floats, Floats, Floats]
    edge_links: Any


def get_unit_link(layer: int, index: int) -> str:
    return f"u{layer}{index}"


def get_unit_name(run: Run, layer: int, index: int) -> Words:
    """Return the display name. Hidden layers have letters: B3 is unit 3 of hidden layer 2."""
    model: PlaneNetwork = run.model
    if layer == 0:
        return FEATURE_NAMES[model.features[index]]
    if layer < len(model.network.weights):
        return f"{ascii_uppercase[layer - 1]}{index + 1}"
    return "ŷ" if model.network.regression else get_class_name(run, model.classes_[index])


def get_sign_tones(values: Floats) -> Any:
    return np.where(values < 0, NEGATIVE_TONE, POSITIVE_TONE)


def get_bounds(x: Any, y: Any, half_side: Any) -> tuple[Any, Any, Any, Any]:
    return x - half_side, y - half_side, x + half_side, y + half_side


def get_layout(model: PlaneNetwork) -> Layout:
    return _compute_layout(tuple(model.features), tuple(model.network.sizes))


@lru_cache(maxsize=4)
def _compute_layout(features: Sequence[int], sizes: Sequence[int]) -> Layout:
    layer_height = HEIGHT - 2 * BUTTON_MARGIN
    pitch = min(layer_height / max(sizes[1:]), 19)
    max_half_side = 0.3 * WIDTH / len(sizes)
    input_half_side, half_side = min(4.6, max_half_side), min(0.42 * pitch, max_half_side, 7)
    layer_x = np.linspace(input_half_side + 0.5, WIDTH - max(half_side, 4) - 0.5, len(sizes))
    layer_y = [
        FEATURE_Y[list(features)],
        *(HEIGHT / 2 - pitch * (np.arange(size) - (size - 1) / 2) for size in sizes[1:]),
    ]
    units = [(layer, index) for layer, size in enumerate(sizes) for index in range(size)]
    x, y = np.repeat(layer_x, sizes), np.concatenate(layer_y)
    half_sides = np.where(np.arange(len(units)) < sizes[0], input_half_side, half_side)
    links = np.array([get_unit_link(*unit) for unit in units])

    unit_indices = np.split(np.arange(len(units)), np.cumsum(sizes)[:-1])
    pairs = [(a, b) for left, right in pairwise(unit_indices) for a in left for b in right]
    source, target = np.transpose(pairs)
    edges = (x[source] + half_sides[source], y[source], x[target] - half_sides[target], y[target])
    edge_links = np.array([f"{links[a]}{links[b]} {links[a]} {links[b]}" for a, b in pairs])
    return Layout(layer_x, input_half_side, units, x, y, half_sides, links, edges, edge_links)
