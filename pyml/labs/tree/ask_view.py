"""The fitted tree and the decision path of the query."""

from functools import partial

from pyml.algorithms.tree import Tree, get_depth, get_path
from pyml.lab import Run
from pyml.labs.tree.diagram import FEATURES, format_threshold, plot_tree
from pyml.labs.tree.regions import compute_box, make_focus_marks, make_outline, make_region_marks
from pyml.labs.tree.trees import find_nearest_node, get_fitted_tree
from pyml.plane.data import data_drawers
from pyml.plane.origin import get_class_name
from pyml.plane.panels import QUERY, plane_panel, score_blocks
from pyml.plane.regions import regions
from pyml.scene import Block, Controls, Note, Panel, Row, Scene, Text, Words, Working


def make_ask_scene(run: Run) -> Scene:
    side: list[Block] = [
        data_drawers(run),
        *score_blocks(run["points"], run.output["scores"]),
        Controls(["max_depth", "min_leaf", "criterion"]),
    ]
    title, tree = Text("picture.ask"), get_fitted_tree(run, run.model)
    if tree is None:
        marks, is_rough = regions(run, run.model)
        note = Note(Text("plane.no_points" if run.model is None else "no_tree"), "empty")
        panels = [plane_panel(run, title, marks, [QUERY], grow=1.1), Panel(Text("tree"), [note])]
        return Scene(Row(panels), side, rough=is_rough)

    leaf = tree.leaf_of(run["query"])
    focus = find_nearest_node(tree, run["focus"]) if run["focus"] else None
    marks = [
        *run.cached(make_region_marks, tree),
        *(make_focus_marks(tree, focus) if focus else []),
        make_outline(compute_box(tree, leaf)),
    ]
    details: list[Block] = [
        plot_tree(
            tree,
            partial(get_class_name, run),
            lit=leaf,
            focus=focus,
            sets=lambda node: {"focus": None if node == focus else node},
        ),
        *_describe_path(run, tree, leaf),
    ]
    size_text = Text("size", count=len(tree.leaves), depth=get_depth(max(tree.leaves)))
    plane = plane_panel(run, title, marks, [QUERY], grow=1.1)
    return Scene(Row([plane, Panel(size_text, details)]), side)


def _describe_path(run: Run, tree: Tree, leaf: int) -> list[Block]:
    query = run["query"]
    steps: list[Words] = [Text("way.start", first=query[0], second=query[1])]
    is_on_threshold = False
    for node in get_path(leaf)[1:]:
        question = tree.questions[node // 2]
        value, threshold = query[question.feature], format_threshold(question)
        sign = "≈" if value == threshold.value else "≤>"[node % 2]
        is_on_threshold |= sign == "≈"
        steps.append(
            Text("way.step", feature=FEATURES[question.feature], sign=sign, threshold=threshold)
        )
    prediction = tree.answers[leaf]
    majority, size = int(tree.counts[leaf][prediction]), len(tree.rows[leaf])
    leaf_text = Text("way.leaf", most=majority, size=size, answer=get_class_name(run, prediction))
    if is_on_threshold:
        steps += [" ", Text("way.on_a_cut")]
    return [Note(steps, lines=2 + run["max_depth"] // 4), Working([leaf_text])]
