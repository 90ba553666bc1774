"""The tabs that show one tree: its top levels, and the decision path of an image or drawing."""

import math
from typing import Any

import numpy as np

from pyml.algorithms.tree import ROOT, Tree, copy_fitted_tree, get_depth, get_path
from pyml.arrays import Floats, Ints
from pyml.evaluation.digit_images import (
    IMAGE_SIZE,
    is_out_of_distribution,
    make_image_grid,
    make_image_marks,
    make_pad_note,
    make_pixel_marks,
    rasterize_strokes,
)
from pyml.evaluation.seal import seal_blocks
from pyml.lab import Run
from pyml.labs.tree_depth.curves_view import get_scores, make_score_blocks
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
    Mark,
    Note,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Text,
    Words,
)
from pyml.scene.pad import make_pad_panel

LEVEL_COUNT, LEVEL_HEIGHT, WIDTH = 4, 23, 88  # The last two are in image pixels.
PATH_SHAPES = [(2, 3), (3, 3), (3, 4), (3, 5), (4, 5), (4, 6)]
SAMPLES_SHAPE, MISTAKES_SHAPE = (3, 6), (5, 6)
FINAL_INDEX = -1  # The index of the classifier that is fitted on all training images.


def make_tree_scene(run: Run) -> Scene:
    training = run.model["training"]
    row = min(run["image"], len(training)) - 1
    image, tree = run.experiment.X[training[row]], _get_tree(run)
    node = run["node"]
    while tree and node not in tree.rows:
        node //= 2
    rows = tree.rows[node] if tree else np.arange(len(training))
    visible = rows[: math.prod(SAMPLES_SHAPE)]
    title = Text("top.members", count=len(rows))
    samples = make_image_grid(
        run.experiment.X[training[visible]], SAMPLES_SHAPE, title, marked=visible == row,
        sets=[{"image": index + 1} for index in visible.tolist()],
        tip=[Text("top.image", number=index + 1) for index in visible.tolist()],
    )  # fmt: skip
    diagram = _plot_tree(tree, node, image) if tree else _make_empty_note(run)
    details = Column([Panel(title, [samples], grow=0.6), _make_path_panel(run, tree, image)])
    return Scene(
        Row([Panel(Text("top.title"), [diagram], grow=1.7, first=True), details]),
        [
            Controls(["depth", "image"]),
            _make_figures(run, image, run.experiment.y[training[row]]),
            Note(Text("top.note")),
        ],
    )


def make_drawing_scene(run: Run) -> Scene:
    image = rasterize_strokes(run["strokes"])
    preview = make_image_grid(image[None], (1, 1), Text("pad.seen"))
    path = _make_path_panel(run, _get_tree(run), image)
    figures = _make_figures(run, None if is_out_of_distribution(run["strokes"]) else image)
    details = Column([Panel(Text("pad.seen"), [preview], grow=0.45), path])
    return Scene(
        Row([make_pad_panel(run["example"]), details]),
        [figures, Controls(["depth"]), make_pad_note(run["strokes"])],
    )


