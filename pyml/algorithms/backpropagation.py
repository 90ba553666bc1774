"""A neural network: forward pass, backpropagation and gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.arrays import Floats

Arrays = list[Floats]  # One array per layer.
Function = Callable[[Floats], Any]


# An activation returns a pair: its output a, and its slope da/dz.
def relu(z: Floats) -> tuple[Floats, Floats]:
    """Keep positive values, and turn negative ones into 0."""
    a = np.maximum(z, 0.0)
    return a, np.sign(a)


def tanh(z: Floats) -> tuple[Floats, Floats]:
    """Map z to between -1 and 1."""
    a = np.tanh(z)
    return a, 1.0 - a * a


def sigmoid(z: Floats) -> tuple[Floats, Floats]:
    """Map z to between 0 and 1."""
    a = 0.5 + 0.5 * np.tanh(z / 2)  # 1 / (1 + exp(-z)), without overflow.
    return a, a * (1 - a)


def softmax(z: Floats) -> Floats:
    """Turn each row of z into probabilities that sum to 1."""
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def forward(
    X: Floats, W: Arrays, b: Arrays, activation: Function, output: Function
) -> tuple[Arrays, Arrays]:
    """Return each layer's values, from X on, and the hidden layers' slopes."""
    layers, slopes = [X], []
    for i in range(len(W) - 1):
        z = layers[i].dot(W[i]) + b[i]  # Inputs times weights, plus biases.
        # Training needs the slope that belongs to a: change both together.
        a, slope = activation(z)  # ✎
        layers.append(a)
        slopes.append(slope)
    z = layers[-1].dot(W[-1]) + b[-1]
    layers.append(output(z))  # Softmax, or z itself for regression.
    return layers, slopes


def backward(layers: Arrays, slopes: Arrays, y: Floats, W: Arrays) -> Arrays:
    """Return each layer's delta: the derivative of the loss by its z."""
    deltas = [layers[-1] - y]  # For classes, y is one-hot.
    for i in reversed(range(len(slopes))):
        deltas.insert(0, deltas[0].dot(W[i + 1].T) * slopes[i])  # Chain rule.
    return deltas


def update_weights(
    layers: Arrays, deltas: Arrays, W: Arrays, b: Arrays, learning_rate: float
) -> None:
    """Take one step against the gradient of the batch's mean loss."""
    for i in range(len(W)):
        delta = deltas[i] / len(deltas[i])
        W[i] -= learning_rate * layers[i].T.dot(delta)
        b[i] -= learning_rate * delta.sum(axis=0)
