from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyml.algorithms.k_means import fit, plus_plus_start, sample_random_centres
from pyml.algorithms.k_means_steps import MAX_ITERATION_COUNT
from pyml.arrays import Floats
from pyml.datasets.groups import CLUSTER_SHAPES, make_clusters
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.errors import InputError
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.k_means.marks import MAX_K
from pyml.labs.k_means.shapes_view import HARD_SHAPES
from pyml.labs.k_means.view import make_scene
from pyml.params import Choice, Integer, Numbers, Steps
from pyml.plane.data import make_shape_params
from pyml.plane.origin import make_named_point_params
from pyml.runner import completed

START_COUNT = 20
CENTRES = [[-0.5, 4], [0.5, -4], [-4, -0.3], [4, 0], [-1, -1], [1.5, 1.5], [-2, 1], [2, -1.5]]


def _generate_points(shape: str, size: int, groups: int, noise: float, seed: int) -> Values:
    return {"points": make_clusters(shape, size, groups, noise, seed), "origin": []}


def _get_default_centres(k: int) -> Values:
    return {"centres": CENTRES[:k]}


def _sample_centres(initialize: Callable[..., Floats], run: Run) -> Values:
    X = run["points"][:, :2]
    k = len(run["centres"])
    return {"centres": initialize(X, k, np.random.default_rng())} if len(X) else {}


def _is_in_local_minimum(run: Run) -> bool:
    inertia, X = run.output["shown"]["inertia"], run["points"][:, :2]
    is_last_step = len(run.history["step"]) - 1 == run.last_steps.get("step")
    if inertia is None or run["mode"] != "steps" or not is_last_step:
        return False
    return bool(inertia > 1.5 * _compute_best_inertia(run, X))


def _compute_best_inertia(run: Run, X: Floats) -> float:
    # Cached, because tasks are checked at every change, such as dragging a centre.
    best = run.cached(run.experiment.best_of_several, X, len(run["centres"]))
    return float(best.inertia(X))


def _is_elbow_selected(run: Run) -> bool:
    is_task_setup = run["mode"] == "elbow" and run["shape"] == "islands" and run["groups"] == 3
    return is_task_setup and run["k"] == 3 and run.output["inertia"] is not None


def _classify_ring_partition(run: Run) -> str:
    rings, labels = run["points"][:, 2], run.output["clustering"].labels
    if len(set(labels)) == 1:
        return "one"
    return "rings" if len(set(zip(rings, labels, strict=True))) == 2 else "halves"


def _initialize_centres(values: Values) -> dict[str, Any]:
    """Default `centres` to the best of START_COUNT k-means++ initialisations."""
    resolved = completed(LAB, values)
    X, k = resolved["points"][:, :2], resolved["k"]
    if values.get("centres") is not None:
        if "k" in values and k != len(resolved["centres"]):
            details = {"got": len(resolved["centres"]), "other": "k", "wanted": k}
            raise InputError("unequal_lengths", name="centres", **details)
        return {**values, "k": len(resolved["centres"])}
    if len(X) < k:
        raise InputError("too_few", name="points", least=k, got=len(X))
    if resolved["mode"] not in ("steps", "starts"):  # The other modes sample their own.
        return dict(values)
    rng = np.random.default_rng(0)
    starts = [plus_plus_start(X, k, rng) for _ in range(START_COUNT)]
    return {**values, "centres": min(starts, key=lambda start: fit(X, start).inertia(X))}


LAB = Lab(
    id="k-means",
    chapter="no-labels",
    position=1,
    introduces="unsupervised",
    params=[
        Choice("mode", "steps", options=["steps", "elbow", "starts", "shapes"], passing=True),
        *make_named_point_params(class_limit=0),
        *(
            param
            for param in make_shape_params("islands", size=150, noise=0.15, shapes=CLUSTER_SHAPES)
            if param.name != "classes"
        ),
        Integer("groups", 5, low=2, high=6),
        Integer("k", 5, low=1, high=MAX_K),
        Numbers(
            "centres",
            width=2,
            least=1,
            limit=MAX_K,
            low=-MAX_COORDINATE,
            high=MAX_COORDINATE,
            private_with="origin",
        ),
        Steps("step", 2, high=2 * MAX_ITERATION_COUNT + 1, per_second=1.5, ahead=True),
    ],
    tabs="mode",
    derived=[
        Derived(["points", "origin"], _generate_points),
        Derived(["centres"], _get_default_centres),
    ],
    actions={
        "random": partial(_sample_centres, sample_random_centres),
        "plus_plus": partial(_sample_centres, plus_plus_start),
    },
    view=make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.k_means_steps", suggestion="return (abs(dx) + abs(dy)) ** 2"
    ),
    requirements=require("mode", ["steps", "starts"], "centres", "step"),
    prepare_call=_initialize_centres,
    results=["centres", "sizes", "inertia", "shown"],
    tasks=[
        Task(
            "stuck",
            _is_in_local_minimum,
            solution={
                "centres": [[-3.5, -3], [-2.5, -3], [-3, 2], [3, 3], [1.5, -1.5]],
                "step": None,
            },
        ),
        Task("elbow", _is_elbow_selected, solution={"mode": "elbow", "groups": 3, "k": 3}),
        Prediction(
            "rings",
            options=["rings", "halves", "one"],
            setup={"mode": "shapes", **HARD_SHAPES["circles"]},
            answer=_classify_ring_partition,
        ),
    ],
)
