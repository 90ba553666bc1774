"""Converts fitted trees and the learner's manual splits to `Tree`."""

from typing import Any

import numpy as np

from pyml.algorithms.decision_tree import DecisionTree, Node
from pyml.algorithms.tree import ROOT, Question, Tree, copy_fitted_tree, get_path, widen_thresholds
from pyml.arrays import Floats, Ints
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import MAX_CLASS_COUNT
from pyml.lab import Run

Scores = dict[str, float | None]


def get_fitted_tree(run: Run, model: Any, nodes: list[int] | None = None) -> Tree | None:
    """Return `model` as a `Tree`, limited to the splits at `nodes`, or None if it is no tree."""
    return run.cached(_convert_model, model, run["points"], nodes) if _is_tree(model) else None


def _is_tree(model: Any) -> bool:
    return isinstance(model, DecisionTree) or hasattr(model, "tree_")


def _convert_model(model: Any, points: Floats, nodes: list[int] | None) -> Tree:
    X, y = select_subset(points, held_out=False)
    return _copy_tree(model, X, y, MAX_CLASS_COUNT, None if nodes is None else set(nodes))


def _copy_tree(model: Any, X: Floats, y: Ints, classes: int, only: set[int] | None = None) -> Tree:
    """Copy `model` breadth first. `only` restricts the splits to these preorder indices."""
    if not isinstance(model, DecisionTree):
        return copy_fitted_tree(model, X, y, classes, only)
    tree, nodes = Tree(X, y, classes), _list_nodes(model.root, ROOT)
    thresholds = widen_thresholds(
        np.array([node.get("threshold", 0) for _, node in nodes])
    ).tolist()
    for index, (number, node) in sorted(enumerate(nodes), key=lambda entry: entry[1][0]):
        if number in tree.rows:
            tree.answers[number] = int(node["prediction"])
            if "yes" in node and (only is None or index in only):
                tree.split(number, Question(int(node["feature"]), thresholds[index]))
    return tree


def _list_nodes(node: Node, number: int) -> list[tuple[int, Node]]:
    """Return the subtree's nodes in preorder, with their numbers in a `Tree`."""
    nodes = [(number, node)]
    if "yes" in node:
        nodes += _list_nodes(node["yes"], 2 * number) + _list_nodes(node["no"], 2 * number + 1)
    return nodes


def get_manual_tree(run: Run) -> Tree:
    """Apply the cuts in order. Each splits the leaf that contains its handle."""
    return run.cached(_apply_cuts, run["points"], run["cuts"], run["directions"])


def _apply_cuts(points: Floats, cuts: Floats, directions: Ints) -> Tree:
    tree = Tree(*select_subset(points, held_out=False), MAX_CLASS_COUNT)
    for point, feature in zip(cuts.tolist(), directions.tolist(), strict=True):
        tree.split(tree.leaf_of(point), Question(feature, point[feature]))
    return tree


def select_cards(run: Run, held_out: bool) -> tuple[Floats, Ints]:
    """Return X and y. A present trait is 0, because a `Tree` sends low values to "yes"."""
    count = run.experiment.TRAINING_CARDS
    rows = slice(count, None) if held_out else slice(count)
    return 1 - run.experiment.X_CARDS[rows], run.experiment.Y_CARDS[rows]


def get_manual_card_tree(run: Run) -> Tree:
    """Apply the value "questions", skipping rows with an invalid node or trait."""
    tree = Tree(*select_cards(run, held_out=False), classes=2)
    for node, trait in sorted(run["questions"].tolist()):
        if node in tree.leaves and trait < len(run.experiment.TRAITS):
            tree.split(node, Question(trait, 0.5))
    return tree


def get_fitted_card_tree(run: Run) -> Tree | None:
    model = run.models["card_rival"]
    if not _is_tree(model):
        return None
    X, y = select_cards(run, held_out=False)
    fitted, mirrored = _copy_tree(model, 1 - X, y, classes=2), Tree(X, y, classes=2)
    for node, question in fitted.questions.items():
        # Swapping yes and no flips every bit of a node's number but the highest.
        mirrored.split(node ^ ((1 << node.bit_length() - 1) - 1), question)
    return mirrored


def find_nearest_node(tree: Tree, node: int | None) -> int:
    """Return `node` if `tree` contains it, and else its deepest ancestor in `tree`."""
    return [ancestor for ancestor in get_path(node or ROOT) if ancestor in tree.counts][-1]


def score_tree(tree: Tree, validation: tuple[Floats, Ints]) -> Scores:
    X, y = validation
    correct_count = sum(int(tree.counts[leaf][tree.answers[leaf]]) for leaf in tree.leaves)
    return {
        "training": correct_count / len(tree.y) if len(tree.y) else None,
        "validation": float(np.mean(tree.predict(X) == y)) if len(y) and len(tree.y) else None,
    }
