from pyml.evaluation.luck import get_repeat_count, repeats_param
from pyml.evaluation.seal import seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.screening import costs_view, evaluation_view, threshold_view
from pyml.labs.screening.plotting import set_threshold
from pyml.params import Choice, Integer, Number
from pyml.scene import Scene

TAB_VIEWS = {
    "threshold": threshold_view.make_scene,
    "costs": costs_view.make_scene,
    "test": evaluation_view.make_test_scene,
    "luck": evaluation_view.make_repeats_scene,
}


def _make_scene(run: Run) -> Scene:
    scene = TAB_VIEWS[run["mode"]](run)
    validation, counts = run.output["scores"]["validation"], run.output["per_thousand"]
    scene.facts = {
        **{name: len(labels) for name, (labels, _) in run.model["scored"].items()},
        **{name: validation[name] for name in ("sensitivity", "specificity", "fp")},
        "threshold": run.output["threshold"],
        "malignant": run.experiment.y.mean(),
        "found": counts["tp"],
        "false_alarms": counts["fp"],
    }
    scene.progress = (1 + len(run.models["luck"])) / (1 + get_repeat_count(run))
    return scene


def _has_high_sensitivity(run: Run) -> bool:
    validation = run.output["scores"]["validation"]
    return bool(validation["sensitivity"] >= 0.95 and validation["specificity"] >= 0.3)


def _is_accurate_with_zero_recall(run: Run) -> bool:
    counts = run.output["per_thousand"]
    return bool(round(counts["accuracy"], 6) >= 0.99 and counts["tp"] == 0)


def _classify_precision(run: Run) -> str:
    precision = run.output["per_thousand"]["precision"] or 0
    return "few" if precision < 1 / 3 else "half" if precision < 2 / 3 else "most"


LAB = Lab(
    id="screening",
    chapter="evaluation",
    position=2,
    params=[
        Choice("mode", "threshold", options=list(TAB_VIEWS), passing=True),
        Choice("features", "weak", options=["weak", "size", "all"]),
        Number("threshold", 0.5, low=0, high=1),
        Number("prevalence", 0.1, low=0.001, high=0.5, format=".1%", log=True),
        Number("miss_cost", 20, low=1, high=1000, format="g", log=True),
        Number("alarm_cost", 1, low=1, high=1000, format="g", log=True),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        *seal_params(settings=["features", "threshold", "seed"]),
        repeats_param(8),
    ],
    tabs="mode",
    only_on={"luck": ["luck"]},
    presets={
        "textbook": {
            "mode": "test",
            "features": "all",
            "seed": 42,
            "open_test": True,
            **set_threshold(0.5),
        }
    },
    view=_make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.screening",
        suggestion='classifier = LogisticRegression(class_weight="balanced")',
    ),
    results=["threshold", "auc", "scores", "per_thousand", "cheapest"],
    tasks=[
        Task("sensitive", _has_high_sensitivity, solution=set_threshold(0.15)),
        Prediction(
            "alarms",
            options=["few", "half", "most"],
            setup={
                "mode": "costs",
                "features": "size",
                "prevalence": 0.002,
                "seed": 42,
                **set_threshold(0.5),
            },
            answer=_classify_precision,
        ),
        Task(
            "useless",
            _is_accurate_with_zero_recall,
            solution={"mode": "costs", "prevalence": 0.01, **set_threshold(1)},
        ),
    ],
)
