"""The confusion matrix of one method, and the images in one of its cells."""

import math

import numpy as np

from pyml.arrays import Ints
from pyml.evaluation.digit_images import count_majority_class, make_image_grid
from pyml.evaluation.scores import score_figure
from pyml.evaluation.seal import is_tested, seal_blocks
from pyml.lab import Run
from pyml.labs.six_methods.methods import (
    METHODS,
    format_method,
    get_method,
    get_predictions,
    list_methods,
    select_method,
)
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Figure,
    Figures,
    Labels,
    Note,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Text,
)

DIGITS = list(range(10))
SATURATION_COUNT = 8  # Fixed for all methods, so that their matrices are comparable.


def compute_cells(run: Run) -> tuple[Ints, Ints]:
    """Return the held-out image indices and their cells: 38 is a 3 predicted as an 8."""
    images, predictions = get_predictions(run, is_tested(run, get_method(run)))
    return images, 10 * run.experiment.y[images] + predictions


def make_score_blocks(run: Run, is_test: bool) -> list[Block]:
    label = Text("on_test" if is_test else "in_cv", method=format_method(get_method(run)))
    images, predictions = get_predictions(run, is_test)
    if not len(images):
        return [Figures([Figure(label, "…")]), Note(Text("computing"), lines=2)]
    digits = run.experiment.y[images]
    return score_figure(
        label, int((predictions == digits).sum()), len(images), count_majority_class(digits)
    )


def make_mistakes_scene(run: Run) -> Scene:
    images, cells = compute_cells(run)
    counts = np.bincount(cells, minlength=100)
    error_counts = np.where(np.arange(100) % 11 == 0, -1, counts)
    cell = int(error_counts.argmax()) if run["cell"] is None else run["cell"]
    cell_images = images[cells == cell]
    title = _describe_cell(cell, len(cell_images))
    column_count = max(2, math.ceil(math.sqrt(len(cell_images) / 1.5)))  # Portrait panel.
    row_count = max(3, math.ceil(len(cell_images) / column_count))
    grid = make_image_grid(run.experiment.PIXELS[cell_images], (row_count, column_count), title)
    buttons = [
        Button(format_method(method), sets={"method": method}, pressed=method == get_method(run))
        for method in list_methods(run)
        if method in METHODS
    ]
    choice = select_method(get_method(run), "chosen")
    source = "matrix.test" if is_tested(run, get_method(run)) else "matrix.cv"
    contents = grid if len(cell_images) else Note(Text("matrix.empty"), "empty")
    matrix = Panel(Text(source), [_plot_confusion_matrix(counts, cell)], grow=1.8, first=True)
    return Scene(
        Row([matrix, Panel(title, [contents], first=True)]),
        [
            Buttons(buttons, columns=3),
            *make_score_blocks(run, is_tested(run, get_method(run))),
            *seal_blocks(run, len(run.model["test"]), changes=choice),
        ],
    )


def _describe_cell(cell: int, count: int) -> Text:
    return Text("matrix.cell", digit=cell // 10, answer=cell % 10, count=count)


def _plot_confusion_matrix(counts: Ints, cell: int) -> Plot:
    digits, predictions = np.divmod(np.arange(100), 10)
    is_correct, is_used = digits == predictions, counts > 0
    error_opacity = 0.12 + 0.6 * np.minimum(counts / SATURATION_COUNT, 1)
    boxes = Rects(
        predictions - 0.47, digits - 0.47, predictions + 0.47, digits + 0.47, corner=3,
        tone=np.where(is_used, np.where(is_correct, "accent", "orange"), "muted"),
        opacity=np.where(is_used, np.where(is_correct, 0.22, error_opacity), 0.06),
        sets=[{"cell": index} for index in range(100)],
        tip=[_describe_cell(index, count) for index, count in enumerate(counts.tolist())],
    )  # fmt: skip
    x, y = predictions[cell], digits[cell]
    outline = Rects(
        x - 0.5, y - 0.5, x + 0.5, y + 0.5, opacity=0, outline="ink", corner=4, front=True
    )
    numbers = [str(count) for count in counts[is_used]]
    labels = Labels(predictions[is_used], digits[is_used], numbers, size=13, front=True)
    return Plot(
        [boxes, labels, outline],
        Axis(-0.5, 9.5, Text("matrix.answer"), ticks=DIGITS),
        Axis(9.5, -0.5, Text("matrix.digit"), ticks=DIGITS),
        Text("matrix.description"),
        aspect=1,
        keep_aspect=True,
    )
