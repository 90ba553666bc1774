from functools import partial

import numpy as np

from pyml.datasets.shapes import make_shape_points
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.svm.view import make_scene
from pyml.params import Choice, Integer, Number
from pyml.plane.data import GENERATED_POINTS, make_query_param, point_params, split_anew
from pyml.plane.origin import make_named_point_params
from pyml.scene.space import make_view_param


def _make_data_values(shape: str, size: int, noise: float) -> Values:
    return {"shape": shape, "size": size, "noise": noise, "classes": 2, "seed": 0, "points": None}


def _generate_lift_points(pattern: str, size: int, noise: float, seed: int) -> Values:
    return {"lift_points": make_shape_points(pattern, size, 2, noise, seed), "lift_origin": []}


def _keep_support_vectors(run: Run) -> Values:
    """Delete the training points that are not support vectors."""
    points = run["points"]
    if run["mode"] == "lift" or "svm" not in run.output:
        return {}
    is_kept = points[:, 3] == 1
    is_kept[np.flatnonzero(~is_kept)[run.output["svm"].support_]] = True
    return {"points": points[is_kept]}


def _has_few_vectors(run: Run) -> bool:
    count = run.output["support_vectors"]
    has_enough_points = run["mode"] == "margin" and (run["points"][:, 3] == 0).sum() >= 20
    return bool(has_enough_points and count and count <= 3)


def _classify_support_fraction(run: Run) -> str:
    fraction = (run.output["support_vectors"] or 0) / (run["points"][:, 3] == 0).sum()
    return "few" if fraction < 0.3 else "half" if fraction < 0.7 else "most"


def _is_xor_solved(run: Run) -> bool:
    is_xor = run["mode"] == "lift" and run["pattern"] == "xor"
    return is_xor and (run.output["scores"]["training"] or 0) >= 0.9


LAB = Lab(
    id="svm",
    chapter="models",
    position=10,
    params=[
        Choice("mode", "margin", options=["margin", "lift"], passing=True),
        *point_params("blobs", size=80, noise=0.25),
        make_query_param(-1.6, 2.6),
        Choice("kernel", "linear", options=["linear", "poly", "rbf"]),
        Number("c", 0.1, low=0.01, high=1000, log=True, format=".4g"),
        Number("gamma", 0.2, low=0.01, high=10, log=True, format=".3g"),
        Integer("degree", 3, low=2, high=6),
        *make_named_point_params("lift_points"),
        Choice("pattern", "circles", options=["circles", "xor", "moons"]),
        Choice("third", "bowl", options=["bowl", "saddle", "wave"]),
        Number("raised", 1, low=0, high=1, step=0.02, format=".0%", passing=True),
        make_view_param(turn=25, tilt=16),
    ],
    tabs="mode",
    derived=[GENERATED_POINTS, Derived(["lift_points", "lift_origin"], _generate_lift_points)],
    actions={
        "split": split_anew,
        "split_lifted": partial(split_anew, name="lift_points"),
        "keep_support": _keep_support_vectors,
        "lift_these": lambda run: {"lift_points": run["points"], "lift_origin": run["origin"]},
    },
    presets={
        "heaps": {**_make_data_values("blobs", 80, 0.25), "kernel": "linear", "c": 0.1},
        "moons": {**_make_data_values("moons", 120, 0.25), "kernel": "poly", "c": 10, "degree": 3},
        "spiral": {**_make_data_values("spiral", 200, 0.1), "kernel": "rbf", "c": 10, "gamma": 0.5},
    },
    view=make_scene,
    algorithm=Algorithm("pyml.algorithms.svm", suggestion="class_weight={0: 0.03},"),
    requirements=require("mode", ["margin"], "points", "kernel", "shape", "classes")
    | require("mode", ["lift"], "lift_points", "pattern", "third")
    | {"gamma": {"mode": ["margin"], "kernel": ["rbf"]}}
    | {"degree": {"mode": ["margin"], "kernel": ["poly"]}},
    results=["prediction", "value", "support_vectors", "scores", "weights", "bias"],
    tasks=[
        Task("few", _has_few_vectors, solution={"c": 100}),
        Prediction(
            "narrow",
            options=["few", "half", "most"],
            setup={
                "mode": "margin",
                **_make_data_values("moons", 120, 0.5),
                "kernel": "rbf",
                "c": 1,
                "gamma": 10,
            },
            answer=_classify_support_fraction,
        ),
        Task("xor", _is_xor_solved, solution={"mode": "lift", "pattern": "xor", "third": "saddle"}),
    ],
)
