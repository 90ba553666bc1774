"""The scene of the freehand pad."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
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
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Figure,
    Figures,
    Labels,
    Note,
    Num,
    Panel,
    Plot,
    Raster,
    Rects,
    Row,
    Scene,
    Text,
    Working,
    quantize_opacity,
)
from pyml.scene.pad import make_pad_panel

TILE_COUNT = 8  # Per row and per column.


def make_pad_scene(run: Run) -> Scene:
    digit, probabilities = run.output["digit"], run.output["probabilities"]
    is_rejected = digit is None and probabilities is not None
    label = Text("unfamiliar" if is_rejected else "answer")
    figures = Figures(
        [
            Figure(label, "?" if digit is None else str(digit), large=True),
            Figure(Text("confidence"), Num(None if digit is None else probabilities[digit], ".0%")),
        ]
    )
    layer_panels = [
        Panel(Text("seen.title"), [_plot_input(run.output["picture"])], grow=0.55),
        Panel(Text("hidden.title"), [_plot_hidden_units(run), Note(Text("hidden.note"))]),
    ]
    output = Panel(
        Text("output.title"),
        [figures, _plot_probabilities(run), _make_working(run)],
        first=True,
        main=True,
    )
    stage = Row([make_pad_panel(run["example"], grow=1.9), Column(layer_panels, grow=1.25), output])
    side: list[Block | None] = [*_make_training_blocks(run)]
    if warning := make_slope_warning(run, run.history["step"][0].network):
        side.append(warning)
    return Scene(stage, side, collect_facts(run))


def _plot_input(image: Floats) -> Plot:
    return Plot(
        [
            Raster(quantize_opacity(image), 0, 0, 1, 1, tone="ink"),
            Rects(0, 0, 1, 1, opacity=0, outline="faint"),
        ],
        Axis(0, 1),
        Axis(1, 0),
        Text("seen.title"),
        aspect=1,
        keep_aspect=True,
    )


def _plot_hidden_units(run: Run) -> Plot:
    """Plot each hidden unit's weights as an image whose opacity grows with its activation."""
    side = len(run.output["picture"])
    activations = run.output["hidden"] * (run.output["probabilities"] is not None)
    # An edited activation may be negative or not finite.
    positive = np.where(np.isfinite(activations), activations, 0).clip(min=0)
    strength = 0.2 + 0.8 * np.sqrt(positive / max(positive.max(), 1e-9))
    tiles = run.cached(_make_weight_tiles, run.model.network, side) * strength[:, None, None]
    mosaic = tiles.reshape(TILE_COUNT, TILE_COUNT, side + 2, side + 2).swapaxes(1, 2)
    rows, columns = np.divmod(np.arange(len(activations)), TILE_COUNT)
    pixels = quantize_opacity(0.5 + mosaic.reshape(TILE_COUNT * (side + 2), -1) / 2)
    tips = [Text("hidden.tip", unit=i + 1, value=a) for i, a in enumerate(activations.round(2))]
    return Plot(
        [
            Raster(
                pixels, 0, 0, TILE_COUNT, TILE_COUNT, tone="accent", low_tone="orange", smooth=True
            ),
            Rects(columns, rows, columns + 1, rows + 1, opacity=0, outline="faint", tip=tips),
        ],
        Axis(0, TILE_COUNT),
        Axis(TILE_COUNT, 0),
        Text("hidden.description", count=int((activations > 0).sum()), total=len(activations)),
        aspect=1,
        keep_aspect=True,
    )


def _make_weight_tiles(network: Any, side: int) -> Floats:
    weights = network.weights[0].T.reshape(-1, side, side)
    scaled = weights / (1.6 * weights.std(axis=(1, 2), keepdims=True) + 1e-9)
    return np.asarray(np.pad(scaled.clip(-1, 1), ((0, 0), (1, 1), (1, 1))))


def _plot_probabilities(run: Run) -> Plot:
    digit = run.output["digit"]
    probabilities = run.output["probabilities"]
    probabilities = np.zeros(10) if probabilities is None else probabilities
    rows = np.arange(10)
    is_predicted = rows == digit
    tones = np.where(is_predicted, "accent", "muted")
    percentages = [Num(p, ".0%") for p in probabilities]
    return Plot(
        [
            Rects(0, rows - 0.32, 1, rows + 0.32, tone="well", corner=3),
            Rects(0, rows - 0.32, probabilities, rows + 0.32, tone=tones, corner=3),
            Labels(0, rows, [str(row) for row in rows], dx=-12, size=14, bold=is_predicted),
            Labels(1, rows, percentages, anchor="end", dx=42, bold=is_predicted),
        ],
        Axis(0, 1),
        Axis(9.5, -0.5),
        describe_prediction(digit),
        pad=(0, 44, 0, 22),
    )


def _make_working(run: Run) -> Working:
    digit = run.output["digit"]
    if run.output["probabilities"] is None:
        return Working([Text("output.nothing"), Text("output.draw")])
    if digit is None:
        return Working([Text("output.unfamiliar"), Text("output.draw")])
    logits = run.model.network.compute_logits(run.output["picture"].reshape(1, -1))[0]
    probabilities = run.output["probabilities"]
    share_key = "output.share" if is_softmax(logits, probabilities) else "edited.softmax"
    return Working(
        [
            Text("output.score", digit=digit, score=logits[digit]),
            Text(share_key, share=probabilities[digit]),
        ]
    )


def _make_training_blocks(run: Run) -> list[Block]:
    if run["pretrained"]:
        reset_button = Button(Text("training.forget"), sets={"pretrained": False, "step": 0})
        return [
            Note(Text("training.ready")),
            Buttons([reset_button]),
            Note(Text("training.limits")),
        ]
    return [
        Controls(["step"]),
        plot_loss(run.history["step"], run.experiment.STEPS, Text("value.step")),
        Figures(
            [
                Figure(Text("loss"), Num(run.model.loss, ".2f")),
                Figure(Text("recognised"), Num(run.model.accuracy, ".0%")),
            ]
        ),
        Note(Text("training.running")),
        Buttons([Button(Text("training.restore"), sets={"pretrained": True, "step": None})]),
    ]
