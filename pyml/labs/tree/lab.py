from typing import Any

from pyml.algorithms.tree import Tree, get_depth
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.tree.ask_view import make_ask_scene
from pyml.labs.tree.build_view import CUT_LIMIT, is_manual_tree_better, make_build_scene
from pyml.labs.tree.cards_view import NODE_LIMIT, has_shortest_tree, make_cards_scene
from pyml.labs.tree.grow_view import PROBE_FEATURES, make_grow_scene
from pyml.labs.tree.trees import get_fitted_tree, score_tree
from pyml.params import Choice, Integer, Numbers, Steps
from pyml.plane.data import GENERATED_POINTS, make_query_param, point_params, split_anew
from pyml.scene import Scene

MODES = {
    "ask": make_ask_scene,
    "grow": make_grow_scene,
    "build": make_build_scene,
    "cards": make_cards_scene,
}
SHALLOW_DEPTH, MAX_DEPTH = 3, 12
MAX_NODE = 2**53 - 1  # JavaScript's Number.MAX_SAFE_INTEGER.
OVERLAPPING = {"shape": "blobs", "size": 200, "classes": 2, "noise": 1, "seed": 0, "points": None}
BOUNDS: dict[str, Any] = {"low": -MAX_COORDINATE, "high": MAX_COORDINATE}


def _make_scene(run: Run) -> Scene:
    scene = MODES[run["mode"]](run)
    scene.facts = {
        **run.output["scores"],
        "max_depth": run["max_depth"],
        "min_leaf": run["min_leaf"],
        "shallow": _score_shallow_tree(run),
        "cards": len(run.experiment.CARDS),
    }
    return scene


def _score_shallow_tree(run: Run) -> float | None:
    tree = get_fitted_tree(run, run.model)
    if tree is None:
        return None
    shallow = Tree(tree.X, tree.y, tree.classes)
    for node, question in tree.questions.items():
        if get_depth(node) < SHALLOW_DEPTH:
            shallow.split(node, question)
    return score_tree(shallow, select_subset(run["points"], held_out=True))["validation"]


def _compare_depths(run: Run) -> str:
    gain = (run.output["scores"]["validation"] or 0) - (_score_shallow_tree(run) or 0)
    return "better" if gain > 0 else "worse" if gain < 0 else "same"


LAB = Lab(
    id="tree",
    chapter="models",
    position=8,
    params=[
        Choice("mode", "ask", options=list(MODES), passing=True),
        *point_params("moons", size=120, noise=0.3),
        make_query_param(-1, -3.2),
        Choice("criterion", "gini", options=["gini", "entropy"]),
        Integer("max_depth", SHALLOW_DEPTH, low=1, high=MAX_DEPTH),
        Integer("min_leaf", 1, low=1, high=30),
        Integer("focus", low=1, high=MAX_NODE, passing=True),  # None follows the query.
        Steps("step", 1, of="train_growth", high=1000, per_second=0.8, ahead=True),
        Choice("probe", "best", options=["best", *PROBE_FEATURES], passing=True),
        Numbers("scissors", [-2, 3.5], least=2, limit=2, **BOUNDS),
        Numbers("cuts", [[-1.5, 4]], width=2, limit=CUT_LIMIT, **BOUNDS),
        # The feature index of each cut.
        Numbers("directions", [0], limit=CUT_LIMIT, low=0, high=1, whole=True, as_many_as="cuts"),
        Integer("chosen", low=1, high=MAX_NODE, passing=True),  # None is the newest cut.
        Choice("whose", "mine", options=["mine", "rival"], passing=True),
        # Rows of a node and the index of the trait that splits it.
        Numbers(
            "questions", [[1, 4]], width=2, limit=NODE_LIMIT, low=0, high=NODE_LIMIT, whole=True
        ),
        Integer("pile", 1, low=1, high=NODE_LIMIT, passing=True),
    ],
    tabs="mode",
    carried={"mode": "ask"},
    derived=[GENERATED_POINTS],
    actions={"split": split_anew},
    view=_make_scene,
    algorithm=Algorithm("pyml.algorithms.decision_tree", suggestion="return sum(p**2)"),
    results=["prediction", "scores", "nodes"],
    tasks=[
        Prediction(
            "deep",
            options=["better", "same", "worse"],
            setup={
                "mode": "ask", **OVERLAPPING, "criterion": "gini", "max_depth": MAX_DEPTH,
                "min_leaf": 1,
            },
            answer=_compare_depths,
        ),
        Task(
            "greedy",
            is_manual_tree_better,
            solution={
                "mode": "build", "shape": "xor", "cuts": [[0, 4.5], [-4.5, 0], [4.5, 0]],
                "directions": [0, 1, 1],
            },
        ),
        Task(
            "shortest",
            has_shortest_tree,
            solution={"mode": "cards", "questions": [[1, 3], [2, 0], [3, 5]]},
        ),
    ],
)  # fmt: skip
