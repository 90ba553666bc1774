from functools import partial

import numpy as np

from pyml.datasets.bayes_shapes import make_crossed_stripes, make_uneven_blobs
from pyml.datasets.shapes import SHAPES, make_shape_points
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.naive_bayes.view import make_scene
from pyml.params import Toggle
from pyml.plane.data import is_query_moved, make_query_param, point_params, split_anew

EXTRA_SHAPES = {"uneven": make_uneven_blobs, "cross": make_crossed_stripes}
MIN_OUTLIER_DISTANCE = 2


def _generate_points(shape: str, size: int, classes: int, noise: float, seed: int) -> Values:
    generate = EXTRA_SHAPES.get(shape) or partial(make_shape_points, shape)
    return {"points": generate(size, classes, noise, seed), "origin": []}


def _make_preset(shape: str, classes: int, noise: float, true_shapes: bool = False) -> Values:
    data = {"shape": shape, "size": 140, "classes": classes, "noise": noise, "seed": 0}
    return {**data, "points": None, "true_shapes": true_shapes}


PRESETS = {
    "uneven": _make_preset("uneven", 3, 0.3),
    "circles": _make_preset("circles", 2, 0.2),
    "cross": _make_preset("cross", 2, 0.2, true_shapes=True),
}


def _is_prior_decisive(run: Run) -> bool:
    likelihoods = {terms["class"]: terms["likelihoods"].prod() for terms in run.output["classes"]}
    if not is_query_moved(run) or not likelihoods:
        return False
    return bool(likelihoods.get(run.output["prediction"], np.inf) < max(likelihoods.values()))


def _is_confident_on_outlier(run: Run) -> bool:
    probabilities = [terms["probability"] for terms in run.output["classes"]]
    if not is_query_moved(run) or len(probabilities) < 2 or max(probabilities) < 0.99:
        return False
    distances = np.linalg.norm(run["points"][:, :2] - run["query"], axis=1)
    return bool(distances.min() >= MIN_OUTLIER_DISTANCE)


def _classify_validation_score(run: Run) -> str:
    score = run.output["scores"]["validation"]
    return "all" if score > 0.88 else "most" if score > 0.65 else "half"


LAB = Lab(
    id="naive-bayes",
    chapter="models",
    position=4,
    params=[
        *point_params("uneven", size=140, classes=3, shapes=[*EXTRA_SHAPES, *SHAPES]),
        make_query_param(1.2, 1.0),
        Toggle("equal_priors", False),
        Toggle("true_shapes", False),
    ],
    presets=PRESETS,
    derived=[Derived(["points", "origin"], _generate_points)],
    actions={"split": split_anew},
    view=make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.gaussian_bayes", suggestion="return -np.abs(z) - np.log(2 * std)"
    ),
    results=["prediction", "scores", "classes"],
    tasks=[
        Task("prior", _is_prior_decisive, solution={"query": [0.5, -1.5]}),
        Task("far", _is_confident_on_outlier, solution={"query": [4.9, 4.9]}),
        Prediction("cross", ["half", "most", "all"], PRESETS["cross"], _classify_validation_score),
    ],
)