def make_mistakes_scene(run: Run) -> Scene:
    X, y = run.experiment.X, run.experiment.y
    subset, key, split_key = (
        ("test", "answers", "test") if run["open_test"] else ("cv", "held_out", "training")
    )
    report, images = run.models["trees"].get(run["depth"]), run.model[split_key]
    predictions = report[key] if report else y
    errors = images[predictions[images] != y[images]]
    selected = max(min(run["mistake"], len(errors) - 1), 0)
    size = math.prod(MISTAKES_SHAPE)
    start = selected - selected % size
    page = errors[start : start + size]
    title = Text(f"mistakes.{subset}", count=len(errors) if report else None)
    plot = make_image_grid(
        X[page], MISTAKES_SHAPE, title, [[f"{y[i]} → {predictions[i]}" for i in page]],
        marked=np.arange(len(page)) == selected - start,
        sets=[{"mistake": start + index} for index in range(len(page))],
        tip=[Text("mistakes.tip", digit=y[i], answer=predictions[i]) for i in page],
    )  # fmt: skip
    next_start = start + size if start + size < len(errors) else 0
    is_disabled = len(errors) <= size
    button = Button(Text("mistakes.more"), sets={"mistake": next_start}, disabled=is_disabled)
    if len(errors):
        tree = _get_tree(run, _find_fold(run, errors[selected]))
        note = Note(Text(f"mistakes.{subset}_note"))
        path = _make_path_panel(run, tree, X[errors[selected]], note)
    else:
        path = Panel(Text("path.title"), [Note(Text("mistakes.none"), "empty")])
    return Scene(
        Row([Panel(title, [plot, Buttons([button])], first=True), path]),
        [
            Controls(["depth"]),
            *make_score_blocks(run, get_scores(run, run["depth"]), subset),
            *seal_blocks(run, len(run.model["test"])),
        ],
    )


def _find_fold(run: Run, image: int) -> int:
    """Return the index of the classifier that was not trained on `image`."""
    folds = enumerate(run.model["folds"])
    return next((fold for fold, (_, val_rows) in folds if image in val_rows), FINAL_INDEX)


def _get_tree(run: Run, fold: int = FINAL_INDEX) -> Tree | None:
    report = run.models["trees"].get(run["depth"])
    if not report or not hasattr(report["classifiers"][fold], "tree_"):
        return None
    rows = run.model["training"] if fold == FINAL_INDEX else run.model["folds"][fold][0]
    classifier = report["classifiers"][fold]
    return run.cached(_convert_model, classifier, run.experiment.X, run.experiment.y, rows)


def _convert_model(fitted: Any, X: Floats, y: Ints, rows: Ints) -> Tree:
    return copy_fitted_tree(fitted, X[rows], y[rows], classes=10)


def _make_empty_note(run: Run) -> Note:
    return Note(Text("no_tree" if run["depth"] in run.models["trees"] else "computing"), "empty")


def _make_figures(run: Run, image: Floats | None, digit: int | None = None) -> Figures:
    report = run.models["trees"].get(run["depth"])
    prediction = "?"
    if report and image is not None and image.any():
        prediction = report["classifiers"][FINAL_INDEX].predict([image])[0]
    figures = [Figure(Text("answer"), str(prediction), large=True)]
    if digit is not None:
        figures.append(Figure(Text("truth"), str(digit), large=True))
    return Figures(figures)


def _compute_mean_images(tree: Tree, nodes: list[int]) -> Floats:
    return np.array([tree.X[tree.rows[node]].mean(axis=0) for node in nodes])


def _describe_node(tree: Tree, node: int) -> Text:
    digit = tree.answers[node]
    return Text("node", count=len(tree.rows[node]), digit=digit, most=tree.counts[node][digit])


def _get_split(tree: Tree, node: int) -> tuple[int, int]:
    """Return the pixel and an integer threshold. Pixels are integers, so ≤ 2.5 equals ≤ 2."""
    pixel, threshold = tree.questions[node]
    return pixel, math.floor(threshold)


