"""The tree diagram with this lab's labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyml.algorithms.tree import Question, Tree
from pyml.scene import Num, Plot, Text, Words
from pyml.scene.tree import TreeDiagram

FEATURES = ("x₁", "x₂")


def format_threshold(question: Question) -> Num:
    # Points have two decimals, so a midpoint threshold has at most three.
    return Num(round(question.threshold, 3), ".4g")


def format_split(question: Question) -> Words:
    return [f"{FEATURES[question.feature]} ≤ ", format_threshold(question)]


def plot_tree(
    tree: Tree,
    format_class: Callable[[int], Words],
    format_question: Callable[[Question], Words] = format_split,
    **options: Any,
) -> Plot:
    return TreeDiagram(
        tree,
        lambda node: format_question(tree.questions[node]),
        (Text("yes"), Text("no")),
        Text("diagram", count=len(tree.questions)),
        tip=partial(_make_tooltip, tree, format_class),
        **options,
    ).plot()


def _make_tooltip(tree: Tree, format_class: Callable[[int], Words], node: int) -> Text:
    prediction = tree.answers[node]
    return Text(
        "tip.question" if node in tree.questions else "tip.leaf",
        most=int(tree.counts[node][prediction]),
        size=len(tree.rows[node]),
        answer=format_class(prediction),
    )
