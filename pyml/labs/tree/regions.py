"""Marks for a tree in the plane: each node is a rectangle, which its split divides in two."""

import numpy as np

from pyml.algorithms.tree import ROOT, Question, Tree, get_depth, get_path
from pyml.plane.boxes import Box, compute_boxes, get_split_segment
from pyml.scene import Line, Mark, Rects, Segments, get_class_tones


def compute_box(tree: Tree, node: int) -> Box:
    splits = ((i, 2 * i, 2 * i + 1, *tree.questions[i]) for i in get_path(node)[:-1])
    return compute_boxes(ROOT, splits)[node]


def make_region_marks(tree: Tree) -> list[Mark]:
    """Return the leaves, paler if impure, and the splits, thinner with increasing depth."""
    if not len(tree.y):
        return []
    leaves = tree.leaves
    counts = np.array([tree.counts[leaf] for leaf in leaves])
    sorted_shares = np.sort(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    segments = [
        get_split_segment(compute_box(tree, node), *split) for node, split in tree.questions.items()
    ]
    return [
        Rects(
            *np.array([compute_box(tree, leaf) for leaf in leaves], dtype=float).T,
            tone=get_class_tones([tree.answers[leaf] for leaf in leaves]),
            opacity=0.09 + 0.21 * (sorted_shares[:, -1] - sorted_shares[:, -2]),
            link=[" ".join(f"node-{node}" for node in get_path(leaf)[::-1]) for leaf in leaves],
        ),
        Segments(
            *np.array(segments, dtype=float).reshape(-1, 4).T,
            tone="muted",
            width=[max(2.5 - 0.5 * get_depth(node), 1) for node in tree.questions],
        ),
    ]


def make_outline(box: Box, width: float = 3) -> Line:
    left, bottom, right, top = box
    x, y = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
    return Line(np.array(x), np.array(y), tone="accent", width=width)


def make_focus_marks(tree: Tree, node: int) -> list[Mark]:
    """Return marks that dim the plane outside the rectangle of `node`."""
    siblings = [compute_box(tree, other ^ 1) for other in get_path(node) if other != ROOT]
    overlay = Rects(*np.array(siblings, dtype=float).reshape(-1, 4).T, tone="paper", opacity=0.55)
    return [overlay, make_outline(compute_box(tree, node), width=1.5)]


def make_split_mark(box: Box, question: Question, is_dashed: bool = False) -> Segments:
    x1, y1, x2, y2 = get_split_segment(box, *question)
    return Segments(x1, y1, x2, y2, tone="accent", width=2.5 if is_dashed else 4, dashed=is_dashed)
