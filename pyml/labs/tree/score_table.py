"""The table that compares the scores of the manual and the fitted tree."""

from collections.abc import Mapping

from pyml.algorithms.tree import Tree
from pyml.arrays import Floats, Ints
from pyml.labs.tree.trees import score_tree
from pyml.scene import Cell, Num, Table, Text


def make_score_table(
    trees: Mapping[str, Tree | None], validation: tuple[Floats, Ints], selected: str
) -> Table:
    """`trees` has the keys "mine" and "rival". The baseline is a tree without splits."""
    manual = trees["mine"]
    assert manual
    rows = []
    for name, tree in {**trees, "baseline": Tree(manual.X, manual.y, manual.classes)}.items():
        if tree:
            scores = [Num(score, ".0%") for score in score_tree(tree, validation).values()]
            cells = [Text(f"duel.{name}"), Num(len(tree.questions)), *scores]
            rows.append([Cell(cell, strong=name == selected) for cell in cells])
    return Table(["", *(Text(f"duel.{name}") for name in ("size", "training", "validation"))], rows)
