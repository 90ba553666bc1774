from pyml.datasets.pets import CATS, DOG, DOGS
from pyml.evaluation.luck import luck_panel, repeats_param
from pyml.evaluation.seal import seal_blocks, seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.split import cheat_view, phases_view, split_view
from pyml.labs.split.plots import FEATURE_MAX
from pyml.params import Choice, Integer, Number, Numbers, Steps, Toggle
from pyml.scene import Controls, Scene, Text

LEARNERS = ["line", "memory"]
DEFAULT_SPLIT = {"test_share": 0.2, "validation_share": 0, "stratified": True, "seed": 42}


def _make_luck_scene(run: Run) -> Scene:
    scores = run.models["luck"]
    names = {name: Text(f"option.learner.{name}") for name in LEARNERS}
    test_count = len(run.models["parts"]["test"].y)
    return Scene(
        luck_panel(run, scores, names, offer=100, domain=(0.4, 1)),
        [Controls(["test_share", "stratified"]), *seal_blocks(run, test_count)],
        progress=len(scores) / max(run["repeats"], 1),
    )


SCENE_BUILDERS = {
    "split": split_view.make_split_scene,
    "train": phases_view.make_training_scene,
    "test": phases_view.make_test_scene,
    "predict": phases_view.make_prediction_scene,
    "cheat": cheat_view.make_cheat_scene,
    "luck": _make_luck_scene,
}


def _make_scene(run: Run) -> Scene:
    scene = SCENE_BUILDERS[run["mode"]](run)
    scene.rough = run.is_interactive and run["mode"] not in ("split", "luck")
    parts, reuse = run.models["parts"], run.output["cheats"]["reuse"]
    scene.facts = {
        "cats": CATS,
        "dogs": DOGS,
        "training": len(parts["training"].y),
        "test": len(parts["test"].y),
        "one_animal": 1 / len(parts["test"].y),
        "line_later": reuse["line"]["later"],
        "memory_later": reuse["memory"]["later"],
    }
    return scene


def _is_test_set_imbalanced(run: Run) -> bool:
    dog_share = (run.models["parts"]["test"].y == DOG).mean()
    return not run["stratified"] and not 0.3 <= dog_share <= 0.5


def _is_overfitting_exposed(run: Run) -> bool:
    scores = run.output["scores"]
    has_dropped = scores["validation"] is not None and scores["validation"] < 1
    return run["learner"] == "memory" and scores["training"] == 1 and has_dropped


def _get_best_learner_on_new_data(run: Run) -> str:
    line, memory = (run.output["cheats"]["reuse"][name]["later"] for name in LEARNERS)
    return "same" if line == memory else "line" if line > memory else "memory"


LAB = Lab(
    id="split",
    chapter="first-steps",
    position=1,
    params=[
        Choice("mode", "split", options=list(SCENE_BUILDERS), passing=True),
        Number("test_share", 0.2, low=0.01, high=0.95, format=".0%"),
        Number("validation_share", 0, low=0, high=0.5, format=".0%"),
        Toggle("stratified", True),
        Integer("seed", 42, low=0, high=2**32 - 1, slider=False),
        Choice("learner", "line", options=LEARNERS),
        Steps("step", of="train_replay", high=30, per_second=5),
        *seal_params(settings=[*DEFAULT_SPLIT, "learner"]),
        Numbers("query", [8.4, 5.8], least=2, limit=2, low=0, high=FEATURE_MAX),
        Choice("population", "usual", options=["usual", "different"]),
        Toggle("reveal", False),
        Choice("cheat", "honest", options=["honest", "reuse", "duplicates", "elsewhere"]),
        repeats_param(20),
    ],
    tabs="mode",
    only_on={"replay": ["train"]},
    presets={"textbook": {"mode": "test", **DEFAULT_SPLIT, "learner": "line", "open_test": True}},
    view=_make_scene,
    algorithm=Algorithm("pyml.algorithms.splitting", suggestion="rows = np.argsort(y)"),
    results=["scores", "prediction", "cheats"],
    tasks=[
        Task("lopsided", _is_test_set_imbalanced, solution={"stratified": False, "seed": 52}),
        Task(
            "catch",
            _is_overfitting_exposed,
            solution={"mode": "train", "learner": "memory", "validation_share": 0.2},
        ),
        Prediction(
            "later",
            options=["memory", "same", "line"],
            setup={"mode": "cheat", **DEFAULT_SPLIT, "cheat": "reuse", "learner": "memory"},
            answer=_get_best_learner_on_new_data,
        ),
    ],
)
