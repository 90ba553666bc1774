"""The scene of the 5x3 grid, with a diagram of its whole network."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.grid_digits import COLUMNS, ROWS
from pyml.lab import Run
from pyml.labs.digits.common_view import (
    collect_facts,
    describe_prediction,
    is_softmax,
    make_slope_warning,
    plot_loss,
)
from pyml.scene import (
    Axis,
    Button,
    Buttons,
    Cell,
    CellPainter,
    Column,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Mark,
    Num,
    Panel,
    Plot,
    Raster,
    Rects,
    Row,
    Scene,
    Segments,
    Text,
    Words,
    Working,
    quantize_opacity,
)

HIDDEN_COUNT = 8
MAX_TAUGHT_COUNT = 20
LAYER_X = (0.0, 0.42, 0.8)
LAYER_LINKS = ("cell", "hidden", "output")


def make_grid_scene(run: Run) -> Scene:
    state = run.models["small"]
    patterns, digits = run.cached(run.experiment.patterns_with, run["taught"], run["taught_as"])
    grid = Plot(
        [],
        Axis(0, COLUMNS),
        Axis(ROWS, 0),
        Text("grid.title"),
        inputs=[CellPainter("cells", COLUMNS, ROWS)],
        aspect=COLUMNS / ROWS,
        grow=2.2,
        keep_aspect=True,
    )
    digit = run.output["grid_digit"]
    label = Text("unfamiliar" if digit is None else "answer")
    figures = Figures([Figure(label, "?" if digit is None else str(digit), large=True)])
    is_new = not (run["taught"] == run["cells"]).all(axis=1).any()
    is_full = is_new and len(run["taught"]) == MAX_TAUGHT_COUNT
    correct_count = round(state.accuracy * len(digits))
    teach_buttons = [
        Button(str(taught_as), sets={"teach_as": taught_as}, action="teach", disabled=is_full)
        for taught_as in range(10)
    ]
    reset_button = Button(
        Text("grid.forget"), sets={"taught": [], "taught_as": []}, disabled=not len(run["taught"])
    )
    top_panels = [
        Panel(Text("grid.title"), [Row([grid, figures], stay=True)], grow=0.95),
        Panel(Text("network.title"), [_plot_network(run)], grow=2),
    ]
    pattern_plot = run.cached(_plot_patterns, state.network, patterns, digits)
    pattern_title = Text("patterns.title", right=correct_count, total=len(digits))
    bottom_panels = [
        Panel(pattern_title, [pattern_plot], grow=0.95),
        Panel(_make_sum_title(run), [_make_working(run)], grow=2),
    ]
    warning = make_slope_warning(run, run.history["epoch"][0].network)
    return Scene(
        stage=Column([Row(top_panels, grow=3.3), Row(bottom_panels)]),
        side=[
            Controls(["epoch"]),
            plot_loss(run.history["epoch"], run.experiment.EPOCHS, Text("value.epoch")),
            Buttons(
                teach_buttons,
                label=Text("grid.full" if is_full else "grid.teach", limit=MAX_TAUGHT_COUNT),
                columns=5,
            ),
            Buttons([Button(Text("grid.untrain"), sets={"epoch": 0}), reset_button]),
            *([warning] if warning else []),
        ],
        facts=collect_facts(run),
    )


def _get_selected_unit(run: Run) -> tuple[int, int]:
    """Return (layer, index) of the unit whose weighted sum is displayed."""
    top_digit = int(run.output["grid_probabilities"].argmax())
    unit = HIDDEN_COUNT + top_digit if run["unit"] is None else run["unit"]
    return (1, unit) if unit < HIDDEN_COUNT else (2, unit - HIDDEN_COUNT)


def _compute_unit_y(unit_count: int) -> Floats:
    return (np.arange(unit_count) + 0.5) / unit_count


def _make_edges(network: Any, layer: int) -> Segments:
    weights = network.weights[layer]
    sources, targets = np.indices(weights.shape).reshape(2, -1)
    magnitude = np.abs(weights.ravel())
    source_link, target_link = LAYER_LINKS[layer : layer + 2]
    return Segments(
        LAYER_X[layer],
        _compute_unit_y(weights.shape[0])[sources],
        LAYER_X[layer + 1],
        _compute_unit_y(weights.shape[1])[targets],
        tone=np.where(weights.ravel() > 0, "accent", "orange"),
        dashed=weights.ravel() < 0,
        width=(0.4 + 1.1 * magnitude).clip(max=4).round(1),
        opacity=(0.15 + 0.3 * magnitude).clip(max=0.8).round(2),
        link=[
            f"edge-{layer}-{s}-{t} {source_link}-{s} {target_link}-{t}"
            for s, t in zip(sources, targets, strict=True)
        ],
        tip=[Text("network.weight", weight=weight) for weight in weights.ravel().round(2)],
    )


def _plot_network(run: Run) -> Plot:
    network = run.models["small"].network
    cells, hidden, probabilities = run.output["grid_layers"]
    layer, unit = _get_selected_unit(run)
    is_predicted = np.arange(10) == run.output["grid_digit"]
    y_in, y_hidden, y_out = (_compute_unit_y(len(values)) for values in run.output["grid_layers"])
    x_in, x_hidden, x_out = LAYER_X
    marks: list[Mark] = [
        run.cached(_make_edges, network, 0),
        run.cached(_make_edges, network, 1),
        Dots(
            x_in,
            y_in,
            tone=np.where(cells > 0, "ink", "faint"),
            shape="square",
            size=8,
            link=[f"cell-{cell}" for cell in range(len(cells))],
        ),
        Dots(
            LAYER_X[layer], (y_hidden, y_out)[layer - 1][unit], tone="ink", size=(19, 16)[layer - 1]
        ),
        Dots(x_hidden, y_hidden, tone="well", size=15.5),
        Dots(
            x_hidden,
            y_hidden,
            tone=np.where(hidden > 0, "accent", "orange"),
            shape="circle",
            size=15.5,
            opacity=(0.5 * np.abs(hidden).clip(max=1)).round(2),
            link=[f"hidden-{index}" for index in range(HIDDEN_COUNT)],
            sets=[{"unit": index} for index in range(HIDDEN_COUNT)],
            tip=[Text("network.hidden_unit", unit=index + 1) for index in range(HIDDEN_COUNT)],
        ),
        Labels(x_hidden, y_hidden, [Num(value, ".1f") for value in hidden], size=11),
        Dots(
            x_out,
            y_out,
            tone=np.where(is_predicted, "ink", "faint"),
            size=12.5,
            link=[f"output-{digit}" for digit in range(10)],
            sets=[{"unit": HIDDEN_COUNT + digit} for digit in range(10)],
            tip=[Text("network.output_unit", digit=digit) for digit in range(10)],
        ),
        Labels(
            x_out,
            y_out,
            list("0123456789"),
            tone=np.where(is_predicted, "paper", "ink"),
            size=14,
            bold=True,
        ),
        Rects(0.87, y_out - 0.025, 1, y_out + 0.025, tone="well", corner=3),
        Rects(
            0.87, y_out - 0.025, 0.87 + 0.13 * probabilities, y_out + 0.025, tone="accent", corner=3
        ),
        Labels(
            1, y_out, [Num(p, ".0%") for p in probabilities], anchor="end", dx=40, bold=is_predicted
        ),
    ]
    description = describe_prediction(run.output["grid_digit"])
    return Plot(
        marks, Axis(0, 1), Axis(1, 0), description, aspect=0.95, pad=(0, 42, 0, 10), cover=True
    )


def _make_sum_title(run: Run) -> Text:
    layer, unit = _get_selected_unit(run)
    if layer == 1:
        return Text("sum.title", unit=Text("network.hidden_unit", unit=unit + 1))
    return Text("sum.title", unit=Text("network.output_unit", digit=unit))


def _format_factor(value: float, layer: int) -> Words:
    number = Num(value, "d" if layer == 1 else ".2f")
    return ["(", number, ")"] if value < 0 else number


def _make_working(run: Run) -> Working:
    network, layers = run.models["small"].network, run.output["grid_layers"]
    layer, unit = _get_selected_unit(run)
    inputs = layers[layer - 1]
    weights, biases = network.weights[layer - 1], network.biases[layer - 1]
    sums = inputs @ weights + biases
    terms: list[Words] = []
    for source, (weight, value) in enumerate(zip(weights[:, unit], inputs, strict=True)):
        term = Text("sum.term", weight=weight, input=_format_factor(value, layer))
        terms += [Cell(term, link=f"edge-{layer - 1}-{source}-{unit}"), " "]
    line = Text("sum.line", terms=terms, bias=biases[unit], sum=sums[unit])
    outputs = layers[layer]
    arguments = {"sum": sums[unit], "value": outputs[unit]}
    # The algorithm file may be edited, so a formula is shown only if it gives the outputs.
    if layer == 1:
        if np.allclose(outputs, np.tanh(sums)):
            return Working([line, Text("sum.hidden", **arguments)])
        if np.allclose(outputs, network.activate(sums)[0]):
            return Working([line, Text("edited.activation", **arguments)])
    elif np.allclose(sums, network.compute_logits(layers[0][None])):
        if not is_softmax(sums, outputs):
            return Working([line, Text("edited.softmax", share=outputs[unit])])
        arguments |= {"power": np.exp(sums[unit]), "total": np.exp(sums).sum()}
        return Working([line, Text("sum.output", **arguments)])
    return Working([Text("edited.forward", value=outputs[unit])])


def _plot_patterns(network: Any, patterns: Floats, digits: Any) -> Plot:
    """Plot the training patterns, each above its prediction."""
    column_count = 10 if len(digits) <= 20 else 15
    rows, columns = np.divmod(np.arange(len(digits)), column_count)
    left, top = columns * 4.0, rows * 9.5
    predictions = network.predict(patterns)
    width, height = column_count * 4, top[-1] + 9
    images = [quantize_opacity(pattern.reshape(ROWS, COLUMNS)) for pattern in patterns]
    return Plot(
        [
            *(
                Raster(image, x, y, x + COLUMNS, y + ROWS, tone="ink")
                for image, x, y in zip(images, left, top, strict=True)
            ),
            Labels(
                left + 1.5,
                top + 7.2,
                ["✓" if p == d else str(p) for p, d in zip(predictions, digits, strict=True)],
                tone=np.where(predictions == digits, "green", "red"),
                bold=True,
            ),
            Rects(
                left - 0.5,
                top - 0.5,
                left + 3.5,
                top + 8.5,
                opacity=0,
                sets=[{"cells": pattern.astype(int)} for pattern in patterns],
                tip=[
                    Text("patterns.tip", digit=d, answer=p)
                    for p, d in zip(predictions, digits, strict=True)
                ],
            ),
        ],
        Axis(-0.5, width - 0.5),
        Axis(height - 0.5, -0.5),
        Text("patterns.title", right=int((predictions == digits).sum()), total=len(digits)),
        aspect=width / height,
        keep_aspect=True,
    )
