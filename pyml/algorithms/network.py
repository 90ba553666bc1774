"""A multilayer perceptron: initial weights, losses and mini-batches around `backpropagation`."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from pyml.algorithms.backpropagation import (
    Function,
    backward,
    forward,
    relu,
    sigmoid,
    softmax,
    tanh,
    update_weights,
)
from pyml.arrays import Floats, Ints

ACTIVATIONS: dict[str, Function] = {
    "relu": relu,
    "tanh": tanh,
    "sigmoid": sigmoid,
    "linear": lambda z: (z, 1.0),
}


class BackwardPass(NamedTuple):
    # Per hidden layer: the derivative of each unit's activation.
    slopes: list[Floats]
    # Per non-input layer: the derivative of each sample's loss by each z.
    deltas: list[Floats]


def _identity(z: Floats) -> Floats:
    return z


class Network:
    """`sizes` counts the units of each layer, from the inputs to the outputs.

    A classifier has one output per class, and its `y` holds class indices from 0.
    `weights[layer][i, j]` connects unit i of that layer to unit j of the next.
    """

    rng_state: Mapping[str, Any]

    def __init__(
        self,
        sizes: Sequence[int],
        activation: str = "relu",
        regression: bool = False,
        seed: int = 0,
    ) -> None:
        if len(sizes) < 2 or min(sizes) < 1:
            raise ValueError(
                f"sizes needs at least two layers of at least one unit, got {sizes}"
            )
        if activation not in ACTIVATIONS:
            raise ValueError(
                f"activation must be one of {list(ACTIVATIONS)}, got {activation!r}"
            )
        self.sizes = list(sizes)
        self.activation = activation
        self.regression = regression
        self.rng = np.random.default_rng(seed)
        # This scale keeps the variance about equal in all layers; ReLU zeroes half of the signal.
        gain = 2 if activation == "relu" else 1
        self.weights: list[Floats] = [
            self.rng.normal(0, np.sqrt(gain / inputs), (inputs, outputs))
            for inputs, outputs in pairwise(sizes)
        ]
        self.biases: list[Floats] = [
            np.zeros(outputs) for outputs in sizes[1:]
        ]

    def forward(self, X: Floats) -> list[Floats]:
        """Return each layer's activations (sample_count, unit_count), from `X` to the outputs."""
        layers, _ = self._propagate(X)
        return [np.asarray(layer, dtype=float) for layer in layers]

    def _propagate(self, X: Floats) -> tuple[list[Floats], list[Floats]]:
        activation = ACTIVATIONS[self.activation]
        output = _identity if self.regression else softmax
        return forward(X, self.weights, self.biases, activation, output)

    def compute_logits(self, X: Floats) -> Floats:
        """Return the output layer's z, of shape (sample_count, output_count)."""
        activation = ACTIVATIONS[self.activation]
        layers, _ = forward(
            X, self.weights, self.biases, activation, _identity
        )
        return layers[-1]

    def activate(self, z: Floats) -> tuple[Floats, Floats]:
        """Return the activations and slopes that the forward pass gives a hidden layer's `z`.

        An edited forward pass may ignore `self.activation`, so this runs it with identity weights.
        """
        weights: list[Floats] = [np.eye(z.shape[-1])] * 2
        biases: list[Floats] = [np.zeros(z.shape[-1])] * 2
        activation = ACTIVATIONS[self.activation]
        layers, slopes = forward(
            np.atleast_2d(z), weights, biases, activation, _identity
        )
        return np.asarray(layers[1], dtype=float).reshape(z.shape), slopes[0]

    def has_consistent_slope(self) -> bool:
        """Return whether the activation's slope agrees with finite differences. NaN passes."""
        if len(self.sizes) < 3:
            return True
        z = np.linspace(-3.137, 3.271, 12)[:, None].repeat(
            self.sizes[1], axis=1
        )
        step = 1e-6
        with np.errstate(all="ignore"):
            (lower, _), (_, slope), (upper, _) = map(
                self.activate, (z - step, z, z + step)
            )
            error = np.abs((upper - lower) / (2 * step) - slope)
            return not (error > 1e-3 * (1 + np.abs(slope))).any()

    def predict_proba(self, X: Floats) -> Floats:
        if self.regression:
            raise ValueError(
                "a network with regression=True predicts values, not probabilities"
            )
        return self.forward(X)[-1]

    def predict(self, X: Floats) -> Floats | Ints:
        outputs = self.forward(X)[-1]
        if self.regression:
            return outputs[:, 0] if self.sizes[-1] == 1 else outputs
        classes: Ints = outputs.argmax(axis=1)
        return classes

    def targets(self, y: Floats | Ints) -> Floats:
        """Return the targets (sample_count, output_count): `y`, one-hot for a classifier."""
        if self.regression:
            return np.asarray(y, dtype=float).reshape(len(y), self.sizes[-1])
        return np.eye(self.sizes[-1]).take(np.asarray(y, dtype=int), axis=0)

    def loss(self, X: Floats, y: Floats | Ints) -> float:
        """Return the mean cross-entropy or, for regression, half the mean squared error."""
        outputs, targets = self.forward(X)[-1], self.targets(y)
        if self.regression:
            return float(((outputs - targets) ** 2).sum(axis=1).mean() / 2)
        likelihoods = (outputs * targets).sum(
            axis=1
        )  # The probability of the true class.
        return float(
            -np.log(np.maximum(likelihoods, 1e-300)).mean()
        )  # log(0) is infinite.

    def backward(self, X: Floats, y: Floats | Ints) -> BackwardPass:
        """Return the derivatives for each sample, as arrays (sample_count, unit_count)."""
        layers, slopes = self._propagate(X)
        deltas = backward(layers, slopes, self.targets(y), self.weights)
        # A constant slope may be a scalar.
        slopes = [
            slope * np.ones(delta.shape)
            for slope, delta in zip(slopes, deltas, strict=False)
        ]
        return BackwardPass(slopes, deltas)

    def fit_epoch(
        self,
        X: Floats,
        y: Floats | Ints,
        learning_rate: float,
        batch_size: int,
        l1: float = 0,
        l2: float = 0,
    ) -> None:
        """Train on every sample once, in random order, with one gradient step per batch.

        The penalties are l1 * |w| and l2 * w² / 2 for each weight w.
        """
        if batch_size < 1:
            raise ValueError(
                f"batch_size must be at least 1, got {batch_size}"
            )
        order = self.rng.permutation(len(X))
        X, targets = X[order], self.targets(y)[order]
        for start in range(0, len(X), batch_size):
            batch = slice(start, start + batch_size)
            layers, slopes = self._propagate(X[batch])
            deltas = backward(layers, slopes, targets[batch], self.weights)
            if l2:
                for weights in self.weights:
                    weights *= 1 - learning_rate * l2
            update_weights(
                layers, deltas, self.weights, self.biases, learning_rate
            )
            # Shrink towards 0 but not past it, so that unneeded weights become 0.
            if l1:
                limit = learning_rate * l1
                for weights in self.weights:
                    weights -= weights.clip(-limit, limit)

    def copy(self) -> Self:
        """Return a snapshot that further training does not change."""
        rng_state, snapshot = self.rng.bit_generator.state, copy.copy(self)
        snapshot.sizes = list(self.sizes)
        snapshot.weights = [weights.copy() for weights in self.weights]
        snapshot.biases = [biases.copy() for biases in self.biases]
        # Creating a generator takes as long as a small epoch, so `rng` restores it lazily.
        snapshot.rng_state = rng_state
        del snapshot.rng
        return snapshot

    @cached_property
    def rng(self) -> np.random.Generator:
        """A snapshot's generator, restored from `rng_state`."""
        rng = np.random.default_rng()
        rng.bit_generator.state = self.rng_state
        return rng
