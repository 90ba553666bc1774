"""The prediction of every method for one drawing."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.evaluation.digit_images import (
    MAX_PIXEL_VALUE,
    is_out_of_distribution,
    make_image_grid,
    make_pad_note,
    rasterize_strokes,
)
from pyml.lab import Run
from pyml.labs.six_methods.methods import format_method, list_methods
from pyml.scene import (
    Axis,
    Controls,
    Labels,
    Mark,
    Note,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Text,
    Words,
)
from pyml.scene.pad import make_pad_panel

DigitPrediction = tuple[int, Floats | None]  # The digit, and the class probabilities if available.


def predict_drawing(run: Run) -> dict[str, DigitPrediction]:
    fitted = {method: report["fitted"] for method, report in run.output["reports"].items()}
    return run.cached(_predict_image, fitted, run.cached(rasterize_strokes, run["strokes"]))


def make_drawing_scene(run: Run) -> Scene:
    image = run.cached(rasterize_strokes, run["strokes"])
    preview = make_image_grid(image[None], (1, 1), Text("pad.seen"))
    preview.aspect, preview.x = 2, Axis(-5, 15)  # Margins keep it small in the sidebar.
    note = Note(Text("answers.note"))
    panel = Panel(Text("answers.title"), [_plot_predictions(run), note], first=True)
    return Scene(
        Row([make_pad_panel(run["example"]), panel]),
        [Note(Text("pad.seen")), preview, make_pad_note(run["strokes"]), Controls(["boosting"])],
    )


def _predict_image(fitted: dict[str, Any], image: Floats) -> dict[str, DigitPrediction]:
    def predict_digit(model: Any) -> DigitPrediction:
        X = image[None] / MAX_PIXEL_VALUE
        if not hasattr(model, "predict_proba"):
            return int(model.predict(X)[0]), None
        probabilities = np.zeros(10)  # Digits that the model has not been trained on stay at 0.
        probabilities[getattr(model, "classes_", slice(None))] = model.predict_proba(X)[0]
        return int(probabilities.argmax()), probabilities

    return {method: predict_digit(model) for method, model in fitted.items()} if image.any() else {}


def _plot_predictions(run: Run) -> Plot:
    predictions, methods, digits = predict_drawing(run), list_methods(run), np.arange(10)
    suffix, tone = ("?", "muted") if is_out_of_distribution(run["strokes"]) else ("", "accent")
    marks: list[Mark] = []
    for row, method in enumerate(methods):
        digit, probabilities = predictions.get(method, (None, None))
        heading: list[Words] = [format_method(method)]
        bottom = row + 0.42
        marks.append(Rects(digits - 0.42, row - 0.12, digits + 0.42, bottom, tone="well", corner=2))
        if probabilities is not None:
            if not suffix:
                heading.append(Text("answers.share", share=probabilities.max()))
            tones = np.where(digits == digit, tone, "muted")
            tops = bottom - 0.54 * probabilities
            marks.append(Rects(digits - 0.42, tops, digits + 0.42, bottom, tone=tones, corner=2))
        elif digit is not None:
            box = digit - 0.42, row - 0.12, digit + 0.42, bottom
            marks.append(Rects(*box, tone=tone, opacity=0.2, outline=tone, corner=2))
        label = "?" if digit is None else f"{digit}{suffix}"
        marks += [
            Labels(-0.42, row - 0.12, [heading], anchor="start", dy=-9, bold=True),
            Labels(10.4, row + 0.15, [label], size=28, bold=True, tone=tone),
        ]
    return Plot(
        marks,
        Axis(-0.5, 11, ticks=digits.tolist()),
        Axis(len(methods) - 0.5, -0.5),
        Text("answers.title"),
        aspect=0.95,
    )
