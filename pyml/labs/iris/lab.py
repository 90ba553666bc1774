from pyml.evaluation.luck import get_repeat_count, repeats_param
from pyml.evaluation.seal import is_tested, seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.iris import data_view, model_view, search_view
from pyml.labs.iris.models import MAX_CANDIDATE_INDEX, MODELS
from pyml.params import Choice, Integer
from pyml.scene import Scene

TAB_VIEWS = {
    "data": data_view.make_data_scene,
    "split": data_view.make_split_scene,
    "compare": model_view.make_comparison_scene,
    "search": search_view.make_scene,
    "test": model_view.make_test_scene,
    "luck": model_view.make_repeats_scene,
}


def _make_scene(run: Run) -> Scene:
    scene = TAB_VIEWS[run["stage"]](run)
    tree = run.output["scores"].get("tree", {})
    scene.facts = {
        "training": len(run.model["training"]),
        "test": len(run.model["test"]),
        "one_flower": 1 / len(run.model["test"]),
        "seed": run["seed"],
        "tree_cv": tree.get("cv"),
        "tree_test": tree.get("test") if is_tested(run, "tree") else None,
    }
    step_count = len(run.model["folds"]) + 4 * ("search" in run.model) + len(run.models["luck"])
    scene.progress = step_count / (len(run.model["pipelines"]) + 4 + get_repeat_count(run))
    return scene


def _is_tree_above_minimum(run: Run) -> bool:
    cv = {name: scores["cv"] for name, scores in run.output["scores"].items()}
    return bool(cv.get("tree", 0) > min(cv.values()) + 1e-9)


def _is_tie_selected(run: Run) -> bool:
    return run["candidate"] in search_view.find_best_candidates(run.model["search"])[1:]


def _get_best_test_model(run: Run) -> str:
    return max(MODELS, key=lambda name: run.output["scores"].get(name, {}).get("test", 0))


LAB = Lab(
    id="iris",
    chapter="evaluation",
    position=6,
    params=[
        Choice("stage", "data", options=list(TAB_VIEWS), passing=True),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        Choice("chosen", options=[*MODELS, "search"]),  # For the test. None tests all of them.
        *seal_params(settings=["seed", "chosen"]),
        repeats_param(8),
        Choice("shown", "knn", options=MODELS, passing=True),
        Integer("flower", 70, low=0, high=149, passing=True),
        Integer("candidate", low=0, high=MAX_CANDIDATE_INDEX, passing=True),  # None is the best.
    ],
    tabs="stage",
    only_on={"luck": ["luck"]},
    presets={"textbook": {"stage": "test", "seed": 42, "chosen": None, "open_test": True}},
    view=_make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.model_selection",
        suggestion='"knn": KNeighborsClassifier(n_neighbors=40),',
        values={"stage": "compare"},
    ),
    results=["scores", "search"],
    tasks=[
        Task("tie", _is_tie_selected, solution={"stage": "search", "candidate": 9}),
        Task("seed", _is_tree_above_minimum, solution={"stage": "compare", "seed": 2}),
        Prediction(
            "winner",
            options=MODELS,
            setup={"stage": "test", "seed": 42, "chosen": None, "open_test": True},
            answer=_get_best_test_model,
        ),
    ],
)
