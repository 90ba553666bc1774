"""A decision tree, built one split at a time or copied from a scikit-learn tree.

The root is node 1. From node n, "yes" leads to node 2n and "no" to node 2n + 1.
"""

from collections.abc import Container
from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Floats, Ints

ROOT = 1


class Question(NamedTuple):
    """A split: samples with x[feature] ≤ threshold go to the yes child."""

    feature: int
    threshold: float


def get_depth(node: int) -> int:
    return node.bit_length() - 1


def get_path(node: int) -> list[int]:
    """Return the nodes from the root to `node`, inclusive."""
    return [node >> shift for shift in range(get_depth(node), -1, -1)]


class Tree:
    def __init__(self, X: Floats, y: Ints, classes: int) -> None:
        """Start with a single leaf that holds all samples. `classes` is the class count."""
        self.X, self.y, self.classes = X, y, classes
        self.questions: dict[int, Question] = {}
        self.rows: dict[
            int, Ints
        ] = {}  # The indices of the samples that reach each node.
        self.counts: dict[
            int, Ints
        ] = {}  # Each node's sample count per class.
        self.answers: dict[int, int] = {}  # Each node's predicted class.
        self._add_node(ROOT, np.arange(len(y)))

    @property
    def leaves(self) -> list[int]:
        return [node for node in self.rows if node not in self.questions]

    def split(self, leaf: int, question: Question) -> None:
        rows = self.rows[leaf]
        is_yes = self.X[rows, question.feature] <= question.threshold
        self.questions[leaf] = question
        self._add_node(2 * leaf, rows[is_yes])
        self._add_node(2 * leaf + 1, rows[~is_yes])

    def leaf_of(self, x: Any) -> int:
        node = ROOT
        while node in self.questions:
            feature, threshold = self.questions[node]
            node = 2 * node if x[feature] <= threshold else 2 * node + 1
        return node

    def predict(self, X: Floats) -> Ints:
        return np.array(
            [self.answers[self.leaf_of(x)] for x in X.tolist()], dtype=int
        )

    def _add_node(self, node: int, rows: Ints) -> None:
        self.rows[node] = rows
        self.counts[node] = np.bincount(self.y[rows], minlength=self.classes)
        # The majority class; the lowest wins ties. An empty leaf inherits its parent's class.
        majority_class = int(self.counts[node].argmax())
        self.answers[node] = (
            majority_class if len(rows) else self.answers.get(node // 2, 0)
        )


def copy_fitted_tree(
    model: Any,
    X: Floats,
    y: Ints,
    classes: int,
    only: Container[int] | None = None,
) -> Tree:
    """Copy a fitted `DecisionTreeClassifier` breadth first. Its classes must be indices from 0.

    `only` restricts the splits to these scikit-learn node ids.
    """
    fitted, tree = model.tree_, Tree(X, y, classes)
    left, right = fitted.children_left.tolist(), fitted.children_right.tolist()
    features, thresholds = (
        fitted.feature.tolist(),
        widen_thresholds(fitted.threshold).tolist(),
    )
    predictions = model.classes_[fitted.value[:, 0].argmax(axis=1)].tolist()
    queue = [(ROOT, 0)]
    for node, node_id in queue:
        tree.answers[node] = predictions[node_id]
        if left[node_id] > 0 and (only is None or node_id in only):
            tree.split(node, Question(features[node_id], thresholds[node_id]))
            queue += [
                (2 * node, left[node_id]),
                (2 * node + 1, right[node_id]),
            ]
    return tree


def widen_thresholds(thresholds: Floats) -> Floats:
    """Return thresholds that split float64 values as scikit-learn splits them in float32."""
    nearest = thresholds.astype(np.float32)
    below = np.where(
        nearest > thresholds,
        np.nextafter(nearest, np.float32(-np.inf)),
        nearest,
    )
    return np.asarray(
        (below.astype(float) + np.nextafter(below, np.float32(np.inf))) / 2
    )
