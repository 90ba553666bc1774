"""The two training rules: the arithmetic of the next update, and the training curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.algorithms.log_loss import compute_log_losses
from pyml.arrays import Floats, Ints
from pyml.datasets.points import select_binary_subset
from pyml.lab import Run
from pyml.labs.logistic_regression.diagram import plot_neuron
from pyml.labs.logistic_regression.inspection import InspectedNeuron
from pyml.labs.logistic_regression.output_view import make_working
from pyml.plane.linear_boundary import EPSILON, make_level_line, make_step_working
from pyml.plane.origin import get_class_name
from pyml.scene import Axis, Block, Dots, Labels, Line, Mark, Note, Num, Panel, Plot, Text, Words

WEIGHT_NAMES = ["w₁", "w₂", "b"]
MAX_LOSS = 2


def get_training_data(run: Run) -> tuple[Floats, Ints]:
    X, y = run.cached(select_binary_subset, run["points"], False)
    return X, y


def find_next_mistake(run: Run) -> int | None:
    """Return the index of the training point that the perceptron corrects next, or None."""
    model = run.output["shown"]
    return model.next_mistake(*get_training_data(run)) if hasattr(model, "next_mistake") else None


def _compute_next_weights(run: Run) -> Floats:
    model = run.output["shown"]
    updated = model.step(*get_training_data(run), run["rate"]) or model
    return np.append(updated.coef_, updated.intercept_)


def make_mistake_marks(run: Run, neuron: InspectedNeuron) -> list[Mark]:
    """Mark the next misclassified point, and the boundary after its update if that is z = 0."""
    index = find_next_mistake(run)
    if index is None:
        return []
    X, _ = get_training_data(run)
    label = Text("perceptron.next")
    boundary = make_level_line(_compute_next_weights(run), 0, label, tone="accent", end=-1)
    return [
        *(boundary if neuron.is_standard else []),
        Dots(*X[index], tone="accent", size=15, opacity=0.3),
        Dots(*X[index], tone="accent", size=15, hollow=True),
    ]


def make_perceptron_panels(run: Run, neuron: InspectedNeuron) -> list[Block]:
    X, y = get_training_data(run)
    index = find_next_mistake(run)
    if index is None:
        point, title, error = run["query"], Text("neuron.title"), 0
    else:
        point, error = X[index], 1 if y[index] else -1
        title = Text("perceptron.mistake", colour=get_class_name(run, y[index]))
    inputs, updated = np.append(point, 1), _compute_next_weights(run)
    update = make_step_working(
        Text("perceptron.step"), WEIGHT_NAMES, neuron.weights, run["rate"], inputs, updated, error
    )
    diagram, working = plot_neuron(neuron, point), make_working(run, neuron, point)
    return [
        Panel(title, [diagram, working]),
        Panel(Text("perceptron.rule"), [update, _plot_mistakes(run)]),
    ]


def _plot_mistakes(run: Run) -> Plot:
    X, y = get_training_data(run)
    counts = [np.count_nonzero(neuron.predict(X) != y) for neuron in run.history["corrections"]]
    y_max = max(len(y), 1)
    axis = Axis(0, y_max, ticks=[0, y_max])
    return _plot_progress(run, counts, axis, Text("perceptron.wrong", count=counts[-1]))


def make_descent_panels(run: Run, weights: Floats) -> list[Block]:
    X, y = get_training_data(run)
    if not hasattr(run.model, "gradient"):
        return []
    if not len(X):
        return [Panel(Text("descent.title"), [Note(Text("plane.no_points"), "empty")], grow=1.05)]
    losses = compute_log_losses(run.history["step"], X, y).tolist()
    axis = Axis(0, MAX_LOSS, ticks=[0, 1, 2])
    plot = _plot_progress(run, losses, axis, Text("descent.loss", loss=losses[-1]))
    gradient = np.append(*run.model.gradient(X, y))
    rule, updated = Text("descent.rule"), _compute_next_weights(run)
    update = make_step_working(rule, WEIGHT_NAMES, weights, run["rate"], gradient, updated)
    return [Panel(Text("descent.title"), [plot, update], grow=1.05)]


def _plot_progress(run: Run, values: Sequence[Any], axis: Axis, label: Words) -> Plot:
    steps, last = np.arange(len(values)), run.experiment.STEPS
    marks: list[Mark] = [
        Line(steps, np.array(values), tone="accent"),
        Dots(steps[-1], min(values[-1], axis.end), tone="accent"),
        Labels(last, axis.end, [label], anchor="end", dy=10, bold=True, halo=True, size=13),
    ]
    # The middle tick label names the axis, as there is no space for a title.
    name = Text("value.corrections" if run["mode"] == "perceptron" else "value.step")
    x_axis = Axis(0, last, ticks=[0, last / 2, last], labels=["0", name, Num(last)])
    return Plot(marks, x_axis, axis, label, aspect=3)


def make_status_note(run: Run) -> Note | None:
    """Return a note on the state of training, or None if none applies."""
    _, y = get_training_data(run)
    if len(set(y.tolist())) < 2:
        return None
    is_perfect = run.output["scores"]["training"] == 1
    if run["mode"] == "perceptron":
        has_ended = len(run.history["corrections"]) > run.experiment.STEPS
        key = "done" if is_perfect else "stuck" if has_ended else "under_way"
    elif hasattr(run.model, "gradient"):
        key = _classify_descent(run, is_perfect)
    else:
        return None
    return Note(Text(f"remark.{key}"), "notice" if key in ("stuck", "jumpy", "blind") else "plain")


def _classify_descent(run: Run, is_perfect: bool) -> str:
    neurons, (X, y) = run.history["step"], get_training_data(run)
    losses = compute_log_losses(neurons[-4:], X, y)
    max_gradient = np.abs(np.append(*neurons[-1].gradient(X, y))).max()
    if (np.diff(losses) > 1e-3).any():
        return "jumpy"
    if is_perfect:
        return "surer" if run["rate"] * max_gradient >= EPSILON else "sure"
    if max_gradient < 0.1 and losses[-1] > 0.62:  # Predicting p = 0.5 gives ln 2 = 0.69.
        return "blind"
    return "settled" if max_gradient < 0.01 else "falling"
