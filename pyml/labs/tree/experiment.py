"""A decision tree grows greedily: each node takes the split that reduces impurity most."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from pyml.algorithms.decision_tree import DecisionTree, Impurity, Node, entropy, gini, score_split


def vectorize_impurity(impurity: Impurity) -> Impurity:
    """Return an `impurity` that also takes a column of shares per node, as the search needs.

    One that is written for a single node, with `max` or `if`, is called for each column.
    """

    def compute_impurities(p: np.ndarray) -> Any:
        if p.ndim == 1:
            return impurity(p)
        with suppress(AttributeError, IndexError, TypeError, ValueError):
            values, middle = impurity(p), p.shape[1] // 2
            if values.shape == p.shape[1:] and abs(values[middle] - impurity(p[:, middle])) < 1e-12:
                return values
        return np.array([impurity(column) for column in p.T], dtype=float)

    return compute_impurities


IMPURITIES = {"gini": vectorize_impurity(gini), "entropy": vectorize_impurity(entropy)}


def round_to_float32(X: Any) -> np.ndarray:
    """Round as scikit-learn does, so that a point on a threshold takes the same branch."""
    return np.asarray(X, dtype=np.float32).astype(float)


SPLIT_CACHE: dict[Any, Any] = {}
MAX_CACHED_SPLITS = 1000


class CachedTree(DecisionTree):
    """Caches each node's best split, because dragging a point changes only a few nodes."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        if len(SPLIT_CACHE) > MAX_CACHED_SPLITS:
            SPLIT_CACHE.clear()
        super().fit(round_to_float32(X), y)

    def find_best_split(self, X: np.ndarray, y: np.ndarray, *arguments: Any) -> Any:
        settings = self.impurity, self.max_depth, self.min_leaf, self.n_classes
        key = (*settings, *arguments, X.tobytes(), y.tobytes())
        if key not in SPLIT_CACHE:
            SPLIT_CACHE[key] = super().find_best_split(X, y, *arguments)
        return SPLIT_CACHE[key]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return super().predict(round_to_float32(X))


def select_subset(points: np.ndarray, held_out: bool) -> tuple[Any, Any]:
    """Return X and y. A row of `points` is x₁, x₂, class, and 1 if held out for validation."""
    rows = points[points[:, 3] == held_out]
    return rows[:, :2], rows[:, 2].astype(int)


def train(points: np.ndarray, criterion: str, max_depth: int, min_leaf: int) -> Any:
    X, y = select_subset(points, held_out=False)
    if not len(X):
        return None
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = CachedTree(IMPURITIES[criterion], max_depth, min_leaf)
    model.fit(X, y)
    return model


def train_nodes(model: Any) -> dict[str, Any] | None:
    """Return scikit-learn's arrays, with an entry per node in preorder. Leaves have -2 and -1."""
    names = ["feature", "threshold", "children_left", "children_right"]
    if hasattr(model, "tree_"):
        return {name: getattr(model.tree_, name) for name in names}
    if not isinstance(model, DecisionTree):
        return None
    rows: list[list[Any]] = []

    def add_rows(node: Node) -> int:
        index = len(rows)
        rows.append([-2, -2.0, -1, -1])
        if "yes" in node:
            children = add_rows(node["yes"]), add_rows(node["no"])
            rows[index] = [node["feature"], node["threshold"], *children]
        return index

    add_rows(model.root)
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def train_growth(nodes: dict[str, Any] | None) -> Iterator[list[int]]:
    """Traverse the fitted tree breadth first, and yield the nodes split so far."""
    split_nodes: list[int] = []
    yield split_nodes
    if nodes is None:
        return
    queue = [0]
    for node in queue:
        left, right = nodes["children_left"][node], nodes["children_right"][node]
        if left != -1:  # A leaf has no children.
            queue += [left, right]
            split_nodes = [*split_nodes, node]
            yield split_nodes


def compute_gain(node: Node, impurity: Impurity) -> Any:
    """Return the decrease in impurity that the node's split gives, times its sample count."""
    size = node["counts"].sum()
    score = score_split(node["yes"]["counts"], node["no"]["counts"], impurity)
    return round(size * (impurity(node["counts"] / size) - score), 9)