def _plot_tree(tree: Tree, selected: int, image: Floats) -> Plot:
    nodes = sorted(node for node in tree.rows if get_depth(node) < LEVEL_COUNT)
    levels = np.array([get_depth(node) for node in nodes])
    centre = ((np.array(nodes) - 2**levels + 0.5) / 2**levels * WIDTH).astype(int)
    left, top_y = centre - IMAGE_SIZE // 2, levels * LEVEL_HEIGHT + 1
    is_on_path = np.isin(nodes, get_path(tree.leaf_of(image)))
    is_split = np.array([node in tree.questions for node in nodes])
    pixels = [tree.questions[node].feature for node in nodes if node in tree.questions]
    parents = np.array([nodes.index(node // 2) for node in nodes[1:]], dtype=int)
    x1, y1, x2, y2 = centre[parents], top_y[parents] + IMAGE_SIZE + 7, centre[1:], top_y[1:] - 0.8
    shares = np.array([len(tree.rows[node]) for node in nodes[1:]]) / len(tree.rows[ROOT])
    tones = np.where(is_on_path, "accent", "muted")

    def format_node(node: int) -> tuple[Words, Words]:
        if node not in tree.questions:
            return Text("leaf"), f"→ {tree.answers[node]}"
        pixel, threshold = _get_split(tree, node)
        name = "pixel" if get_depth(node) < LEVEL_COUNT - 1 else "short_pixel"
        return Text(name, pixel=pixel), f"≤ {threshold}?"

    marks: list[Mark] = [
        Segments(
            x1, y1, x2, y2, tone=tones[1:], width=1.5 + 5 * shares,
            opacity=np.where(is_on_path[1:], 1, 0.35),
        ),
        Labels(
            ((x1 + x2) / 2)[:2], ((y1 + y2) / 2)[:2], [Text("yes"), Text("no")][: len(parents)],
            tone=tones[1:3], dy=-12, bold=True,
        ),
        *make_image_marks(
            _compute_mean_images(tree, nodes), left, top_y, tone="accent",
            opacity=[0.2 * (node == selected) for node in nodes],
            outline=np.where(is_on_path, "accent", "faint"),
            link=[f"node-{node}" for node in nodes], sets=[{"node": node} for node in nodes],
            tip=[_describe_node(tree, node) for node in nodes],
        ),
        make_pixel_marks(np.array(pixels, int), left[is_split], top_y[is_split]),
    ]  # fmt: skip
    for line, texts in enumerate(zip(*map(format_node, nodes), strict=True)):
        y, sizes = top_y + IMAGE_SIZE + 2.2 + 3 * line, np.where(levels < 3, 13, 11)
        marks.append(Labels(centre, y, list(texts), size=sizes, bold=is_on_path))
    height = LEVEL_COUNT * LEVEL_HEIGHT - 5
    x_axis, y_axis = Axis(0, WIDTH), Axis(height, 0)
    return Plot(marks, x_axis, y_axis, Text("top.title"), aspect=WIDTH / height, keep_aspect=True)


def _make_path_panel(
    run: Run, tree: Tree | None, image: Floats, note: Block | None = None
) -> Panel:
    """Show each node on the decision path, with the value of `image` at the node's pixel."""
    title = Text("path.title")
    if tree is None or not image.any():
        message = Note(Text("pad.empty"), "empty") if tree else _make_empty_note(run)
        return Panel(title, [message, note])
    nodes = get_path(tree.leaf_of(image))
    splits = [_get_split(tree, node) for node in nodes[:-1]]
    comparisons = [
        f"{image[pixel]:.0f} {'≤' if image[pixel] <= threshold else '>'} {threshold}"
        for pixel, threshold in splits
    ]
    # Keep the layout fixed while drawing. Elsewhere, a short path gets larger images.
    length = max(run["depth"] + 1, len(nodes)) if run["mode"] == "drawing" else len(nodes)
    shape = next((grid for grid in PATH_SHAPES if math.prod(grid) >= length), PATH_SHAPES[-1])
    name = "pixel" if shape[1] <= 4 else "short_pixel"
    names = [*(Text(name, pixel=pixel) for pixel, _ in splits), Text("leaf")]
    plot = make_image_grid(
        _compute_mean_images(tree, nodes),
        shape,
        title,
        [names, [*comparisons, f"→ {tree.answers[nodes[-1]]}"]],
        marked=np.arange(len(nodes)) == len(splits),
        pixels=[pixel for pixel, _ in splits],
        link=[f"node-{node}" for node in nodes],
        tip=[_describe_node(tree, node) for node in nodes],
    )
    return Panel(title, [plot, note])
