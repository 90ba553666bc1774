"""The rectangles into which a tree's splits partition the plane."""

from collections.abc import Iterable

from pyml.datasets.shapes import MAX_COORDINATE

Box = list[float]  # Left, bottom, right, top.
Split = tuple[int, int, int, int, float]  # A node, its yes and no child, feature and threshold.


def compute_boxes(root: int, splits: Iterable[Split]) -> dict[int, Box]:
    """Return each node's rectangle. `splits` must list parents before their children."""
    boxes: dict[int, Box] = {
        root: [-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE]
    }
    for node, yes, no, feature, threshold in splits:
        boxes[yes], boxes[no] = boxes[node].copy(), boxes[node].copy()
        boxes[yes][2 + feature] = boxes[no][feature] = threshold
    return boxes


def get_split_segment(box: Box, feature: int, threshold: float) -> Box:
    """Return the split line within `box` as [x1, y1, x2, y2]."""
    ends = list(box)
    ends[feature] = ends[2 + feature] = threshold
    return ends
