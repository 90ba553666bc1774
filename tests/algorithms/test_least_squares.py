from itertools import islice

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from pyml.algorithms.least_squares import (
    LeastSquares,
    LinearModel,
    Thresholded,
    gradient_descent,
    mean_squared_error,
    r_squared,
)


def make_problem(seed, feature_count):
    rng = np.random.default_rng(seed)
    X = rng.normal(0.5, 2, (40, feature_count))
    return X, X @ rng.normal(size=feature_count) + rng.normal(1, 1, 40)


@pytest.mark.parametrize("feature_count", [1, 2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_fit_and_metrics_match_scikit_learn(seed, feature_count):
    X, y = make_problem(seed, feature_count)
    model, reference = LeastSquares().fit(X, y), LinearRegression().fit(X, y)
    assert model.coef_ == pytest.approx(reference.coef_)
    assert model.intercept_ == pytest.approx(reference.intercept_)
    for predicted in (model.predict(X), -y):
        assert r_squared(y, predicted) == pytest.approx(metrics.r2_score(y, predicted))
        expected = metrics.mean_squared_error(y, predicted)
        assert mean_squared_error(y, predicted) == pytest.approx(expected)


def test_constant_and_collinear_features_get_minimum_norm_weights():
    y = np.array([1.0, 2.0, 4.0])
    constant = LeastSquares().fit(np.full((3, 1), 0.1), y)
    assert (constant.coef_[0], constant.intercept_) == (0, pytest.approx(y.mean()))
    collinear = LeastSquares().fit(np.column_stack([y, y]), y)
    assert collinear.coef_ == pytest.approx([0.5, 0.5])
    assert r_squared(np.full(3, 0.1), y) is None


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_agrees_with_finite_differences(seed):
    X, y = make_problem(seed, 2)
    parameters = np.random.default_rng(seed).normal(size=3)

    def compute_loss(values):
        return mean_squared_error(y, LinearModel(values[:2], values[2]).predict(X))

    expected = [
        (compute_loss(parameters + delta) - compute_loss(parameters - delta)) / 2e-6
        for delta in 1e-6 * np.eye(3)
    ]
    gradient = np.append(*LinearModel(parameters[:2], parameters[2]).gradient(X, y))
    assert gradient == pytest.approx(expected, abs=1e-6)


def test_gradient_descent_converges_only_below_the_maximum_rate():
    X, y = make_problem(0, 1)
    inputs = np.column_stack([X, np.ones(len(X))])
    max_rate = 1 / np.linalg.eigvalsh(inputs.T @ inputs / len(X)).max()
    start, reference = LinearModel(np.zeros(1), 0), LinearRegression().fit(X, y)
    *_, converged = islice(gradient_descent(start, X, y, 0.95 * max_rate), 300)
    *_, diverged = islice(gradient_descent(start, X, y, 1.05 * max_rate), 300)
    assert converged.predict(X) == pytest.approx(reference.predict(X))
    assert mean_squared_error(y, diverged.predict(X)) > 1e6


def test_threshold_is_inclusive():
    model = Thresholded(LinearModel(np.ones(1), 0), 0.5)
    assert model.predict(np.array([[-3], [0.49], [0.5], [3]])).tolist() == [0, 0, 1, 1]
