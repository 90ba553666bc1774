import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

import pyml
from pyml.bridge.encoding import encode_response
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import make_shape_points
from pyml.labs.linear_regression.descent_view import (
    INTERCEPTS,
    SLOPES,
    classify_descent,
    compute_loss_surface,
)
from pyml.labs.linear_regression.outlier_view import compute_influence
from pyml.registry import find_lab
from pyml.runner import Runner
from support.edited_labs import collect_text_arguments, run_with_edit
from support.scenes import find_nodes, get_page_response, run_as_page

LAB = find_lab("linear-regression")


def test_manual_and_least_squares_scores_match_scikit_learn():
    run = pyml.run(LAB.id, seed=3, handles=[[2, 2], [-2, 0]])
    (x, y), (x_val, y_val) = (
        select_subset(run["samples"], held_out)[0].T for held_out in (False, True)
    )
    assert (run.result["weights"], run.result["intercept"]) == ([0.5], 1)
    assert run.result["scores"]["training"] == pytest.approx(mean_squared_error(y, x / 2 + 1))
    reference, best = LinearRegression().fit(x[:, None], y), run.result["least_squares"]
    assert best["r_squared"] == pytest.approx(reference.score(x[:, None], y))
    error = mean_squared_error(y_val, reference.predict(x_val[:, None]))
    assert best["scores"]["validation"] == pytest.approx(error)


@pytest.mark.parametrize("outlier", [[4, -3.5], [-5, 5], [0.3, 4]])
def test_leverage_times_residual_equals_the_slope_change(outlier):
    influence = compute_influence(pyml.run(LAB.id, mode="outlier", outlier=outlier))
    assert influence.leverage * influence.residual == pytest.approx(influence.slope_change)


def test_the_loss_surface_is_the_mse_of_each_line():
    x, y = np.random.default_rng(0).normal(1, 2, (2, 9))
    residuals = y - SLOPES[:, None] * x - INTERCEPTS[:, None, None]
    assert compute_loss_surface(x, y) == pytest.approx((residuals**2).mean(axis=2))


@pytest.mark.parametrize(
    ("rate", "expected"), [(0.005, "crawls"), (0.05, "arrives"), (0.15, "diverges")]
)
def test_the_learning_rate_determines_convergence(rate, expected):
    assert classify_descent(pyml.run(LAB.id, mode="descent", rate=rate, step=None)) == expected


@pytest.mark.parametrize("threshold", [0.3, 0.5])
def test_classification_thresholds_a_regression_on_blue_and_red(threshold):
    points = make_shape_points("moons", 90, 3, 0.4, seed=1)
    result = run_as_page(LAB.id, mode="classification", points=points, threshold=threshold).result
    X, y = select_subset(points[points[:, 2] < 2], held_out=False)
    reference = LinearRegression().fit(X, y)
    assert result["weights"] == pytest.approx(reference.coef_)
    assert result["scores"]["training"] == np.mean((reference.predict(X) >= threshold) == y)


@pytest.mark.parametrize("mode", LAB.get_param("mode").options)
@pytest.mark.parametrize("model", ["tree.DecisionTreeRegressor", "linear_model.Ridge"])
def test_another_model_can_be_swapped_in(model, mode):
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    source = source.replace("LeastSquares()", f"{model}()")
    source += "\nfrom sklearn import linear_model, tree"
    run = Runner(LAB, source).run({"mode": mode, "reveal": True})
    scene = encode_response(LAB.view(run))[0]
    assert "hand.slope" not in scene and "outlier.turn" not in scene, "true of least squares only"


@pytest.mark.parametrize(
    ("count", "x", "is_solved"), [(20, 0, True), (20, 5, False), (1000, 5, False)]
)
def test_the_outlier_task_requires_low_leverage_and_few_points(count, x, is_solved):
    values = {"mode": "outlier", "count": count, "outlier": [x, -4 if x == 0 else -0.5]}
    assert bool(get_page_response(LAB, values)["tasks"]["harmless"]) == is_solved


def test_the_diverging_mse_is_in_the_thousands():
    assert 2000 < pyml.run(LAB.id, **LAB.tasks[-1].setup).result["scores"]["training"] < 100_000


def test_the_descent_has_not_converged_at_the_default_step():
    assert classify_descent(run_as_page(LAB.id, mode="descent")) == "crawls"


def test_areas_and_working_follow_an_edited_loss():
    run, scene = run_with_edit(LAB, handles=[[-4, 0], [4, 0]])
    losses = np.abs(select_subset(run["samples"], held_out=False)[0][:, 1])
    rects = next(iter(find_nodes(scene, {"Rects"})))
    areas = np.subtract(rects["x2"], rects["x1"]) * np.subtract(rects["y2"], rects["y1"])
    assert np.abs(areas) == pytest.approx(losses)
    texts = collect_text_arguments(LAB, scene)
    assert texts["edited.mean"]["mse"] == pytest.approx(losses.mean())
    assert not {"hand.mse", "hand.square", "plane.errors_key"} & texts.keys()


def test_descent_follows_an_edited_loss():
    run, scene = run_with_edit(LAB, mode="descent", start=[0, -5], step=1)
    assert run.result["intercept"] == pytest.approx(-5 + run["rate"])
    assert "edited.formula" in collect_text_arguments(LAB, scene)


@pytest.mark.parametrize(
    ("mode", "edit", "expected", "unexpected"),
    [
        ("fit", ("centred / len(y)", "centred / len(y) + 5"), "edited.fit", "hand.slope"),
        (
            "outlier",
            ("centred / len(y)", "centred / len(y) + 5"),
            "outlier.no_line",
            "outlier.turn",
        ),
        ("descent", ("learning_rate * slope_gradient", "0.1"), "edited.step", "descent.rule"),
        ("hand", ("return X @", "return np.sin(X) @"), "hand.mse", "equation"),
        ("classification", (">= self", "< self"), "picture.classification", "classify.verdict"),
    ],
)
def test_formulas_are_hidden_if_an_edit_makes_them_false(mode, edit, expected, unexpected):
    texts = collect_text_arguments(LAB, run_with_edit(LAB, edit, mode=mode)[1])
    assert expected in texts and unexpected not in texts
