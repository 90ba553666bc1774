import numpy as np
import pytest

from pyml.algorithms.network import ACTIVATIONS, Network
from pyml.arrays import Floats, Ints

every_activation = pytest.mark.parametrize("activation", list(ACTIVATIONS))
both_losses = pytest.mark.parametrize("regression", [False, True])


def make_problem(
    activation: str = "tanh", regression: bool = False, hidden: tuple[int, ...] = (5, 4)
) -> tuple[Network, Floats, Floats | Ints]:
    rng = np.random.default_rng(0)
    network = Network([4, *hidden, 3], activation, regression)
    for biases in network.biases:  # With zero biases, a ReLU's input could be exactly 0.
        biases += rng.normal(0, 0.3, biases.shape)
    y = rng.normal(size=(12, 3)) if regression else np.arange(12) % 3
    return network, rng.normal(size=(12, 4)), y


def estimate_gradient(network: Network, values: Floats, X: Floats, y: Floats | Ints) -> Floats:
    gradient, step = np.zeros_like(values), 1e-6
    for index in np.ndindex(values.shape):
        original = values[index]
        values[index] = original + step
        upper_loss = network.loss(X, y)
        values[index] = original - step
        gradient[index] = (upper_loss - network.loss(X, y)) / (2 * step)
        values[index] = original
    return gradient


@every_activation
@both_losses
@pytest.mark.parametrize("hidden", [(), (5,), (5, 1, 4)])
def test_gradients_match_finite_differences(
    activation: str, regression: bool, hidden: tuple[int, ...]
) -> None:
    network, X, y = make_problem(activation, regression, hidden)
    updated = network.copy()
    updated.fit_epoch(X, y, learning_rate=1, batch_size=len(X))
    for old, new in zip(
        network.weights + network.biases, updated.weights + updated.biases, strict=True
    ):
        np.testing.assert_allclose(old - new, estimate_gradient(network, old, X, y), atol=1e-7)
    assert network.has_consistent_slope()


@every_activation
@both_losses
def test_deltas_are_per_sample_gradients(activation: str, regression: bool) -> None:
    network, X, y = make_problem(activation, regression)
    for biases, deltas in zip(network.biases, network.backward(X, y).deltas, strict=True):
        expected = estimate_gradient(network, biases, X[3:4], y[3:4])
        np.testing.assert_allclose(deltas[3], expected, atol=1e-7)


@every_activation
@both_losses
def test_forward_pass_and_training_match_scikit_learn(activation: str, regression: bool) -> None:
    neural_network = pytest.importorskip("sklearn.neural_network")
    network, X, y = make_problem(activation, regression)
    reference = (neural_network.MLPRegressor if regression else neural_network.MLPClassifier)(
        hidden_layer_sizes=(5, 4),
        activation={"sigmoid": "logistic", "linear": "identity"}.get(activation, activation),
        solver="sgd",
        learning_rate_init=0.1,
        momentum=0,
        alpha=0.05 * len(X),  # scikit-learn divides its penalty by the batch size
    )
    reference.partial_fit(X, y, **({} if regression else {"classes": [0, 1, 2]}))
    snapshot = network.copy()
    reference.coefs_, reference.intercepts_ = snapshot.weights, snapshot.biases
    for _ in range(3):
        np.testing.assert_allclose(network.predict(X), reference.predict(X))
        if not regression:
            np.testing.assert_allclose(network.predict_proba(X), reference.predict_proba(X))
        network.fit_epoch(X, y, 0.1, len(X), l2=0.05)
        reference.partial_fit(X, y)


@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid"])
@pytest.mark.parametrize("seed", range(3))
def test_learns_xor(activation: str, seed: int) -> None:
    X = np.random.default_rng(seed).uniform(-3, 3, (125, 2))
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    network = Network([2, 8, 2], activation, seed=seed)
    for _ in range(100):
        network.fit_epoch(X, y, 0.5 if activation == "sigmoid" else 0.1, 10)
    assert np.mean(network.predict(X) == y) > 0.9


def test_l1_zeroes_the_weight_of_an_irrelevant_feature() -> None:
    X = np.random.default_rng(0).normal(size=(100, 2))
    network = Network([2, 1], regression=True)
    for _ in range(100):
        network.fit_epoch(X, 2 * X[:, 0] + 1, 0.2, 1000, l1=0.05)
    assert network.weights[0][1, 0] == 0
    np.testing.assert_allclose(network.predict(X), 2 * X[:, 0] + 1, atol=0.25)


@every_activation
def test_huge_inputs_do_not_overflow(activation: str) -> None:
    network, X, y = make_problem(activation)
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        np.testing.assert_allclose(network.predict_proba(X * 1e9).sum(axis=1), 1)
        assert np.isfinite(network.loss(X * 1e9, y))


def test_forward_returns_every_layer() -> None:
    network, X, _ = make_problem()
    assert [layer.shape for layer in network.forward(X)] == [(12, 4), (12, 5), (12, 4), (12, 3)]


def test_copy_is_independent_and_trains_identically() -> None:
    network, X, y = make_problem()
    snapshot, before = network.copy(), network.loss(X, y)
    network.fit_epoch(X, y, 0.1, 5)
    assert snapshot.loss(X, y) == before != network.loss(X, y)
    snapshot.fit_epoch(X, y, 0.1, 5)
    assert snapshot.loss(X, y) == network.loss(X, y)


def test_seed_determines_initial_weights() -> None:
    first, repeated, other = (Network([3, 2], seed=seed).weights[0] for seed in (1, 1, 2))
    assert np.array_equal(first, repeated)
    assert not np.array_equal(first, other)


def test_invalid_arguments_raise() -> None:
    network, X, y = make_problem(regression=True)
    with pytest.raises(ValueError, match="two layers"):
        Network([3])
    with pytest.raises(ValueError, match="one unit"):
        Network([3, 0, 2])
    with pytest.raises(ValueError, match="relu"):
        Network([3, 2], "step")
    with pytest.raises(ValueError, match="not probabilities"):
        network.predict_proba(X)
    with pytest.raises(ValueError, match="batch"):
        network.fit_epoch(X, y, 0.1, 0)
