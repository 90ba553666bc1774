import numpy as np

from pyml.lab import Algorithm, Lab, Prediction, Run, Task, require
from pyml.labs.forest.boosting_view import make_boosting_scene
from pyml.labs.forest.forest_view import make_forest_scene
from pyml.labs.forest.panels import count_trees
from pyml.labs.forest.tree_view import make_tree_scene
from pyml.params import Choice, Integer, Number, Steps, Toggle
from pyml.plane.data import (
    GENERATED_POINTS,
    is_query_moved,
    make_query_param,
    point_params,
    split_anew,
)
from pyml.scene import Scene

MODES = {"forest": make_forest_scene, "tree": make_tree_scene, "boosting": make_boosting_scene}
MAX_TREE_COUNT = 50
SPIRAL = {"shape": "spiral", "size": 200, "classes": 2, "noise": 0.15, "seed": 0, "points": None}


def _make_scene(run: Run) -> Scene:
    scene = MODES[run["mode"]](run)
    oob_fraction = _compute_oob_fraction(run)
    scene.facts = {"trees": count_trees(run), "left_out": oob_fraction, **run.output["scores"]}
    return scene


def _compute_oob_fraction(run: Run) -> float | None:
    draws = run.models["record"].get("draws")
    return None if draws is None else float(np.mean(draws == 0))


def _classify_oob_fraction(run: Run) -> str:
    fractions = {"none": 0, "tenth": 0.1, "third": 1 / 3, "half": 0.5}
    return min(fractions, key=lambda name: abs(fractions[name] - (_compute_oob_fraction(run) or 0)))


def _is_undecided(run: Run) -> bool:
    if not is_query_moved(run) or len(run.output.get("answers", ())) < 10:
        return False
    second, first = np.sort(run.output["probabilities"])[-2:]
    return bool(first - second <= 0.1)


def _is_overfitting(run: Run) -> bool:
    scores = run.models["record"]["scores"]
    if run["mode"] != "boosting" or "validation" not in scores:
        return False
    validation = scores["validation"]
    return bool(scores["training"][-1] == 1 and validation[-1] < max(validation))


LAB = Lab(
    id="forest",
    chapter="models",
    position=9,
    params=[
        Choice("mode", "forest", options=list(MODES), passing=True),
        *point_params("moons", size=160, noise=0.6),
        make_query_param(0.5, 0),
        Steps("trees", high=MAX_TREE_COUNT, per_second=3),
        Integer("tree", low=1, high=MAX_TREE_COUNT, passing=True),
        Integer("depth", 5, low=1, high=12),
        Toggle("bootstrap", True),
        Toggle("draw_feature", True),
        Integer("boosting_depth", 2, low=1, high=4),
        Number("rate", 0.2, low=0.01, high=1, log=True, format=".2g"),
    ],
    tabs="mode",
    derived=[GENERATED_POINTS],
    actions={"split": split_anew},
    view=_make_scene,
    algorithm=Algorithm("pyml.algorithms.ensembles", suggestion="sample_size = 8"),
    requirements=require("mode", ["forest", "tree"], "depth", "bootstrap", "draw_feature")
    | require("mode", ["boosting"], "boosting_depth", "rate"),
    results=["prediction", "probabilities", "scores"],
    tasks=[
        Task("undecided", _is_undecided, solution={"query": [-0.5, 0.25]}),
        Prediction(
            "left_out",
            options=["none", "tenth", "third", "half"],
            setup={"mode": "tree", **SPIRAL, "bootstrap": True, "trees": None},
            answer=_classify_oob_fraction,
        ),
        Task("overfit", _is_overfitting, solution={"mode": "boosting", "rate": 1}),
    ],
)
