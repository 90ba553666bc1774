from pyml.lab import Algorithm, Lab, Prediction, Run, Task, Values, require
from pyml.labs.logistic_regression.view import compute_log_loss, view
from pyml.params import Choice, Number, Steps
from pyml.plane.data import GENERATED_POINTS, make_query_param, point_params, split_anew
from pyml.plane.linear_boundary import select_binary_points

STEPS = 60
BASE_VALUES = {"size": 80, "seed": 0, "points": None}
PRESETS: dict[str, Values] = {
    "apart": {**BASE_VALUES, "shape": "blobs", "noise": 0.2},
    "mixed": {**BASE_VALUES, "shape": "blobs", "noise": 1, "size": 200},
    "xor": {**BASE_VALUES, "shape": "xor", "noise": 0.1},
}


def _has_both_classes(run: Run) -> bool:
    points = select_binary_points(run["points"])
    return len(set(points[points[:, 3] == 0, 2].tolist())) == 2


def _is_separated_manually(run: Run) -> bool:
    is_perfect = run.output["scores"]["training"] == 1
    is_changed = any(run[name] != run.lab.get_param(name).default for name in ("w1", "w2", "bias"))
    return run["mode"] == "hand" and is_changed and is_perfect and _has_both_classes(run)


def _is_confident(run: Run) -> bool:
    loss = compute_log_loss(run) if run["mode"] == "logistic" and _has_both_classes(run) else None
    return loss is not None and loss < 0.01


def _classify_convergence(run: Run) -> str:
    if run.output["scores"]["training"] < 1:
        return "never"
    return "quickly" if len(run.history["corrections"]) <= 20 else "slowly"


LAB = Lab(
    id="logistic-regression",
    chapter="models",
    position=7,
    params=[
        Choice("mode", "hand", options=["hand", "perceptron", "logistic", "fit"], passing=True),
        *point_params("blobs", size=80, noise=0.2, class_limit=2),
        make_query_param(2, -2),
        Number("w1", 1, low=-3, high=3, step=0.1, format=".1f"),
        Number("w2", -0.4, low=-3, high=3, step=0.1, format=".1f"),
        Number("bias", -1, low=-8, high=8, step=0.1, format=".1f"),
        Choice("activation", "step", options=["step", "sigmoid"]),
        Number("rate", 0.1, low=0.01, high=5, log=True, format=".3g"),
        Steps("corrections", 0, of="train_perceptron", high=STEPS, per_second=2),
        Steps("step", 3, high=STEPS, per_second=8),
    ],
    tabs="mode",
    presets=PRESETS,
    derived=[GENERATED_POINTS],
    actions={"split": split_anew},
    view=view,
    algorithm=Algorithm(
        "pyml.algorithms.neuron", suggestion="return np.where(abs(z) < 2, 1.0, 0.0)"
    ),
    requirements=require("mode", ["hand"], "w1", "w2", "bias", "activation")
    | require("mode", ["perceptron"], "corrections")
    | require("mode", ["logistic"], "step")
    | require("mode", ["logistic", "perceptron"], "rate"),
    call_defaults={"mode": "fit"},
    results=["weights", "bias", "prediction", "scores"],
    tasks=[
        Task("separate", _is_separated_manually, solution={"w1": 1, "w2": 1, "bias": 0}),
        Prediction(
            "xor",
            options=["quickly", "slowly", "never"],
            setup={"mode": "perceptron", **PRESETS["xor"], "rate": 0.1, "corrections": STEPS},
            answer=_classify_convergence,
        ),
        Task("confident", _is_confident, solution={"mode": "logistic", "rate": 2, "step": STEPS}),
    ],
)
