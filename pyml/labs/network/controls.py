"""The diagram's controls for the architecture: input features, layer count and unit counts."""

from typing import NamedTuple

import numpy as np

from pyml.algorithms.plane_network import FEATURES, derive
from pyml.labs.network.heatmaps import get_pixel_centres, make_unit_heatmaps
from pyml.labs.network.layout import FEATURE_NAMES, FEATURE_Y, HEIGHT, Layout, get_bounds
from pyml.scene import Dots, Labels, Mark, Rects, Text

MAX_LAYER_COUNT, MAX_UNIT_COUNT = 6, 8
TOUCH_RADIUS = 22


class _SizeButton(NamedTuple):
    x: float
    is_plus: bool
    kind: str  # "unit" or "layer".
    tip: Text
    hidden: list[int] | None  # The hidden layer sizes that a tap sets; None at a limit.


def make_feature_toggles(layout: Layout, features: list[int], has_heatmaps: bool) -> list[Mark]:
    """Return a toggle for each available feature. Those not in `features` are dimmed."""
    x, half_side, y = layout.layer_x[0], layout.input_half_side, FEATURE_Y
    indices = range(len(FEATURES))
    is_on = np.array([index in features for index in indices])
    toggled = [sorted({*features} ^ {index}) for index in indices]
    marks: list[Mark] = []
    if has_heatmaps:
        values = derive(get_pixel_centres(16), indices)
        heatmaps = make_unit_heatmaps(values, np.full(len(y), x), y, np.full(len(y), half_side))
        for heatmap, is_active in zip(heatmaps, is_on, strict=True):
            heatmap.opacity = None if is_active else 0.3
        marks += heatmaps
    tones = np.where(is_on, "ink", "muted")
    return [
        *marks,
        Rects(*get_bounds(x, y, half_side), opacity=0, outline="faint"),
        Labels(x, y - half_side, FEATURE_NAMES, dy=8, tone=tones, bold=is_on, size=11.5),
        Dots(
            x,
            y,
            size=TOUCH_RADIUS,
            opacity=0,
            sets=[{"features": subset} if subset else None for subset in toggled],
            link=[f"u0{features.index(i)}" if i in features else None for i in indices],
            tip=[
                Text(f"feature.{'last' if not subset else 'off' if is_active else 'on'}", name=name)
                for name, is_active, subset in zip(FEATURE_NAMES, is_on, toggled, strict=True)
            ],
        ),
    ]


def make_size_buttons(layout: Layout, hidden: list[int]) -> list[Mark]:
    """Return +/− buttons: for the unit count at hidden layers, the layer count at the output."""
    buttons = []
    for layer, size in enumerate(hidden):
        for step in (1, -1):
            resized = [*hidden[:layer], size + step, *hidden[layer + 1 :]]
            tip = Text("more.unit" if step > 0 else "fewer.unit", layer=layer + 1)
            new_sizes = resized if 1 <= size + step <= MAX_UNIT_COUNT else None
            buttons.append(_SizeButton(layout.layer_x[layer + 1], step > 0, "unit", tip, new_sizes))
    deeper = [*hidden, hidden[-1] if hidden else 4] if len(hidden) < MAX_LAYER_COUNT else None
    shallower = hidden[:-1] if hidden else None
    buttons += [
        _SizeButton(layout.layer_x[-1], True, "layer", Text("more.layer"), deeper),
        _SizeButton(layout.layer_x[-1], False, "layer", Text("fewer.layer"), shallower),
    ]

    x, is_plus, kind, tips, target_sizes = map(list, zip(*buttons, strict=True))
    y = np.where(is_plus, HEIGHT - 0.5, 0.5)
    opacity = [0.3 if sizes is None else 1 for sizes in target_sizes]
    is_layer = np.array(kind) == "layer"
    signs = np.where(is_plus, "+", "−").tolist()
    captions = [Text(f"caption.{name}") for name in kind]
    sign_tones = np.where(is_layer, "paper", "ink")
    updates = [None if sizes is None else {"hidden": sizes} for sizes in target_sizes]
    return [
        Dots(x, y, size=13, tone=np.where(is_layer, "accent", "faint"), opacity=opacity),
        Labels(x, y, signs, size=18, tone=sign_tones, opacity=np.maximum(opacity, is_layer)),
        Labels(x, y, captions, dy=np.where(is_plus, 20, -21), size=11, tone="muted"),
        Dots(x, y, size=TOUCH_RADIUS, opacity=0, tip=tips, sets=updates),
    ]
