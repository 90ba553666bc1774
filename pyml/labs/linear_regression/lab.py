from functools import partial
from typing import Any

from pyml.datasets.shapes import MAX_COORDINATE, make_curve_points
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.linear_regression.common_view import get_training_data
from pyml.labs.linear_regression.descent_view import classify_descent
from pyml.labs.linear_regression.outlier_view import compute_influence
from pyml.labs.linear_regression.view import SCENES, view
from pyml.params import Choice, Integer, Number, Numbers, Points, Steps, Toggle
from pyml.plane.data import GENERATED_POINTS, make_query_param, point_params, split_anew

SAMPLES = {"curve": "line", "count": 20, "noise": 0.5, "seed": 0, "samples": None}
START = [-1.5, -3.5]
MAX_TASK_POINT_COUNT = 40  # With many more, no outlier position changes the slope noticeably.


def _generate_samples(curve: str, count: int, noise: float, seed: int) -> Values:
    return {"samples": make_curve_points(curve, count, noise, seed)}


def _is_manual_fit_close(run: Run) -> bool:
    mse = run.output["scores"]["training"]
    min_mse = run.output["least_squares"]["scores"]["training"]
    return run["mode"] == "hand" and not run["reveal"] and bool(min_mse) and mse <= 1.05 * min_mse


def _is_low_leverage_outlier(run: Run) -> bool:
    influence = compute_influence(run) if run["mode"] == "outlier" else None
    if influence is None or len(run["samples"]) > MAX_TASK_POINT_COUNT:
        return False
    is_central = abs(run["outlier"][0] - get_training_data(run)[0].mean()) <= 1
    return bool(is_central and abs(influence.residual) >= 3 and abs(influence.slope_change) <= 0.01)


def _convert_unlabelled_points(values: Values) -> dict[str, Any]:
    """Treat `points` with at most one class as regression `samples`."""
    if (
        values.get("points") is None
        or "samples" in values
        or values.get("mode") == "classification"
    ):
        return dict(values)
    if len(set(LAB.get_param("points").clean(values["points"])[:, 2])) > 1:
        return dict(values)
    return {"samples" if name == "points" else name: value for name, value in values.items()}


LAB = Lab(
    id="linear-regression",
    chapter="models",
    position=6,
    params=[
        Choice("mode", "hand", options=list(SCENES), passing=True),
        *point_params("moons", size=100, noise=0.5, class_limit=2),
        Points("samples", class_limit=0),
        Choice("curve", "line", options=["line", "bend", "wave"]),
        Integer("count", 20, low=4, high=1000, step=4),
        Numbers("handles", [[-4, 0], [4, 0.8]], width=2, least=2, limit=2, low=-5, high=5),
        Toggle("reveal", False),
        Numbers("outlier", [4, -3.5], least=2, limit=2, low=-MAX_COORDINATE, high=MAX_COORDINATE),
        Numbers(
            "start", START, least=2, limit=2, low=-MAX_COORDINATE, high=MAX_COORDINATE
        ),  # Slope and intercept.
        Number("rate", 0.05, low=0.005, high=0.2, step=0.005, format=".3f"),
        Steps("step", 2, of="train_descent", high=50, per_second=5),
        Number("threshold", 0.5, low=0, high=1, step=0.05),
        make_query_param(2.5, -3.5),
    ],
    tabs="mode",
    carried={"mode": "classification"},
    derived=[GENERATED_POINTS, Derived(["samples"], _generate_samples)],
    actions={"split": split_anew, "split_samples": partial(split_anew, name="samples")},
    view=view,
    algorithm=Algorithm("pyml.algorithms.least_squares", suggestion="return abs(residuals)"),
    requirements=require(
        "mode", ["classification"], "points", "threshold", "query", "shape", "size"
    )
    | require("mode", ["fit", "hand", "outlier", "descent"], "samples", "curve", "count")
    | require("mode", ["hand"], "handles", "reveal")
    | require("mode", ["outlier"], "outlier")
    | require("mode", ["descent"], "start", "rate", "step"),
    call_defaults={"mode": "fit"},
    prepare_call=_convert_unlabelled_points,
    results=["weights", "intercept", "scores", "r_squared", "least_squares"],
    tasks=[
        Task("close", _is_manual_fit_close, solution={"handles": [[-4, -1.7], [4, 3]]}),
        Task(
            "harmless", _is_low_leverage_outlier, solution={"mode": "outlier", "outlier": [0, -4]}
        ),
        Prediction(
            "hurry",
            options=["arrives", "crawls", "diverges"],
            setup={"mode": "descent", **SAMPLES, "start": START, "rate": 0.15, "step": None},
            answer=classify_descent,
        ),
    ],
)
