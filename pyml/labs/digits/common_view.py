"""Facts and plots that the freehand and grid scenes share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.scene import Axis, Dots, Line, Note, Plot, Text


def collect_facts(run: Run) -> dict[str, Any]:
    def count_parameters(model: Any) -> int:
        return sum(array.size for array in model.network.weights + model.network.biases)

    probabilities = run.output["probabilities"]
    return {
        "weights": count_parameters(run.model),
        "small_weights": count_parameters(run.models["small"]),
        "confidence": None if probabilities is None else probabilities.max(),
        "accuracy": run.model.accuracy,
        "grid_digit": run.output["grid_digit"],
    }


def plot_loss(states: Sequence[Any], step_count: int, step_title: Text) -> Plot:
    losses = [state.loss for state in states]
    return Plot(
        [
            Line(range(len(losses)), losses, tone="accent"),
            Dots(len(losses) - 1, min(losses[-1], 3), tone="accent", size=4),
        ],
        Axis(0, step_count, step_title, ticks=[0, step_count // 2, step_count]),
        Axis(0, 3, Text("loss"), ticks=[0, 1, 2, 3]),
        Text("loss_description", first=losses[0], last=losses[-1]),
        aspect=2.1,
    )


def is_softmax(logits: Floats, probabilities: Floats) -> bool:
    """Return whether the displayed formula gives `probabilities`; an edited one may not."""
    with np.errstate(all="ignore"):
        expected = np.exp(logits - np.logaddexp.reduce(logits))
    return bool((abs(probabilities - expected) < 1e-9).all())


def make_slope_warning(run: Run, network: Any) -> Note | None:
    is_consistent = run.cached(type(network).has_consistent_slope, network)
    return None if is_consistent else Note(Text("edited.wrong_slope"), "notice")


def describe_prediction(digit: int | None) -> Text:
    return Text("output.description", digit="?" if digit is None else digit)
