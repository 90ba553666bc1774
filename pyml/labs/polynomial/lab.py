import numpy as np

from pyml.datasets.noisy_wave import training_and_test
from pyml.evaluation.luck import repeats_param
from pyml.evaluation.seal import seal_params
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.polynomial import evaluation_view, family_view, fit_view, variance_view
from pyml.labs.polynomial.common_view import find_best_setting, get_model_scores
from pyml.params import Choice, Integer, Number, Numbers, Points
from pyml.scene import Scene

SCENES = {
    "fit": fit_view.make_fit_scene,
    "kinds": family_view.make_family_scene,
    "variance": variance_view.make_variance_scene,
    "test": evaluation_view.make_test_scene,
    "luck": evaluation_view.make_splits_scene,
}
BASE_VALUES = {
    "family": "polynomial",
    "sample": None,
    "seed": 42,
    "size": 25,
    "noise": 0.25,
    "penalty": 0,
}
TARGET_MSE = 0.1


def _generate_sample(size: int, noise: float, seed: int) -> Values:
    training, _ = training_and_test(size, noise, seed)
    return {"sample": np.pad(training, [(0, 0), (0, 2)])}


def _make_scene(run: Run) -> Scene:
    scene = SCENES[run["mode"]](run)
    scene.facts = {
        "count": len(run["sample"]),
        "noise": run["noise"],
        "floor": run["noise"] ** 2,
        "redraws": run.experiment.REDRAWS,
        "tame": TARGET_MSE,
    }
    return scene


def _has_best_degree(run: Run) -> bool:
    best_degree = find_best_setting(run.output["degrees"], "cv_mse")
    return bool(run["family"] == "polynomial" and run["degree"] == best_degree)


def _is_degree_15_regularised(run: Run) -> bool:
    is_selected = run["family"] == "polynomial" and run["degree"] == 15
    return bool(is_selected and run.model and get_model_scores(run)["cv_mse"] < TARGET_MSE)


LAB = Lab(
    id="polynomial",
    chapter="evaluation",
    position=4,
    params=[
        Choice("mode", "fit", options=list(SCENES), passing=True),
        Points("sample", limit=300, class_limit=0),
        Integer("size", 25, low=10, high=200, step=5),
        Number("noise", 0.25, low=0, high=0.5, step=0.05),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        Choice("family", "polynomial", options=["polynomial", "knn"]),
        Integer("degree", 9, low=1, high=15),
        Integer("k", 3, low=1, high=15),
        Number("penalty", 0, low=0, high=2),
        Numbers(
            "query", [0.3, family_view.QUERY_Y], least=2, limit=2, low=-2, high=2, passing=True
        ),
        *seal_params(settings=[*BASE_VALUES, "degree", "k"]),
        repeats_param(20),
    ],
    tabs="mode",
    derived=[Derived(["sample"], _generate_sample)],
    presets={"textbook": {"mode": "test", **BASE_VALUES, "degree": 4, "open_test": True}},
    view=_make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.polynomials", suggestion="basis[n] = np.cos(n * np.pi * x)"
    ),
    results=["degrees", "neighbours", "baseline"],
    tasks=[
        Task("best", _has_best_degree, solution={"degree": 4}),
        Task("tame", _is_degree_15_regularised, solution={"degree": 15, "penalty": 0.5}),
        Prediction(
            "line",
            options=["bias", "variance", "noise"],
            setup={"mode": "variance", **BASE_VALUES, "size": 200, "degree": 1},
            answer=variance_view.find_largest_component,
        ),
    ],
)
