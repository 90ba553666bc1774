from pyml.evaluation.digit_images import EXAMPLE_DRAWING
from pyml.evaluation.luck import get_repeat_count, repeats_param
from pyml.evaluation.seal import seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.six_methods import drawing_view, mistakes_view, scores_view
from pyml.labs.six_methods.fast_products import use_fast_products
from pyml.labs.six_methods.methods import METHODS, get_hyperparameters, list_methods
from pyml.params import Choice, Integer, Toggle
from pyml.scene import Scene
from pyml.scene.pad import DRAWING_PARAMS

MODES = {
    "compare": scores_view.make_compare_scene,
    "mistakes": mistakes_view.make_mistakes_scene,
    "drawing": drawing_view.make_drawing_scene,
    "test": scores_view.make_test_scene,
    "luck": scores_view.make_repeats_scene,
}
# Approximate fit time relative to a quick method, so that progress advances evenly.
FIT_COST = {"forest": 10, "boosting": 15, "network": 20}


def _make_scene(run: Run) -> Scene:
    scene = MODES[run["mode"]](run)
    scene.facts = {
        "training": len(run.model["training"]),
        "test": len(run.model["test"]),
        "lead": None if run["chosen"] else _compute_test_gap(run),
        "fold_count": run.experiment.FOLDS,
        **get_hyperparameters(run),
    }
    scene.progress = _compute_progress(run)
    return scene


def _compute_progress(run: Run) -> float:
    reports = run.output["reports"]
    methods = run.experiment.contestants(run["slow_too"], run["boosting"])
    repeat_cost = sum(FIT_COST.get(method, 1) for method in methods)
    completed = sum(FIT_COST.get(name, 1) * (1 + len(reports[name]["folds"])) for name in reports)
    total = sum(FIT_COST.get(name, 1) * (1 + run.experiment.FOLDS) for name in list_methods(run))
    completed += repeat_cost * len(run.models["luck"])
    total += repeat_cost * get_repeat_count(run)
    return float(completed / total)


def _compute_test_gap(run: Run) -> int | None:
    """Return the difference in correct test images between the two best methods."""
    scores = sorted(row["test"] for row in run.output["scores"].values() if "test" in row)
    return round((scores[-1] - scores[-2]) * len(run.model["test"])) if len(scores) > 1 else None


def _classify_test_gap(run: Run) -> str:
    gap = _compute_test_gap(run) or 0
    return "few" if gap <= 5 else "some" if gap <= 20 else "many"


def _is_frequent_error_selected(run: Run) -> bool:
    is_mistake = run["cell"] is not None and run["cell"] % 11 != 0
    return is_mistake and bool((mistakes_view.compute_cells(run)[1] == run["cell"]).sum() >= 6)


def _has_disagreement(run: Run) -> bool:
    return len({digit for digit, _ in drawing_view.predict_drawing(run).values()}) >= 3


LAB = Lab(
    id="six-methods",
    chapter="evaluation",
    position=7,
    params=[
        Choice("mode", "compare", options=list(MODES), passing=True),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        Toggle("boosting", False),
        Choice("chosen", options=METHODS),  # For the test. None tests all of them.
        *seal_params(settings=["seed", "boosting", "chosen"]),
        repeats_param(4),
        Toggle("slow_too", False),
        Choice("method", "logistic", options=METHODS, passing=True),
        Integer("cell", low=0, high=99, passing=True),  # None is the most frequent error.
        *DRAWING_PARAMS,
    ],
    tabs="mode",
    only_on={"luck": ["luck"]},
    derived=[EXAMPLE_DRAWING],
    presets={
        "textbook": {
            "mode": "test",
            "seed": 42,
            "boosting": False,
            "chosen": None,
            "open_test": True,
        }
    },
    view=_make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.classifier_comparison", suggestion="model.fit(X[:300], y[:300])"
    ),
    training_context=use_fast_products,
    results=["scores"],
    tasks=[
        Task(
            "confusion",
            _is_frequent_error_selected,
            solution={"mode": "mistakes", "method": "tree", "cell": 93},
        ),
        Task(
            "disagree",
            _has_disagreement,
            solution={"mode": "drawing", "strokes": [[[0, 0], [1, 1]], [[1, 0], [0, 1]]]},
        ),
        Prediction(
            "lead",
            options=["few", "some", "many"],
            setup={"mode": "test", "seed": 42, "chosen": None, "open_test": True},
            answer=_classify_test_gap,
        ),
    ],
)
