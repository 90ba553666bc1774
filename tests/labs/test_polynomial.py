import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

import pyml
from pyml.algorithms.polynomials import compute_basis
from pyml.datasets import noisy_wave
from pyml.registry import find_lab
from pyml.runner import Runner
from support.edited_labs import collect_text_arguments, run_with_edit
from support.scenes import check_scene, find_nodes, get_page_response

LAB = find_lab("polynomial")


def get_text_keys(**values):
    return {text["key"] for text in find_nodes(check_scene(LAB, values), {"Text"})}


def test_errors_match_the_published_values():
    rows = {row["degree"]: row for row in pyml.run(LAB.id, open_test=True).result["degrees"]}
    assert list(rows) == list(range(1, 16))
    assert [round(rows[degree]["train_mse"], 3) for degree in (1, 4, 15)] == [0.230, 0.026, 0.007]
    assert [round(rows[degree]["test_mse"], 3) for degree in (1, 3, 4)] == [0.248, 0.068, 0.076]
    assert rows[15]["test_mse"] == pytest.approx(1009.9, abs=0.1)
    assert min(rows, key=lambda degree: rows[degree]["test_mse"]) == 3


@pytest.mark.parametrize(("seed", "size", "penalty"), [(42, 25, 0), (7, 33, 0.2)])
def test_every_score_matches_scikit_learn(seed, size, penalty):
    result = pyml.run(LAB.id, seed=seed, size=size, penalty=penalty, open_test=True).result
    (x, y), (x_test, y_test) = (
        subset.T for subset in noisy_wave.training_and_test(size, 0.25, seed)
    )
    cases = [(result["baseline"], DummyRegressor(), 1)]
    cases += [(row, Ridge(penalty, solver="svd"), row["degree"]) for row in result["degrees"]]
    cases += [(row, KNeighborsRegressor(row["k"]), 1) for row in result["neighbours"][::7]]
    folds = KFold(5, shuffle=True, random_state=seed)
    for row, model, degree in cases:
        X, X_test = compute_basis(x, degree)[:, 1:], compute_basis(x_test, degree)[:, 1:]
        cv = -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error").mean()
        model.fit(X, y)
        assert row["cv_mse"] == pytest.approx(cv, rel=1e-5)
        assert row["train_mse"] == pytest.approx(mean_squared_error(y, model.predict(X)))
        assert row["test_mse"] == pytest.approx(mean_squared_error(y_test, model.predict(X_test)))


@pytest.mark.parametrize("values", [{}, {"penalty": 0.5}, {"family": "knn"}])
def test_bias_variance_and_noise_sum_to_the_measured_error(values):
    redraws = pyml.run(LAB.id, mode="variance", **values).models["redraws"]
    assert len(redraws["fits"]) == 300
    np.testing.assert_allclose(sum(redraws["parts"].values()), redraws["measured"], rtol=0.03)


def test_the_decomposition_is_exact_without_noise():
    redraws = pyml.run(LAB.id, mode="variance", noise=0, penalty=0.1).models["redraws"]
    np.testing.assert_allclose(sum(redraws["parts"].values()), redraws["measured"], rtol=1e-9)


@pytest.mark.parametrize("mode", LAB.get_param("mode").options)
def test_sealed_test_points_are_not_generated(mode):
    runner = Runner(LAB)
    runner.experiment.training_and_test = None
    assert LAB.view(runner.run({"mode": mode, "family": "knn"}))


def test_the_rounded_sample_gives_nearly_the_same_errors():
    sample = get_page_response(LAB, {"seed": 42})["derived"]["sample"]
    exact, rounded = (
        pyml.run(LAB.id, sample=points).result["degrees"] for points in (None, sample)
    )
    assert rounded[3] != exact[3]
    assert rounded[3] == pytest.approx(exact[3], rel=1e-3)


@pytest.mark.parametrize(
    ("degree", "expected"), [(1, "underfitting"), (4, "good"), (9, "overfitting")]
)
def test_the_diagnosis_depends_on_the_degree(degree, expected):
    assert f"diagnosis.{expected}" in get_text_keys(degree=degree)


def test_a_simpler_model_is_not_advised_if_its_error_is_higher():
    assert "needs_points" in get_text_keys(family="knn", k=3)


def test_degenerate_samples_show_a_notice():
    assert "too_few" in get_text_keys(sample=[[0.5, 0, 0]] * 4)
    assert {"fit.undecided", "only_noise"} <= get_text_keys(sample=[[0.5, 0, 0]] * 5)
    assert "fit.everyone" in get_text_keys(family="knn", size=10, k=15)
    for mode in ("test", "luck"):
        assert "too_few" in get_text_keys(mode=mode, sample=[], open_test=True)


def test_bias_dominates_for_a_line_on_a_large_sample():
    assert get_page_response(LAB, LAB.tasks[2].setup)["tasks"]["line"] == "bias"


def test_curve_and_working_follow_an_edited_basis():
    run, scene = run_with_edit(LAB, mode="kinds", degree=3)
    x, y = run["sample"][:, :2].T
    frequencies = np.pi * np.arange(4)
    weights = np.linalg.lstsq(np.cos(np.outer(x, frequencies)), y)[0]
    curve = next(line for line in find_nodes(scene, {"Line"}) if len(line["x"]) == 301)
    assert curve["y"] == pytest.approx(np.cos(np.outer(curve["x"], frequencies)) @ weights)
    terms = collect_text_arguments(LAB, scene)["kinds.polynomial_working"]["terms"]
    expected = np.column_stack([weights, np.cos(0.3 * frequencies)]).ravel()
    assert [number["value"] for number in find_nodes(terms, {"Num"})] == pytest.approx(expected)


def test_working_is_neutral_for_an_edited_prediction():
    _, scene = run_with_edit(
        LAB, ("return self.weights_", "return 1 + self.weights_"), mode="kinds"
    )
    texts = collect_text_arguments(LAB, scene)
    assert "edited.working" in texts and "kinds.polynomial_working" not in texts
