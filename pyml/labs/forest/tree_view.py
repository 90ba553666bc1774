"""One tree of the forest: its bootstrap sample and the candidate features of its splits."""

from itertools import pairwise
from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.lab import Run
from pyml.labs.forest import panels
from pyml.labs.forest.forest_view import FOREST_SETTINGS, make_forest_scene
from pyml.labs.forest.geometry import get_boxes, get_decision_path, get_leaf_mask, get_split_lines
from pyml.plane.origin import get_class_name
from pyml.plane.panels import QUERY, plane_panel
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Cell,
    Column,
    Dots,
    Labels,
    Mark,
    Num,
    Panel,
    PointEditor,
    Rects,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
    Working,
    get_class_tones,
)

FEATURES = ("x₁", "x₂")
MAX_LABEL_COUNT = 60  # More repeated points are drawn as discs without labels.


def make_tree_scene(run: Run) -> Scene:
    if "draws" not in run.models["record"]:
        return make_forest_scene(run)
    index, points = panels.get_tree_index(run), run["points"]
    tree, draws = run.model.estimators_[index], run.models["record"]["draws"][index]
    rows = np.flatnonzero(points[:, 3] == 0)
    boxes, nodes = run.cached(get_boxes, tree), get_decision_path(tree, run["query"])
    marks = [
        *run.cached(_make_region_marks, tree, boxes, run.model.classes_),
        Segments(
            *get_split_lines(tree, boxes, nodes[:-1]).T,
            tone="accent",
            width=2.5,
            link=[f"question-{node}" for node in nodes[:-1]],
        ),
        *_make_sample_marks(points[rows], draws),
    ]
    tones = np.array(get_class_tones(points[:, 2].astype(int)), dtype=object)
    tones[rows[draws == 0]] = "muted"
    editor = PointEditor("points", tones=tones.tolist())
    title = Text("picture.tree", number=index + 1)
    plane = plane_panel(run, title, marks, [QUERY], editor, grow=panels.PLANE_GROW)

    blocks: list[Block] = [
        _make_draw_table(rows, draws),
        _make_path_table(run, tree, nodes),
        _describe_leaf(run, tree, nodes[-1]),
    ]
    title = Text("sample.title", draws=int(draws.sum()), count=len(rows))
    details = Column([Panel(title, blocks, grow=2.1, first=True), panels.make_score_panel(run)])
    controls = panels.make_sidebar(run, FOREST_SETTINGS)
    controls.insert(-1, _make_paging_buttons(index + 1, panels.count_trees(run)))
    return Scene(Row([plane, details]), controls)


def _make_region_marks(tree: Any, boxes: Floats, classes: Ints) -> list[Mark]:
    leaves = get_leaf_mask(tree)
    shares = tree.tree_.value[leaves, 0]
    tones = get_class_tones(classes[shares.argmax(axis=1)])
    return [
        Rects(*boxes[leaves].T, tone=tones, opacity=0.22 * shares.max(axis=1) ** 2),
        Segments(*get_split_lines(tree, boxes, np.flatnonzero(~leaves)).T, tone="muted", width=1),
    ]


def _make_sample_marks(training: Floats, draws: Ints) -> list[Mark]:
    repeated, counts = training[draws > 1], draws[draws > 1]
    x, y, tones = repeated[:, 0], repeated[:, 1], get_class_tones(repeated[:, 2].astype(int))
    if len(repeated) > MAX_LABEL_COUNT:
        return [Dots(x, y, tone=tones, size=3.5 * np.sqrt(counts), opacity=0.35)]
    return [Labels(x, y, [f"{n}×" for n in counts], tone=tones, dy=-12, size=11, bold=True)]


def _make_draw_table(rows: Ints, draws: Ints) -> Table:
    """Count the points drawn 0, 1, 2 and 3 or more times. Each cell links to its points."""
    groups = [rows[np.minimum(draws, 3) == draw_count] for draw_count in range(4)]
    counts = [
        Cell(Num(len(group)), link="+".join(f"point-{row}" for row in group.tolist()) or None)
        for group in groups
    ]
    return Table(
        [Text("sample.drawn"), Cell("0×", tone="muted"), "1×", "2×", "≥3×"],
        [[Text("value.size"), *counts]],
    )


def _make_paging_buttons(number: int, count: int) -> Buttons:
    targets = {"previous": (number - 2) % count + 1, "next": number % count + 1}
    buttons = [Button(Text(f"sample.{name}"), sets={"tree": n}) for name, n in targets.items()]
    return Buttons(buttons, columns=2)


def _make_path_table(run: Run, tree: Any, nodes: Ints) -> Table:
    structure = tree.tree_
    rows: list[list[Words]] = []
    for node, child in pairwise(nodes):
        feature = structure.feature[node]
        is_yes = child == structure.children_left[node]
        question = Text(
            "path.yes" if is_yes else "path.no",
            feature=FEATURES[feature],
            threshold=structure.threshold[node],
        )
        rows.append(
            [
                Cell(question, link=f"question-{node}"),
                FEATURES[feature] if tree.max_features_ == 1 else ", ".join(FEATURES),
                Num(structure.weighted_n_node_samples[child]),
            ]
        )
    feature_header = Text("path.drawn" if tree.max_features_ == 1 else "path.allowed")
    return Table([Text("path.question"), feature_header, Text("path.left")], rows, scroll=True)


def _describe_leaf(run: Run, tree: Any, leaf: int) -> Working:
    size = tree.tree_.weighted_n_node_samples[leaf]
    shares = [
        [get_class_name(run, label), "\xa0", Text("path.share", part=p * size, size=size, share=p)]
        for label, p in zip(run.model.classes_, tree.tree_.value[leaf, 0], strict=True)
        if p
    ]
    return Working([Text("path.leaf", shares=[[share, "\u2003"] for share in shares])])
