from functools import partial

from pyml.datasets.shapes import MAX_COORDINATE, make_curve_points
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.knn.view import make_scene
from pyml.labs.knn.vote import is_tie
from pyml.params import Choice, Integer, Numbers, Points, Toggle
from pyml.plane.data import GENERATED_POINTS, make_query_param, point_params, split_anew

OVERLAPPING = {"shape": "xor", "size": 400, "classes": 2, "noise": 1, "seed": 1, "points": None}


def _generate_samples(curve: str, size: int, noise: float, seed: int) -> Values:
    return {"samples": make_curve_points(curve, size, noise, seed)}


def _classify_training_score(run: Run) -> str:
    scores = run.output["scores"]
    return "perfect" if scores["training"] == 1 else "same" if scores["training"] > 0.7 else "guess"


def _has_best_k(run: Run) -> bool:
    errors = run.models["curves"].get("validation")
    has_optimum = run["mode"] == "regression" and errors is not None and errors.min() < errors.max()
    return has_optimum and run.output["scores"]["validation"] == errors.min()


LAB = Lab(
    id="knn",
    chapter="models",
    position=1,
    introduces="supervised",
    params=[
        Choice("mode", "classification", options=["classification", "regression"], passing=True),
        *point_params("moons", size=100, noise=0.4),
        Points("samples", class_limit=0),
        Choice("curve", "wave", options=["line", "bend", "wave"]),
        make_query_param(-0.8, 0.9),
        # The query for regression. Only its x is used.
        Numbers("place", [1, -4.3], least=2, limit=2, low=-MAX_COORDINATE, high=MAX_COORDINATE),
        Integer("k", 7, low=1, high=30),
        Choice("metric", "euclidean", options=["euclidean", "manhattan", "chebyshev"]),
        Toggle("weighted", False),
    ],
    tabs="mode",
    derived=[GENERATED_POINTS, Derived(["samples"], _generate_samples)],
    actions={"split": split_anew, "split_samples": partial(split_anew, name="samples")},
    algorithm=Algorithm("pyml.algorithms.nearest_neighbours", suggestion="return abs(a[0] - b[0])"),
    view=make_scene,
    requirements=require("mode", ["classification"], "points", "query", "shape", "classes")
    | require("mode", ["regression"], "samples", "place", "curve"),
    results=["prediction", "scores", "neighbours"],
    tasks=[
        Task("tie", is_tie, solution={"k": 2, "points": [[0, 0, 0], [2, 2, 1]]}),
        Prediction(
            "memory",
            options=["guess", "same", "perfect"],
            setup={"mode": "classification", **OVERLAPPING, "k": 1},
            answer=_classify_training_score,
        ),
        Task("best_k", _has_best_k, solution={"mode": "regression", "k": 6}),
    ],
)