def train_rival(mode: str, points: np.ndarray, criterion: str, directions: np.ndarray) -> Any:
    """Fit a tree with at most as many splits as you made in the mode "build", best gain first."""
    X, y = select_subset(points, held_out=False)
    if mode != "build" or not len(X) or not len(directions):
        return None
    model = CachedTree(IMPURITIES[criterion], max_depth=1)
    model.fit(X, y)
    # Each entry is a leaf of the tree, which has its best split attached, and its samples.
    frontier = [(model.root, round_to_float32(X), y)]
    for remaining_count in reversed(range(len(directions))):
        frontier = [entry for entry in frontier if "yes" in entry[0]]
        if not frontier:
            break
        gains = [compute_gain(node, model.impurity) for node, _, _ in frontier]
        node, X, y = frontier.pop(int(np.argmax(gains)))
        is_yes = X[:, node["feature"]] <= node["threshold"]
        for side, rows in [("yes", is_yes), ("no", ~is_yes)] if remaining_count else []:
            node[side] = model.grow(X[rows], y[rows], depth=0)
            frontier.append((node[side], X[rows], y[rows]))
    for node, _, _ in frontier:
        del node["feature"], node["threshold"], node["yes"], node["no"]
    return model


# Made-up, model-labelled monsters. The last five are held out for validation.
CARDS = [
    ("three_eyes", "antennae", "smile", "plain", "tame"),
    ("two_eyes", "horns", "teeth", "spots", "bites"),
    ("one_eye", "horns", "smile", "plain", "tame"),
    ("three_eyes", "antennae", "smile", "spots", "bites"),
    ("two_eyes", "antennae", "teeth", "plain", "tame"),
    ("two_eyes", "horns", "teeth", "plain", "bites"),
    ("one_eye", "horns", "teeth", "spots", "tame"),
    ("two_eyes", "antennae", "teeth", "spots", "bites"),
    ("three_eyes", "antennae", "teeth", "plain", "tame"),
    ("two_eyes", "horns", "smile", "spots", "bites"),
    ("one_eye", "antennae", "smile", "plain", "tame"),
    ("three_eyes", "horns", "teeth", "spots", "bites"),
    ("one_eye", "antennae", "teeth", "spots", "bites"),
    ("one_eye", "horns", "teeth", "plain", "tame"),
    ("two_eyes", "antennae", "smile", "spots", "bites"),
    ("three_eyes", "horns", "smile", "spots", "bites"),
    ("one_eye", "antennae", "teeth", "plain", "tame"),
    ("three_eyes", "horns", "smile", "plain", "bites"),
    ("two_eyes", "antennae", "smile", "plain", "tame"),
    ("three_eyes", "antennae", "teeth", "spots", "bites"),
]
TRAINING_CARDS = 15

# Binary encoding, one column per trait: 1 if the monster has it, otherwise 0.
TRAITS = ["one_eye", "two_eyes", "three_eyes", "horns", "teeth", "spots"]
X_CARDS = np.array([[trait in card for trait in TRAITS] for card in CARDS], dtype=float)
Y_CARDS = np.array(["bites" in card for card in CARDS], dtype=int)


def train_card_rival(criterion: str) -> Any:
    model = CachedTree(IMPURITIES[criterion], max_depth=len(TRAITS))
    model.fit(X_CARDS[:TRAINING_CARDS], Y_CARDS[:TRAINING_CARDS])
    return model


def use(model: Any, nodes: Any, points: np.ndarray, query: np.ndarray) -> dict[str, Any]:
    scores: dict[str, Any] = {"training": None, "validation": None}
    if model is None:
        return {"prediction": None, "scores": scores, "nodes": None}
    is_correct = model.predict(points[:, :2]) == points[:, 2]
    for name, rows in [("training", points[:, 3] == 0), ("validation", points[:, 3] == 1)]:
        scores[name] = is_correct[rows].mean() if rows.any() else None
    return {"prediction": model.predict(np.array([query]))[0], "scores": scores, "nodes": nodes}
