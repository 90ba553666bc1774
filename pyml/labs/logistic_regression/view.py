from typing import Any

import numpy as np

from pyml.algorithms.log_loss import compute_log_losses
from pyml.algorithms.neuron import LogisticNeuron
from pyml.arrays import Floats
from pyml.datasets.points import select_binary_subset
from pyml.lab import Run
from pyml.labs.logistic_regression.diagram import plot_neuron
from pyml.labs.logistic_regression.inspection import InspectedNeuron, inspect_model
from pyml.labs.logistic_regression.output_view import make_working, plot_output
from pyml.labs.logistic_regression.training_view import (
    find_next_mistake,
    make_descent_panels,
    make_mistake_marks,
    make_perceptron_panels,
    make_status_note,
)
from pyml.plane.data import data_drawers
from pyml.plane.linear_boundary import (
    make_binary_panel,
    make_binary_score_blocks,
    make_half_planes,
    make_level_line,
)
from pyml.plane.panels import QUERY
from pyml.plane.regions import regions
from pyml.scene import (
    Block,
    Column,
    Controls,
    Labels,
    Mark,
    Num,
    Panel,
    Presets,
    Row,
    Scene,
    Segments,
    Text,
)

CONTROLS = {
    "hand": ["w1", "w2", "bias", "activation"],
    "perceptron": ["corrections", "rate"],
    "logistic": ["step", "rate"],
}


def view(run: Run) -> Scene:
    model, mode = run.output["shown"], run["mode"]
    neuron = inspect_model(model)
    background, is_rough = _make_background(run, model, neuron)
    marks, details = list(background), None
    if neuron is not None:
        marks += make_mistake_marks(run, neuron)
        marks += _make_guides(run, neuron.weights, neuron.is_smooth) if neuron.is_standard else []
        details = Column(_make_detail_panels(run, neuron))
    # The perceptron's next misclassified point, if any, replaces the query.
    handles = [QUERY] if find_next_mistake(run) is None else []
    panel = make_binary_panel(run, Text(f"picture.{mode}"), marks, handles)
    side = [
        data_drawers(run, ["shape", "size", "noise"]),
        *make_binary_score_blocks(run["points"], run.output["scores"]),
        Controls(CONTROLS[mode]) if mode in CONTROLS else None,
        None if mode == "hand" else Presets(),
        make_status_note(run) if mode in ("perceptron", "logistic") else None,
    ]
    facts = {"rate": run["rate"], "steps": run.experiment.STEPS, **run.output["scores"]}
    return Scene(Row([panel, details]), side, facts, is_rough)


def compute_log_loss(run: Run) -> float | None:
    X, y = select_binary_subset(run["points"], held_out=False)
    model = run.output["shown"]
    if not (len(X) and isinstance(model, LogisticNeuron)):
        return None
    return float(compute_log_losses([model], X, y)[0])


def _make_background(
    run: Run, model: Any, neuron: InspectedNeuron | None
) -> tuple[list[Mark], bool]:
    """Return the decision regions, and whether they are low-resolution."""
    if neuron and neuron.is_standard and not neuron.is_smooth:
        return make_half_planes(neuron.weights), False
    if neuron and not neuron.has_standard_decision:
        return regions(run, model, _predict_one_hot)
    return regions(run, model)


def _predict_one_hot(model: Any, X: Floats) -> Floats:
    return np.asarray(np.eye(2)[np.asarray(model.predict(X) == 1, dtype=int)])


def _make_guides(run: Run, weights: Floats, is_smooth: bool) -> list[Mark]:
    marks: list[Mark] = []
    if is_smooth:
        for p in (0.1, 0.9):
            marks += make_level_line(weights, np.log(p / (1 - p)), ["p = ", Num(p, ".1f")])
    if run["mode"] == "hand" and weights[:2].any():
        origin = -weights[2] * weights[:2] / (weights[:2] @ weights[:2])  # On the boundary.
        tip = origin + weights[:2]
        if np.abs(tip).max() < 4.8:
            x, y = tip + 0.35 * weights[:2] / np.hypot(*weights[:2])
            marks.append(Labels(x, y, ["w"], tone="accent", bold=True, halo=True, size=15))
        marks.append(Segments(*origin, *tip, tone="accent", width=3, arrow=True))
    return marks


def _make_detail_panels(run: Run, neuron: InspectedNeuron) -> list[Block]:
    if run["mode"] == "perceptron":
        return make_perceptron_panels(run, neuron)
    working, output = make_working(run, neuron, run["query"]), plot_output(run, neuron)
    key = "output.sigmoid" if neuron.is_smooth or run["mode"] == "logistic" else "output.step"
    title = Text(key if neuron.has_standard_activation else "edited.activation")
    if run["mode"] == "logistic":
        return [Panel(title, [output, working]), *make_descent_panels(run, neuron.weights)]
    diagram = plot_neuron(neuron, run["query"])
    return [
        Panel(Text("neuron.title"), [diagram, working], grow=1.35, first=True),
        Panel(title, [output]),
    ]
