"""The network diagram: a square for each unit, and a line for each weight."""

from collections.abc import Sequence

import numpy as np

from pyml.algorithms.plane_network import PlaneNetwork
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.network.controls import make_feature_toggles, make_size_buttons
from pyml.labs.network.heatmaps import get_pixel_centres, make_unit_heatmaps, reshape_to_images
from pyml.labs.network.layout import (
    HEIGHT,
    WIDTH,
    Layout,
    get_bounds,
    get_layout,
    get_sign_tones,
    get_unit_name,
)
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Dots,
    Labels,
    Line,
    Mark,
    Num,
    Plot,
    Raster,
    Rects,
    Segments,
    Text,
    get_class_tones,
    quantize_opacity,
)

COARSE_SIDE, FINE_SIDE = 16, 32
MARGIN = 3.5  # For the outer halves of the round buttons.


def flatten_arrays(arrays: Sequence[Floats]) -> Floats:
    return np.concatenate(arrays, axis=None)


def plot_heatmap_diagram(run: Run) -> Plot:
    """Return the diagram in which each unit shows a heatmap of its output over the plane."""
    model: PlaneNetwork = run.model
    layout, input_count = get_layout(model), len(model.features)
    _, *layers = model.forward(get_pixel_centres(COARSE_SIDE if run.is_interactive else FINE_SIDE))
    probabilities = None if model.network.regression else layers.pop()
    signed = slice(input_count, input_count + sum(layer.shape[1] for layer in layers))
    marks: list[Mark] = []
    if layers:
        x, y, half_side = layout.x[signed], layout.y[signed], layout.half_side[signed]
        marks += make_unit_heatmaps(np.hstack(layers), x, y, half_side)
    if probabilities is not None:
        images = quantize_opacity(0.75 * reshape_to_images(probabilities))
        for unit, (image, label) in enumerate(
            zip(images, model.classes_, strict=True), signed.stop
        ):
            box = get_bounds(layout.x[unit], layout.y[unit], layout.half_side[unit])
            marks.append(Raster(image, *box, tone=CLASS_TONES[label], smooth=True))
    weights = flatten_arrays(model.network.weights)
    marks.append(_make_edges(layout, weights, "weight", 1.5, run.is_interactive))
    return _plot_diagram(run, marks, "magnified", has_heatmaps=True)


def plot_value_diagram(
    run: Run, values: Floats, edge_values: Floats, edge_key: str, selection: str | None
) -> Plot:
    """Return the diagram with one value for each unit and one for each edge."""
    model: PlaneNetwork = run.model
    layout = get_layout(model)
    x, y, half_side = layout.x, layout.y, layout.half_side
    strength = np.abs(values)
    strength[: len(model.features)] = 0  # The inputs have a different scale.
    strength /= strength.max(initial=1e-12)
    is_large = half_side > 5
    texts = [_format_value(*pair) for pair in zip(values.tolist(), is_large, strict=True)]
    scale = float(np.abs(edge_values).max(initial=2e-12)) / 2
    marks = [
        _make_edges(layout, edge_values, edge_key, scale, run.is_interactive),
        Rects(*get_bounds(x, y, half_side), tone=get_sign_tones(values), opacity=0.5 * strength),
        Labels(x, y, texts, size=np.where(is_large, 13, 10.5), bold=is_large),
    ]
    if is_large[-1]:
        hidden = slice(len(model.features), -model.network.sizes[-1])
        names = [get_unit_name(run, *unit) for unit in layout.units[hidden]]
        top = y[hidden] + half_side[hidden]
        marks.append(Labels(x[hidden], top, names, dy=9, size=10.5, tone="muted"))
    return _plot_diagram(run, marks, selection, has_heatmaps=False)


def get_selected_unit(run: Run, name: str) -> tuple[int, int] | None:
    """Return (layer, index) from the value `name`, or None unless it is a non-input unit."""
    unit = tuple(run[name].tolist())
    units = get_layout(run.model).units
    return (unit[0], unit[1]) if unit in units and unit[0] > 0 else None


