"""Evaluates the displayed neuron, and finds which of the page's formulas describe it."""

from typing import Any

import numpy as np

from pyml.algorithms.neuron import LogisticNeuron, Neuron
from pyml.arrays import Floats
from pyml.plane.linear_boundary import PROBE_POINTS, get_weights, is_close, is_weighted_sum

MAX_OUTPUT = 10
MAGNITUDES = np.geomspace(1e-3, 100, 50)
PROBE_SUMS: Floats = np.concatenate([-MAGNITUDES, np.zeros(1), MAGNITUDES])
STEP_OUTPUTS = np.where(PROBE_SUMS > 0, 1.0, 0.0)
SIGMOID_OUTPUTS = 1 / (1 + np.exp(-PROBE_SUMS))


class InspectedNeuron:
    """Each `has_standard_…` attribute is False if an edit has changed that part of `neuron`."""

    def __init__(self, neuron: Neuron) -> None:
        self.neuron = neuron
        self.weights: Floats = np.append(neuron.coef_, neuron.intercept_)
        self.is_smooth = isinstance(neuron, LogisticNeuron)
        self.has_standard_sum = is_weighted_sum(neuron.decision_function, self.weights)
        expected = SIGMOID_OUTPUTS if self.is_smooth else STEP_OUTPUTS
        self.has_standard_activation = is_close(self.activate(PROBE_SUMS), expected)
        is_red = self.activate(self.compute_sums(PROBE_POINTS)) > 0.5
        self.has_standard_decision = np.array_equal(neuron.predict(PROBE_POINTS), is_red)
        self.has_standard_output = self.has_standard_activation and self.has_standard_decision
        self.is_standard = self.has_standard_sum and self.has_standard_output

    def compute_sums(self, X: Floats) -> Floats:
        return np.full(len(X), self.neuron.decision_function(X), dtype=float)

    def activate(self, z: Floats) -> Floats:
        return np.full(len(z), self.neuron.activate(z.copy()), dtype=float)

    def sample_activation(self, limit: float, smooth_count: int) -> tuple[Floats, Floats]:
        """Return z from -`limit` to `limit`, and the outputs. A sigmoid gets `smooth_count`."""
        z: Floats = np.array([-limit, 0, 1e-3, limit])
        if not self.has_standard_activation:
            z = np.linspace(-limit, limit, 321)
        elif self.is_smooth:
            z = np.linspace(-limit, limit, smooth_count)
        return z, self.activate(z)

    def evaluate_point(self, point: Floats) -> tuple[float, float, int]:
        """Return the weighted sum, the output and the class for `point`."""
        z = self.compute_sums(point[None])
        return float(z[0]), float(self.activate(z)[0]), int(self.neuron.predict(point[None])[0])


def find_output_range(outputs: Floats) -> tuple[float, float]:
    """Return a range that holds 0, 1 and the `outputs` up to a magnitude of MAX_OUTPUT."""
    visible = outputs[np.abs(outputs) <= MAX_OUTPUT]
    return float(visible.min(initial=0)), float(visible.max(initial=1))


def inspect_model(model: Any) -> InspectedNeuron | None:
    """Return None unless `model` is linear. Another linear classifier is shown as a neuron."""
    weights = get_weights(model)
    if weights is None:
        return None
    if not isinstance(model, Neuron):
        neuron_class = LogisticNeuron if hasattr(model, "predict_proba") else Neuron
        model = neuron_class(weights[:2], weights[2])
    return InspectedNeuron(model)
