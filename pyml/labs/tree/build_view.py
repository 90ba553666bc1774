"""Manual splits of the plane, compared with a fitted tree that has as many splits."""

from functools import partial
from typing import Any

from pyml.algorithms.tree import ROOT, Tree
from pyml.datasets.points import select_subset
from pyml.lab import Run
from pyml.labs.tree.candidates import SplitCandidates, make_empty_panels
from pyml.labs.tree.diagram import plot_tree
from pyml.labs.tree.regions import compute_box, make_region_marks, make_split_mark
from pyml.labs.tree.score_table import make_score_table
from pyml.labs.tree.scoring import count_errors, make_scorer
from pyml.labs.tree.trees import find_nearest_node, get_fitted_tree, get_manual_tree, score_tree
from pyml.labs.tree.working import CRITERION_BLOCKS
from pyml.plane.data import data_drawers
from pyml.plane.origin import get_class_name
from pyml.plane.panels import plane_panel, score_blocks
from pyml.scene import Block, Button, Buttons, Column, Controls, Handles, Panel, Row, Scene, Text

CUT_LIMIT = 9
RESET_SELECTION: dict[str, Any] = {"chosen": None, "whose": "mine"}


def make_build_scene(run: Run) -> Scene:
    manual, fitted = get_manual_tree(run), get_fitted_tree(run, run.models["rival"])
    tree = fitted if fitted and run["whose"] == "rival" else manual
    owner = "mine" if tree is manual else "rival"
    focus = find_nearest_node(tree, run["chosen"] or next(reversed(tree.questions), ROOT))
    node = focus if focus in tree.questions else focus // 2  # A leaf shows its parent's split.
    marks = list(run.cached(make_region_marks, tree))
    message = Text("empty_area" if node else "no_cuts")
    working, charts = make_empty_panels(tree, run["criterion"], message)
    if node:
        question = tree.questions[node]
        marks.append(make_split_mark(compute_box(tree, node), question))
        if len(tree.rows[node]):
            candidates = SplitCandidates(tree, node, 1, make_scorer(run, tree.y))
            working, charts = candidates.make_panels(question, run["criterion"])

    labels = [str(index + 1) for index in range(len(manual.questions))]
    tones = ["accent" if split == node else "muted" for split in manual.questions]
    handles = [Handles("cuts", Text("cut"), text=labels, tone=tones)] if tree is manual else []
    plane = plane_panel(run, Text(f"picture.{owner}"), marks, handles)
    tree_plot = plot_tree(
        tree,
        partial(get_class_name, run),
        focus=focus,
        rows=4,
        height=205,
        sets=lambda target: {"chosen": target},
    )
    buttons = _make_add_buttons(run, manual, focus if tree is manual else ROOT)
    panel = Panel(Text(f"option.whose.{owner}"), [buttons, tree_plot], grow=1.3, first=True)
    validation = select_subset(run["points"], held_out=True)
    _, note = score_blocks(run["points"], {})
    side: list[Block] = [
        data_drawers(run),
        make_score_table({"mine": manual, "rival": fitted}, validation, owner),
        note,
        _make_remove_button(run),
        Controls(["whose"]),
        *CRITERION_BLOCKS,
    ]
    return Scene(Row([Column([plane, working], grow=1.1), Column([panel, charts])]), side)


def _make_add_buttons(run: Run, tree: Tree, focus: int) -> Buttons:
    """A new cut splits `focus` if that is a leaf, and else the leaf with the most errors."""
    worst_leaf = max(tree.leaves, key=lambda leaf: int(count_errors(tree.counts[leaf])))
    left, bottom, right, top = compute_box(tree, worst_leaf if focus in tree.questions else focus)
    centre = [round((left + right) / 2, 2), round((bottom + top) / 2, 2)]
    cuts, directions = run["cuts"].tolist(), run["directions"].tolist()
    buttons = [
        Button(
            Text(f"add.{name}"),
            sets={"cuts": [*cuts, centre], "directions": [*directions, feature], **RESET_SELECTION}
            if len(cuts) < CUT_LIMIT
            else None,
            disabled=len(cuts) >= CUT_LIMIT,
        )
        for feature, name in enumerate(["vertical", "horizontal"])
    ]
    return Buttons(buttons, columns=2)


def _make_remove_button(run: Run) -> Buttons:
    changes = {name: run[name][:-1].tolist() for name in ("cuts", "directions")}
    button = Button(Text("remove"), sets=changes | RESET_SELECTION, disabled=not len(run["cuts"]))
    return Buttons([button])


def is_manual_tree_better(run: Run) -> bool:
    fitted = get_fitted_tree(run, run.models["rival"])
    if fitted is None:
        return False
    validation = select_subset(run["points"], held_out=True)
    manual_score, fitted_score = (
        score_tree(tree, validation)["training"] or 0 for tree in (get_manual_tree(run), fitted)
    )
    return len(run["cuts"]) >= 3 and manual_score > fitted_score
