"""The forest, thumbnails of its trees, and the aggregation of their predictions."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_CLASS_COUNT, MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.forest import panels
from pyml.plane.origin import get_class_name
from pyml.plane.panels import QUERY, plane_panel
from pyml.plane.regions import make_grid_points, predict_class_shares, regions
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Column,
    Dots,
    Labels,
    Line,
    Mark,
    Num,
    Panel,
    Plot,
    Raster,
    Rects,
    Row,
    Scene,
    Table,
    Text,
    Words,
    get_class_tones,
    quantize_opacity,
)

FOREST_SETTINGS = ["depth", "bootstrap", "draw_feature"]
COLUMN_COUNT, ROW_COUNT = 5, 2
PAGE_SIZE = COLUMN_COUNT * ROW_COUNT
TILE_SIZE, GAP = 40, 3  # In thumbnail pixels, which are the gallery's unit.
WIDTH, HEIGHT = COLUMN_COUNT * (TILE_SIZE + GAP) - GAP, ROW_COUNT * (TILE_SIZE + GAP) - GAP
BAR_BOTTOM, BAR_HEIGHT = -23, 15  # The bar chart below the thumbnails.
TILE_GRID = (make_grid_points(TILE_SIZE) * (1 - 1 / TILE_SIZE)).astype(np.float32)  # Pixel centres.


def make_forest_scene(run: Run) -> Scene:
    predict = _predict_probabilities if "answers" in run.output else predict_class_shares
    background, is_rough = regions(run, run.model, predict)
    title = Text("picture.forest", count=panels.count_trees(run))
    plane = plane_panel(run, title, background, [QUERY], grow=panels.PLANE_GROW)
    blocks: list[Block] = [panels.make_empty_note(run)]
    if "answers" in run.output:
        blocks = [_plot_gallery(run), _make_vote_table(run)]
    panel = Panel(Text("vote.title"), blocks, grow=2.1, first=True)
    details = Column([panel, panels.make_score_panel(run)])
    return Scene(Row([plane, details]), panels.make_sidebar(run, FOREST_SETTINGS), rough=is_rough)


def _predict_probabilities(forest: Any, X: Floats) -> Floats:
    """`predict_proba` without validation and joblib, which take longer than the trees."""
    points, shares = X.astype(np.float32), np.zeros((len(X), MAX_CLASS_COUNT))
    trees = [tree.tree_ for tree in forest.estimators_]
    shares[:, forest.classes_] = sum(tree.predict(points) for tree in trees) / len(trees)
    return shares


def _get_page_range(run: Run) -> range:
    first = panels.get_tree_index(run) // PAGE_SIZE * PAGE_SIZE
    return range(first, min(first + PAGE_SIZE, len(run.output["answers"])))


def _compute_tile_corners(count: int) -> tuple[Any, Any]:
    """Return the left and bottom coordinates of `count` thumbnails, in reading order."""
    rows, columns = np.divmod(np.arange(count), COLUMN_COUNT)
    return columns * (TILE_SIZE + GAP), (ROW_COUNT - 1 - rows) * (TILE_SIZE + GAP)


def _plot_gallery(run: Run) -> Plot:
    page, classes = _get_page_range(run), run.model.classes_
    left, bottom = _compute_tile_corners(len(page))
    x, y = (run["query"] + MAX_COORDINATE) / (2 * MAX_COORDINATE) * TILE_SIZE
    tones = get_class_tones(classes[run.output["answers"][page].argmax(axis=1)])
    numbers = [tree + 1 for tree in page]
    marks = [
        *run.cached(_rasterize_trees, [run.model.estimators_[tree] for tree in page], classes),
        Labels(left, bottom + TILE_SIZE, [str(n) for n in numbers], anchor="start", dx=4, dy=10),
        Dots(left + x, bottom + y, tone="paper", size=7.5),
        Dots(left + x, bottom + y, tone=tones, size=4.5, link=[f"tree-{n}" for n in numbers]),
        Rects(
            left,
            bottom,
            left + TILE_SIZE,
            bottom + TILE_SIZE,
            opacity=0,
            outline="faint",
            link=[f"tree-{number}" for number in numbers],
            sets=[{"tree": number, "mode": "tree"} for number in numbers],
            tip=[Text("vote.open", number=number) for number in numbers],
        ),
        *_make_probability_bars(run),
    ]
    aspect = WIDTH / (HEIGHT - BAR_BOTTOM)
    axes = Axis(0, WIDTH), Axis(BAR_BOTTOM, HEIGHT)
    return Plot(marks, *axes, Text("vote.gallery"), aspect=aspect, keep_aspect=True)


def _rasterize_trees(trees: list[Any], classes: Any) -> list[Mark]:
    """Return the decision regions of all `trees` as one raster per class."""
    layers = np.zeros((len(classes), HEIGHT, WIDTH), dtype=np.uint8)
    for tree, left, bottom in zip(trees, *_compute_tile_corners(len(trees)), strict=True):
        shares = tree.tree_.value[:, 0].T  # Shape (classes, nodes).
        is_predicted = shares.argmax(axis=0) == np.arange(len(classes))[:, None]
        leaves = tree.apply(TILE_GRID, check_input=False).reshape(TILE_SIZE, TILE_SIZE)
        opacities = quantize_opacity(is_predicted * 0.45 * shares)
        layers[:, bottom : bottom + TILE_SIZE, left : left + TILE_SIZE] = opacities[:, leaves]
    return [
        Raster(layer, 0, 0, WIDTH, HEIGHT, tone=tone)
        for layer, tone in zip(layers, get_class_tones(classes), strict=True)
    ]


def _make_probability_bars(run: Run) -> list[Mark]:
    """Return one stacked bar per tree, of its class probabilities for the query."""
    per_tree, page = run.output["answers"], _get_page_range(run)
    trees, classes = np.nonzero(per_tree)
    tops = BAR_BOTTOM + BAR_HEIGHT * per_tree.cumsum(axis=1)[trees, classes]
    step, top = WIDTH / run.experiment.MOST_TREES, BAR_BOTTOM + BAR_HEIGHT
    numbers = np.arange(1, len(per_tree) + 1)
    return [
        Rects(0, BAR_BOTTOM, WIDTH, top, tone="well"),
        Rects(
            (trees + 0.1) * step,
            tops - BAR_HEIGHT * per_tree[trees, classes],
            (trees + 0.9) * step,
            tops,
            tone=get_class_tones(run.model.classes_[classes]),
            opacity=0.85,
            link=[f"tree-{tree + 1}" for tree in trees.tolist()],
        ),
        # Connects the thumbnails to their bars.
        Line(
            [0, page.start * step, (page.start + PAGE_SIZE) * step, WIDTH],
            [-1, top + 1, top + 1, -1],
            tone="faint",
            width=0,
            fill=0.7,
        ),
        Rects(
            (numbers - 1) * step,
            BAR_BOTTOM,
            numbers * step,
            top,
            opacity=0,
            link=[f"tree-{number}" for number in numbers.tolist()],
            sets=[{"tree": number} for number in numbers.tolist()],
            tip=[Text("vote.tree", number=number) for number in numbers.tolist()],
        ),
    ]


def count_votes(per_tree: Floats) -> Any:
    """Return the hard votes per class: each tree votes for its most probable class."""
    return np.bincount(per_tree.argmax(axis=1), minlength=per_tree.shape[1])


def _make_vote_table(run: Run) -> Table:
    per_tree, classes = run.output["answers"], run.model.classes_
    votes, sums = count_votes(per_tree), per_tree.sum(axis=0)
    rows: list[list[Words]] = [
        [
            get_class_name(run, label),
            Cell(
                Text("vote.mean", total=total, count=len(per_tree), mean=total / len(per_tree)),
                strong=bool(label == run.output["prediction"]),
                tint=get_class_name(run, label).tone if label == run.output["prediction"] else None,
            ),
            Cell(Num(count), strong=bool(count == votes.max())),
        ]
        for label, total, count in zip(classes, sums, votes, strict=True)
    ]
    return Table(["", Text("vote.averaged"), Text("vote.counted")], rows)
