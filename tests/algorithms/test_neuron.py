import numpy as np
import pytest
from sklearn import linear_model
from sklearn.metrics import log_loss

from pyml.algorithms.log_loss import compute_log_losses, minimize_log_loss
from pyml.algorithms.neuron import LogisticNeuron, Perceptron


def make_problem(seed, noise):
    rng = np.random.default_rng(seed)
    X = rng.normal(0, 2, (50, 2))
    y = (X @ [1, -2] + 1 + rng.normal(0, noise, 50) > 0).astype(int)
    return X, y, rng.normal(size=3)


@pytest.mark.parametrize("noise", [0, 3])
@pytest.mark.parametrize("seed", range(3))
def test_perceptron_matches_scikit_learn_after_five_epochs(seed, noise):
    X, y, start = make_problem(seed, noise)
    neuron, epoch_count = Perceptron(start[:2], start[2]), 0
    while (index := neuron.next_mistake(X, y)) is not None:
        epoch_count += index < neuron.position
        if epoch_count == 5:
            break
        neuron = neuron.step(X, y, 0.3)
    reference = linear_model.Perceptron(eta0=0.3, shuffle=False, tol=None, max_iter=5)
    reference.fit(X, y, coef_init=start[None, :2].copy(), intercept_init=start[2:].copy())
    assert neuron.coef_ == pytest.approx(reference.coef_[0])
    assert neuron.intercept_ == pytest.approx(reference.intercept_[0])


def test_step_returns_none_without_misclassified_samples():
    X, y, _ = make_problem(0, noise=0)
    assert Perceptron(np.array([1, -2]), 1).step(X, y, 1) is None


@pytest.mark.parametrize("seed", range(3))
def test_gradient_descent_matches_scikit_learn_logistic_regression(seed):
    X, y, start = make_problem(seed, noise=4)
    neuron = LogisticNeuron(start[:2], start[2])
    for _ in range(600):
        neuron = neuron.step(X, y, 0.7)
    # So large a weight leaves no regularisation, whose parameter differs between versions.
    reference = linear_model.LogisticRegression(tol=1e-10).fit(X, y, np.full(len(y), 1e12))
    assert neuron.predict_proba(X) == pytest.approx(reference.predict_proba(X), abs=1e-5)
    expected = log_loss(y, reference.predict_proba(X))
    assert compute_log_losses([neuron, minimize_log_loss(X, y)], X, y) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_agrees_with_finite_differences(seed):
    X, y, parameters = make_problem(seed, noise=2)

    def compute_loss(values):
        return log_loss(y, LogisticNeuron(values[:2], values[2]).predict_proba(X))

    expected = [
        (compute_loss(parameters + delta) - compute_loss(parameters - delta)) / 2e-6
        for delta in 1e-6 * np.eye(3)
    ]
    gradient = np.append(*LogisticNeuron(parameters[:2], parameters[2]).gradient(X, y))
    assert gradient == pytest.approx(expected, abs=1e-7)


def test_loss_is_finite_for_saturated_misclassifications():
    neuron = LogisticNeuron(np.array([1000.0]), 0)
    X, y = np.array([[1.0], [-1.0]]), np.array([0, 1])
    assert compute_log_losses([neuron], X, y) == pytest.approx(log_loss(y, neuron.predict_proba(X)))
