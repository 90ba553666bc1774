from typing import Any

from pyml.evaluation.digit_images import EXAMPLE_DRAWING
from pyml.evaluation.luck import get_repeat_count, repeats_param
from pyml.evaluation.seal import seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.tree_depth import curves_view, tree_view
from pyml.params import Choice, Integer
from pyml.scene import Scene
from pyml.scene.pad import DRAWING_PARAMS

MODES = {
    "curves": curves_view.make_curves_scene,
    "tree": tree_view.make_tree_scene,
    "drawing": tree_view.make_drawing_scene,
    "mistakes": tree_view.make_mistakes_scene,
    "forest": curves_view.make_forest_scene,
    "test": curves_view.make_test_scene,
    "luck": curves_view.make_repeats_scene,
}
SCORE_TOLERANCE = 0.02


def _make_scene(run: Run) -> Scene:
    scene = MODES[run["mode"]](run)
    depths, forests = run.output["depths"], run.output["forest"]
    selected = curves_view.get_scores(run, run["depth"])
    scene.facts = {
        "training": len(run.model["training"]),
        "test": len(run.model["test"]),
        "depth": run["depth"],
        "cv": selected.get("cv"),
        "best_cv": max((scores["cv"] for scores in depths), default=None),
        "forest_cv": forests[-1]["cv"] if forests else None,
    }
    # A step of the forests takes about as long as four depths, or four repeats.
    completed = len(depths) + len(run.models["luck"]) + 4 * len(forests)
    total = (
        len(run.experiment.DEPTHS) + get_repeat_count(run) + 4 * len(run.experiment.FOREST_SIZES)
    )
    scene.progress = completed / total
    return scene


def _is_min_depth(run: Run, score: str, min_score: float) -> bool:
    depths = [scores["depth"] for scores in run.output["depths"] if scores[score] >= min_score]
    return depths[:1] == [run["depth"]]


def _get_best_cv(run: Run) -> Any:
    return max(scores["cv"] for scores in run.output["depths"])


def _compare_forest_with_tree(run: Run) -> str:
    gain = run.output["forest"][-1]["cv"] - _get_best_cv(run)
    return "same" if abs(gain) <= SCORE_TOLERANCE else "better" if gain > 0 else "worse"


LAB = Lab(
    id="tree-depth",
    chapter="evaluation",
    position=5,
    params=[
        Choice("mode", "curves", options=list(MODES), passing=True),
        Integer("depth", 14, low=1, high=20),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        *seal_params(settings=["seed", "depth"]),
        repeats_param(8),
        Integer("node", 1, low=1, high=15, passing=True),
        # Numbers the training images only, so that no value selects a test image.
        Integer("image", 1, low=1, high=1257, slider=False, passing=True),
        Integer("mistake", 0, low=0, high=1256, passing=True),
        *DRAWING_PARAMS,
    ],
    tabs="mode",
    only_on={"luck": ["luck"]},
    derived=[EXAMPLE_DRAWING],
    presets={"textbook": {"mode": "test", "seed": 42, "depth": 10, "open_test": True}},
    view=_make_scene,
    algorithm=Algorithm("pyml.algorithms.tree_depth", suggestion="min_samples_leaf=10,"),
    results=["depths", "forest"],
    tasks=[
        Task("memorise", lambda run: _is_min_depth(run, "train", 1), solution={"depth": 11}),
        Task(
            "enough",
            lambda run: _is_min_depth(run, "cv", _get_best_cv(run) - SCORE_TOLERANCE),
            solution={"depth": 9},
        ),
        Prediction(
            "forest",
            options=["worse", "same", "better"],
            setup={"mode": "forest"},
            answer=_compare_forest_with_tree,
        ),
    ],
)
