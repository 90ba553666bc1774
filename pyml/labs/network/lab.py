from functools import partial

import numpy as np

from pyml.algorithms.plane_network import FEATURES
from pyml.datasets.shapes import make_shape_points
from pyml.datasets.surfaces import SURFACES, make_uniform_points
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.network.controls import MAX_LAYER_COUNT, MAX_UNIT_COUNT
from pyml.labs.network.view import view
from pyml.params import Choice, Integer, Number, Numbers, Points, Steps
from pyml.plane.data import GENERATED_POINTS, MAX_SEED, make_query_param, point_params, split_anew
from pyml.plane.regions import make_grid_points

BASE_VALUES = {
    "mode": "classification",
    "shape": "circles",
    "size": 250,
    "noise": 0.3,
    "classes": 2,
    "seed": 0,
    "points": None,
    "features": [0, 1],
    "hidden": [4, 2],
    "activation": "tanh",
    "learning_rate": 0.05,
    "batch_size": 10,
    "penalty": "none",
    "start": 5,
    "magnified": [],
}
SPIRAL = BASE_VALUES | {"shape": "spiral", "noise": 0.1, "hidden": [8, 8, 8], "epoch": 250}
ALL_FEATURES = list(range(len(FEATURES)))


def _generate_samples(size: int, seed: int) -> Values:
    return {"samples": make_uniform_points(size, seed)}


def _is_solved(run: Run, shape: str) -> bool:
    """Require at least 100 unedited points, so that erasing hard ones does not solve the task."""
    if run["mode"] != "classification" or (run.output["scores"]["validation"] or 0) < 0.95:
        return False
    generated = make_shape_points(shape, run["size"], run["classes"], run["noise"], run["seed"])
    return run["size"] >= 100 and np.array_equal(run["points"][:, :3], generated[:, :3])


def _classify_boundary(run: Run) -> str:
    """The boundary is straight if the log-odds are a linear function of the inputs."""
    if not hasattr(run.model, "network"):
        return "straight" if hasattr(run.model, "coef_") else "ring"
    X = make_grid_points(9)
    log_odds = np.diff(np.log(run.model.predict_proba(X).clip(1e-300)))
    X_bias = np.column_stack([X, np.ones(len(X))])
    if np.allclose(X_bias @ np.linalg.lstsq(X_bias, log_odds)[0], log_odds, atol=1e-6):
        return "straight"
    return "corners" if run["activation"] == "relu" else "ring"


def _make_unit_param(name: str, default: list[int]) -> Numbers:
    """Return a parameter that holds [layer, index], or [] for no unit."""
    return Numbers(name, default, limit=2, low=0, high=MAX_UNIT_COUNT, whole=True, passing=True)


LAB = Lab(
    id="network",
    chapter="models",
    position=11,
    params=[
        Choice("tab", "train", options=["train", "forward", "backward"], passing=True),
        Choice("mode", "classification", options=["classification", "regression"]),
        *point_params("circles", size=250, noise=0.3),
        Points("samples", class_limit=0),
        Choice("surface", "hills", options=SURFACES),
        Numbers(
            "features",
            [0, 1],
            least=1,
            limit=len(FEATURES),
            low=0,
            high=len(FEATURES) - 1,
            whole=True,
        ),
        Numbers("hidden", [4, 2], limit=MAX_LAYER_COUNT, low=1, high=MAX_UNIT_COUNT, whole=True),
        Choice("activation", "tanh", options=["relu", "tanh", "sigmoid", "linear"]),
        Number("learning_rate", 0.05, low=0.0001, high=10, log=True, format=".3g"),
        Integer("batch_size", 10, low=1, high=1000, log=True),
        Choice("penalty", "none", options=["none", "l1", "l2"]),
        Number("penalty_rate", 0.01, low=0.0001, high=1, log=True, format=".3g"),
        Integer("start", 5, low=0, high=MAX_SEED, slider=False),  # Seed of the initial weights.
        Steps("epoch", 16, high=2000, per_second=150),
        make_query_param(2.2, 1.2),
        _make_unit_param("magnified", []),
        _make_unit_param("unit", [1, 0]),
    ],
    tabs="tab",
    derived=[GENERATED_POINTS, Derived(["samples"], _generate_samples)],
    actions={"split": split_anew, "split_samples": partial(split_anew, name="samples")},
    view=view,
    algorithm=Algorithm(
        "pyml.algorithms.backpropagation", suggestion="a, slope = np.sin(z), np.cos(z)"
    ),
    requirements=require("mode", ["classification"], "points", "shape", "classes")
    | require("mode", ["regression"], "samples", "surface")
    | require("penalty", ["l2", "l1"], "penalty_rate"),
    results=["scores", "losses", "diverges", "weights", "biases"],
    presets={
        "four_classes": BASE_VALUES
        | {
            "shape": "spiral",
            "classes": 4,
            "noise": 0.1,
            "size": 300,
            "hidden": [8, 6],
            "epoch": 150,
        },
        "overfitting": BASE_VALUES
        | {"shape": "moons", "size": 60, "noise": 0.7, "hidden": [8, 8, 8], "epoch": 450},
        "pruning": BASE_VALUES
        | {
            "shape": "xor",
            "noise": 0.1,
            "features": ALL_FEATURES,
            "hidden": [6],
            "penalty": "l1",
            "penalty_rate": 0.02,
            "epoch": 300,
        },
        "hills": BASE_VALUES
        | {
            "mode": "regression",
            "surface": "hills",
            "samples": None,
            "noise": 0.1,
            "hidden": [8, 8],
            "learning_rate": 0.1,
            "epoch": 250,
        },
    },
    tasks=[
        Prediction(
            "linear",
            options=["ring", "corners", "straight"],
            setup=BASE_VALUES
            | {
                "tab": "train",
                "hidden": [8, 8, 8],
                "activation": "linear",
                "learning_rate": 0.01,
                "epoch": 100,
            },
            answer=_classify_boundary,
        ),
        Task(
            "no_hidden",
            lambda run: not len(run["hidden"]) and _is_solved(run, "circles"),
            solution={"hidden": [], "features": [2, 3]},
        ),
        Task("spiral", partial(_is_solved, shape="spiral"), solution=SPIRAL),
    ],
)
