"""The tree's growth, split by split, with the candidates of each split."""

from functools import partial

from pyml.algorithms.tree import ROOT, Tree
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import MAX_CLASS_COUNT
from pyml.lab import Run
from pyml.labs.tree.ask_view import make_ask_scene
from pyml.labs.tree.candidates import SplitCandidates, make_empty_panels
from pyml.labs.tree.diagram import FEATURES, plot_tree
from pyml.labs.tree.regions import compute_box, make_focus_marks, make_region_marks, make_split_mark
from pyml.labs.tree.scoring import make_scorer
from pyml.labs.tree.trees import get_fitted_tree, score_tree
from pyml.labs.tree.working import CRITERION_BLOCKS
from pyml.plane.data import data_drawers
from pyml.plane.origin import get_class_name
from pyml.plane.panels import plane_panel, score_blocks
from pyml.scene import Block, Column, Controls, Handles, Panel, Row, Scene, Text

PROBE_HANDLE = Handles("scissors", Text("scissors"), text="✂\ufe0e")
PROBE_FEATURES = {"vertical": 0, "horizontal": 1}  # The feature index for each direction of a cut.


def make_grow_scene(run: Run) -> Scene:
    full_tree = get_fitted_tree(run, run.model)
    tree = get_fitted_tree(run, run.model, run.models["growth"])
    if run.model is None:
        full_tree = tree = Tree(*select_subset(run["points"], held_out=False), MAX_CLASS_COUNT)
    if full_tree is None or tree is None:
        return make_ask_scene(run)
    steps = {node: step for step, node in enumerate(full_tree.questions, start=1)}
    node = max(tree.questions, default=ROOT)  # The latest split, or the root at step 0.
    marks = [*run.cached(make_region_marks, tree), *make_focus_marks(tree, node)]
    message = Text("nothing_to_split" if len(tree.y) else "plane.no_points")
    working, charts = make_empty_panels(tree, run["criterion"], message)
    if steps:
        scorer = make_scorer(run, tree.y)
        candidates = run.cached(SplitCandidates, full_tree, node, run["min_leaf"], scorer)
        question, box = full_tree.questions[node], compute_box(tree, node)
        probe = PROBE_FEATURES.get(run["probe"])
        if probe is None:
            marks.append(make_split_mark(box, question, is_dashed=not tree.questions))
        elif nearest := candidates.find_nearest(probe, run["scissors"][probe]):
            question = nearest
            marks.append(make_split_mark(box, nearest, is_dashed=True))
        working, charts = candidates.make_panels(question, run["criterion"])
        if probe is not None and not nearest:
            working.title = Text("verdict.impossible", feature=FEATURES[probe])

    tree_plot = plot_tree(
        tree,
        partial(get_class_name, run),
        focus=node,
        rows=4,
        height=205,
        sets=lambda target: {"step": steps[target]} if target in steps else None,
    )
    title = Text("growth", step=len(tree.questions), count=len(steps))
    handles = [PROBE_HANDLE] if run["probe"] in PROBE_FEATURES else []
    plane = plane_panel(run, Text("picture.grow"), marks, handles)
    growth = Panel(title, [Controls(["step"]), tree_plot], grow=1.3, first=True)
    side: list[Block] = [
        data_drawers(run),
        *score_blocks(run["points"], score_tree(tree, select_subset(run["points"], held_out=True))),
        Controls(["probe", "max_depth", "min_leaf"]),
        *CRITERION_BLOCKS,
    ]
    return Scene(Row([Column([plane, working], grow=1.1), Column([growth, charts])]), side)
