import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from pyml.algorithms.polynomials import Polynomials, compute_basis
from pyml.datasets.noisy_wave import draw_sample

X_GRID = np.linspace(0, 1, 30)


@pytest.mark.parametrize("seed", range(3))
def test_predictions_match_monomial_regression(seed):
    x, y = draw_sample(60, 0.3, np.random.default_rng(seed)).T
    predictions = Polynomials(15).fit(x, y).predict_for_every_degree(X_GRID)
    for degree in range(1, 11):
        powers = PolynomialFeatures(degree, include_bias=False).fit_transform
        reference = LinearRegression(tol=1e-12).fit(powers(2 * x[:, None] - 1), y)
        expected = reference.predict(powers(2 * X_GRID[:, None] - 1))
        np.testing.assert_allclose(predictions[degree - 1], expected, atol=1e-7)


@pytest.mark.parametrize(("size", "penalty"), [(40, 0), (40, 0.01), (25, 2), (6, 0.1)])
def test_weights_match_ridge(size, penalty):
    x, y = draw_sample(size, 0.3, np.random.default_rng(size)).T
    for degree, weights in enumerate(Polynomials(15, penalty).fit(x, y).weights_, 1):
        reference = Ridge(penalty, solver="svd").fit(compute_basis(x, degree)[:, 1:], y)
        expected = np.r_[reference.intercept_, reference.coef_, np.zeros(15 - degree)]
        np.testing.assert_allclose(weights, expected, rtol=1e-6, atol=1e-8)


def test_underdetermined_fit_is_the_lowest_degree_interpolant():
    x, y = np.array([0, 0.5, 0.5, 1]), np.array([0, 0, 0.5, 1])
    curves = Polynomials(15).fit(x, y).predict_for_every_degree(X_GRID)
    np.testing.assert_allclose(curves[1:], np.tile(X_GRID**2, (14, 1)), atol=1e-12)


def test_weights_are_finite_for_nearly_coincident_points():
    x = np.arange(20) * 1e-300
    assert np.isfinite(Polynomials(15).fit(x, np.arange(20.0)).weights_).all()
