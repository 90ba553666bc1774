from pyml.evaluation.luck import get_repeat_count, repeats_param
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.cross_validation import curve_view, distribution_view, folds_view
from pyml.labs.cross_validation.folds_view import MAX_FOLD_COUNT
from pyml.params import Choice, Integer, Steps, Toggle
from pyml.scene import Scene

MODES = {
    "folds": folds_view.make_folds_scene,
    "luck": distribution_view.make_repeats_scene,
    "curve": curve_view.make_curve_scene,
    "leakage": distribution_view.make_leakage_scene,
}
SORTED_SETUP = {"mode": "folds", "k": 3, "shuffle": False, "stratify": False, "fold": None}
OPTION_SCORES = {"none": 0, "third": 1 / 3, "most": 0.75}


def _make_scene(run: Run) -> Scene:
    scene = MODES[run["mode"]](run)
    experiment = run.experiment
    scene.facts = {
        "k": len(run.model["splits"]),
        "flowers": len(experiment.y),
        "best_possible": experiment.BEST_POSSIBLE,
        "mean": run.output["mean"],
        **run.output["leakage"],
    }
    completed = sum(len(run.models[name]) for name in ("curve", "luck", "leak"))
    size_count = len(experiment.SHARES if run["mode"] == "curve" else run.models["curve"])
    scene.progress = completed / (size_count + get_repeat_count(run) + experiment.NOISE_TABLES)
    return scene


def _classify_mean(run: Run) -> str:
    return min(OPTION_SCORES, key=lambda option: abs(OPTION_SCORES[option] - run.output["mean"]))


def _is_fixed_without_shuffling(run: Run) -> bool:
    is_complete = len(run.output["scores"]) == run["k"] == 3
    return is_complete and not run["shuffle"] and bool(run.output["mean"] > 0.5)


def _has_high_leaky_score(run: Run) -> bool:
    return bool(run.output["leakage"]["leaky"] >= 0.95)


LAB = Lab(
    id="cross-validation",
    chapter="evaluation",
    position=3,
    params=[
        Choice("mode", "folds", options=list(MODES), passing=True),
        Steps("fold", high=MAX_FOLD_COUNT, per_second=0.8, ahead=True),
        Integer("k", 5, low=2, high=MAX_FOLD_COUNT),
        Toggle("shuffle", False),
        Toggle("stratify", True),
        Integer("depth", 3, low=1, high=12),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        repeats_param(20),
        Integer("columns", 1000, low=10, high=5000, log=True),
        Integer("kept", 10, low=1, high=50, log=True),
    ],
    tabs="mode",
    only_on={"luck": ["luck"], "curve": ["curve"]},
    view=_make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.cross_validation", suggestion="fitted.fit(X[held_out], y[held_out])"
    ),
    results=["scores", "mean", "spread", "curve", "luck", "leakage"],
    tasks=[
        Prediction(
            "sorted", options=list(OPTION_SCORES), setup=SORTED_SETUP, answer=_classify_mean
        ),
        Task("mend", _is_fixed_without_shuffling, solution=SORTED_SETUP | {"stratify": True}),
        Task(
            "cheat",
            _has_high_leaky_score,
            solution={"mode": "leakage", "columns": 2000, "kept": 50},
        ),
    ],
)
