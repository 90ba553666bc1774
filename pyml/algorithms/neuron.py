"""A single neuron, trained as a perceptron or by logistic regression. `y` holds 0 and 1."""

from dataclasses import dataclass

import numpy as np

from pyml.algorithms import backpropagation
from pyml.arrays import Floats, Ints


def sigmoid(z: Floats) -> Floats:
    return backpropagation.sigmoid(z)[0]


@dataclass(eq=False)
class Neuron:
    coef_: Floats  # A weight for each feature.
    intercept_: float  # The bias.

    def decision_function(self, X: Floats) -> Floats:
        """Return the weighted sum z of each row of `X` (sample_count, feature_count)."""
        return np.asarray(X @ self.coef_ + self.intercept_)

    def predict(self, X: Floats) -> Ints:
        return (self.decision_function(X) > 0).astype(int)


@dataclass(eq=False)
class Perceptron(Neuron):
    """Cycles through the samples in order, and updates only on misclassified ones."""

    position: int = 0  # The index of the next sample to check.

    def next_mistake(self, X: Floats, y: Ints) -> int | None:
        (misclassified,) = np.nonzero(self.predict(X) != y)
        if not len(misclassified):
            return None
        remaining = misclassified[misclassified >= self.position]
        return int(remaining[0] if len(remaining) else misclassified[0])

    def step(
        self, X: Floats, y: Ints, learning_rate: float
    ) -> Perceptron | None:
        """Return the perceptron after its next update, or None if no sample is misclassified."""
        index = self.next_mistake(X, y)
        if index is None:
            return None
        error = 1 if y[index] == 1 else -1  # The label minus the prediction.
        return Perceptron(
            self.coef_ + learning_rate * error * X[index],
            self.intercept_ + learning_rate * error,
            position=index + 1,
        )


class LogisticNeuron(Neuron):
    """Logistic regression: the sigmoid turns z into the probability of class 1."""

    def predict_proba(self, X: Floats) -> Floats:
        p = sigmoid(self.decision_function(X))
        return np.column_stack([1 - p, p])

    def loss(self, X: Floats, y: Ints) -> float:
        """Return the log loss: the mean of -ln(predicted probability of the true class)."""
        z = self.decision_function(X)
        # Equivalent to that formula, but safe where a probability rounds to 0.
        return float((np.logaddexp(0, z) - y * z).sum() / len(y))

    def gradient(self, X: Floats, y: Ints) -> tuple[Floats, float]:
        """Return the derivatives of the loss by `coef_` and by `intercept_`."""
        errors = sigmoid(self.decision_function(X)) - y
        return errors @ X / len(y), float(errors.sum() / len(y))

    def step(self, X: Floats, y: Ints, learning_rate: float) -> LogisticNeuron:
        """Return the neuron after one step of full-batch gradient descent."""
        coef_gradient, intercept_gradient = self.gradient(X, y)
        coef = self.coef_ - learning_rate * coef_gradient
        return LogisticNeuron(
            coef, self.intercept_ - learning_rate * intercept_gradient
        )


def minimize_log_loss(X: Floats, y: Ints) -> LogisticNeuron:
    """Return the neuron that gradient descent approaches. Newton's method needs far fewer steps."""
    penalty = 1e-6  # Keeps the weights finite where a line separates the classes perfectly.
    inputs = np.column_stack(
        [X, np.ones(len(X))]
    )  # The last weight is the bias.
    weights = np.zeros(inputs.shape[1])
    for _ in range(100):
        p = sigmoid(inputs @ weights)
        gradient = (p - y) @ inputs / len(y) + penalty * weights
        hessian = (inputs.T * p * (1 - p)) @ inputs / len(
            y
        ) + penalty * np.eye(len(weights))
        step = np.linalg.solve(hessian, gradient)
        weights -= step / (
            1 + np.sqrt(step @ gradient)
        )  # Damped, so that it cannot overshoot.
        if np.abs(step).max() < 1e-9:
            break
    return LogisticNeuron(weights[:-1], float(weights[-1]))
