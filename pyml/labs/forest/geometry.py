"""The rectangles, split lines and decision paths of a fitted scikit-learn tree in the plane."""

from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.plane.boxes import compute_boxes, get_split_segment


def get_boxes(tree: Any) -> Floats:
    """Return each node's rectangle as a row of left, bottom, right and top."""
    nodes = tree.tree_
    columns = nodes.children_left, nodes.children_right, nodes.feature, nodes.threshold
    rows = zip(range(nodes.node_count), *(column.tolist() for column in columns), strict=True)
    boxes = compute_boxes(0, (row for row in rows if row[1] >= 0))
    return np.array([boxes[node] for node in range(nodes.node_count)], dtype=float)


def get_leaf_mask(tree: Any) -> np.ndarray:
    return np.asarray(tree.tree_.children_left < 0)


def get_split_lines(tree: Any, boxes: Floats, nodes: Ints) -> Floats:
    """Return the split line of each of `nodes` as a row of x1, y1, x2 and y2."""
    columns = boxes, tree.tree_.feature, tree.tree_.threshold
    rows = zip(*(column[nodes].tolist() for column in columns), strict=True)
    return np.array([get_split_segment(*row) for row in rows], dtype=float).reshape(-1, 4)


def get_decision_path(tree: Any, point: Floats) -> Ints:
    """Return the nodes from the root to the leaf that contains `point`."""
    return np.asarray(tree.decision_path(np.array([point], np.float32), check_input=False).indices)