def _format_value(value: float, is_large: bool) -> Num:
    if abs(value) >= 10:
        return Num(value, ".2g")
    return Num(value, ".3f" if is_large and 0 < abs(value) < 0.01 else ".2f")


def _make_edges(
    layout: Layout, values: Floats, key: str, scale: float, is_interactive: bool
) -> Segments:
    strength = np.tanh(np.abs(values) / scale / 1.5)
    max_width = 5 if len(values) < 100 else 2.5
    opacity = 0.3 + 0.6 * strength
    if key == "weight":  # Edges with a weight of 0 are invisible.
        opacity = np.minimum(opacity, 30 * strength)
    return Segments(
        *layout.edges,
        tone=get_sign_tones(values),
        dashed=values < 0,
        width=(0.8 + max_width * strength).round(1),
        opacity=opacity.round(2),
        link=layout.edge_links,
        tip=None if is_interactive else [Text(f"edge.{key}", number=v) for v in values.tolist()],
    )


def _plot_diagram(run: Run, marks: list[Mark], selection: str | None, has_heatmaps: bool) -> Plot:
    model: PlaneNetwork = run.model
    layout, sizes = get_layout(model), model.network.sizes
    non_input = slice(sizes[0], None)
    x, y, half_side = layout.x[non_input], layout.y[non_input], layout.half_side[non_input]
    biases = flatten_arrays(model.network.biases)
    selected = get_selected_unit(run, selection) if selection else None
    tips = [
        Text("unit_tip", name=get_unit_name(run, *unit), bias=bias)
        for unit, bias in zip(layout.units[non_input], biases.tolist(), strict=True)
    ]
    features = list(model.features)
    frames, buttons = run.cached(_make_static_marks, layout, features, sizes, has_heatmaps)
    marks = [
        *marks,
        *frames,
        Rects(
            *get_bounds(x, y, half_side),
            opacity=0,
            outline="muted",
            link=layout.links[non_input],
            tip=tips,
            sets=selection and run.cached(_list_tap_updates, layout, selection, selected),
        ),
        Dots(
            x - half_side,
            y - half_side,
            tone=get_sign_tones(biases),
            size=(2 + 3.5 * np.tanh(np.abs(biases) / 1.5)).round(1),
            shape="circle",
            hollow=biases < 0,
        ),
        *buttons,
    ]
    if len(model.classes_):
        outputs = slice(-sizes[-1], None)
        corner = x[outputs] + half_side[outputs], y[outputs] + half_side[outputs]
        marks.append(Dots(*corner, tone=get_class_tones(model.classes_), size=5.5))
    if selected:
        unit = layout.units.index(selected) - sizes[0]
        dx, dy = half_side[unit] * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        marks.append(Line(x[unit] + dx, y[unit] + dy, tone="ink", width=3))
    return Plot(
        marks,
        Axis(0, WIDTH),
        Axis(-MARGIN, HEIGHT + MARGIN),
        Text("diagram.description", sizes="-".join(map(str, sizes))),
        aspect=WIDTH / (HEIGHT + 2 * MARGIN),
        keep_aspect=True,
        pad=(0, 0, 0, 0),
    )


def _make_static_marks(
    layout: Layout, features: list[int], sizes: list[int], has_heatmaps: bool
) -> tuple[list[Mark], list[Mark]]:
    x, y, half_side = (field[: sizes[0]] for field in (layout.x, layout.y, layout.half_side))
    frames = Rects(*get_bounds(x, y, half_side), opacity=0, outline="muted")
    toggles = make_feature_toggles(layout, features, has_heatmaps)
    return [*toggles, frames], make_size_buttons(layout, sizes[1:-1])


def _list_tap_updates(layout: Layout, name: str, selected: tuple[int, int] | None) -> list[object]:
    """Return what a tap on each unit sets. Tapping the selected unit deselects it."""
    return [{name: [] if unit == selected else list(unit)} for unit in layout.units if unit[0]]
