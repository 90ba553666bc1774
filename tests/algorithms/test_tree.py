"""Decision trees and their diagram."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from pyml.algorithms.tree import Question, Tree, copy_fitted_tree, get_path
from pyml.execution.serialization import to_jsonable
from pyml.scene.tree import WIDTH, TreeDiagram
from support.scenes import check_mark


def make_tree(seed, classes, **options):
    rng = np.random.default_rng(seed)
    X, y = rng.uniform(-1, 1, (150, 2)).round(1), rng.integers(classes, size=150)
    model = DecisionTreeClassifier(random_state=0, **options).fit(X, y)
    return model, copy_fitted_tree(model, X, y, classes)


def plot_tree(tree, **options):
    """Return the plot, and [x1, x2, y] of each visible node's touch target."""
    plot = TreeDiagram(tree, str, ("y", "n"), "", tip=int, **options).plot()
    boxes = plot.marks[-1]
    corners = np.column_stack([boxes.x1, boxes.x2, (boxes.y1 + boxes.y2) / 2])
    return plot, dict(zip(boxes.tip, corners.tolist(), strict=True))


@pytest.mark.parametrize(
    "options", [{}, {"max_depth": 3}, {"class_weight": {0: 5}, "max_depth": 4}]
)
def test_copied_tree_matches_scikit_learn_including_at_thresholds(options):
    model, tree = make_tree(0, 3, **options)
    steps = np.linspace(-1, 1, 41).round(2)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    assert (tree.predict(grid) == model.predict(grid)).all()
    assert sorted(map(len, tree.rows.values())) == sorted(model.tree_.n_node_samples)


def test_empty_leaf_predicts_its_parents_class():
    tree = Tree(np.array([[0.0], [1.0], [2.0]]), np.array([0, 1, 1]), classes=2)
    tree.split(1, Question(0, -5))
    assert tree.predict(np.array([[-9.0]])).tolist() == [1]


@pytest.mark.parametrize(("rows", "question_width"), [(4, 80), (8, 80), (6, 160)])
def test_every_node_of_a_deep_tree_can_be_shown_without_overlaps(rows, question_width):
    _, tree = make_tree(1, 4)
    assert max(tree.rows) > 2**10
    for focus in list(tree.rows)[::5]:
        _, boxes = plot_tree(tree, focus=focus, rows=rows, question_width=question_width)
        assert focus in boxes and (focus not in tree.questions or 2 * focus in boxes)
        heights = {y for _, _, y in boxes.values()}
        assert len(heights) <= rows and max(heights) < 400
        for height in heights:
            row = [box for _, box in sorted(boxes.items()) if box[2] == height]
            assert row[0][0] > -1e-6 and row[-1][1] < WIDTH + 1e-6
            assert all(left[1] < right[0] + 1e-6 for left, right in pairwise(row))


def test_highlighted_path_is_expanded_and_collapsed_boxes_count_hidden_splits():
    _, tree = make_tree(2, 2, max_depth=7)
    for leaf in tree.leaves:
        plot, boxes = plot_tree(tree, lit=leaf)
        assert set(get_path(leaf)) <= boxes.keys()
        hidden_count = sum(int(text) for text in plot.marks[-3].text if text.startswith("+"))
        assert hidden_count + len(boxes) // 2 == len(tree.questions)


def test_leaves_use_text_labels_with_more_classes_than_colours():
    _, tree = make_tree(3, 10, max_depth=2)
    plot, _ = plot_tree(tree, answer=lambda leaf: f"digit {tree.answers[leaf]}")
    assert sum(text.startswith("digit") for text in plot.marks[-3].text) == len(tree.leaves)
    for mark in plot.marks:
        check_mark(to_jsonable(mark))
