"""The log loss of a logistic neuron, and the weights at which its gradient is 0."""

import numpy as np

from pyml.algorithms.neuron import LogisticNeuron
from pyml.arrays import Floats, Ints

# Keeps the loss finite where a probability rounds to 0.
MIN_PROBABILITY = 2.0**-52
# Keeps the weights finite where a line separates the classes perfectly.
PENALTY = 1e-6
DELTA = 1e-6  # The step of the finite differences.


def compute_log_losses(
    neurons: list[LogisticNeuron], X: Floats, y: Ints
) -> Floats:
    """Return each neuron's mean of -ln(predicted probability of the true class)."""
    p = np.empty((len(neurons), len(y)))
    for row, neuron in enumerate(neurons):
        p[row] = neuron.activate(neuron.decision_function(X))
    likelihoods = np.where(y == 1, p, 1 - p).clip(MIN_PROBABILITY, 1)
    return -np.log(likelihoods).mean(axis=1)


def minimize_log_loss(X: Floats, y: Ints) -> LogisticNeuron:
    """Return the neuron that gradient descent approaches, by Newton's method.

    The Hessian is a finite difference of `LogisticNeuron.gradient`, so it holds for any activation.
    """
    weights = np.zeros(X.shape[1] + 1)  # The last weight is the bias.
    offsets = DELTA * np.eye(len(weights) + 1, len(weights), k=-1)
    for _ in range(100):
        probes = weights + offsets
        pairs = [
            LogisticNeuron(probe[:-1], probe[-1]).gradient(X, y)
            for probe in probes
        ]
        gradients = np.array(
            [[*slopes.tolist(), bias] for slopes, bias in pairs]
        )
        gradients += PENALTY * probes
        hessian = (gradients[1:] - gradients[0]).T / DELTA
        try:
            step = np.linalg.solve(hessian, gradients[0])
        except np.linalg.LinAlgError:
            break
        decrement = abs(float(step @ gradients[0])) ** 0.5
        if not decrement < np.inf:
            break
        weights -= step / (1 + decrement)  # Damping prevents overshooting.
        if decrement < 1e-7:  # The remaining error is about its square.
            break
    return LogisticNeuron(weights[:-1], float(weights[-1]))
