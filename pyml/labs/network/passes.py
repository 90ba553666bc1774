"""The forward and backward pass for one training point, with all intermediate values."""

from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms.network import Network
from pyml.algorithms.plane_network import PlaneNetwork
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.network.diagram import flatten_arrays, get_selected_unit, plot_value_diagram
from pyml.labs.network.formulas import ACTIVATION_FORMULAS, SLOPE_FORMULAS, find_formula, is_close
from pyml.labs.network.layout import get_unit_link, get_unit_name
from pyml.plane.linear_boundary import format_summand
from pyml.scene import Block, Cell, Note, Num, Panel, Plot, Table, Text, Words, Working

MAX_PINNED_TERM_COUNT = 16  # More would leave no space for the table of hidden units.


class Trace(NamedTuple):
    run: Run
    model: PlaneNetwork
    point: Floats
    y: Any  # Shape (1,): the regression target, or the index of the true class.
    layers: list[Floats]
    sums: list[Floats]  # Pre-activations; the input layer has none.
    slopes: list[Floats]  # Of the hidden layers.
    deltas: list[Floats]  # Of all layers but the input layer.

    def compute_loss(self, network: Network) -> float:
        return network.loss(self.layers[0][None], self.y)

    def make_cell(self, layer: int, index: int) -> Cell:
        name = get_unit_name(self.run, layer, index)
        return Cell(name, link=get_unit_link(layer, index), strong=True)


def trace_nearest_point(run: Run) -> Trace:
    """Return the pass for the training point that is nearest to the query."""
    model: PlaneNetwork = run.model
    network = model.network
    X, labels = run.models["data"]["training"]
    row = [int(((X - run["query"]) ** 2).sum(axis=1).argmin())]
    y = labels[row] if network.regression else model.classes_.searchsorted(labels[row])
    layers = [layer[0] for layer in model.forward(X[row])]
    sums = [a @ w + b for a, w, b in zip(layers, network.weights, network.biases, strict=False)]
    slopes, deltas = ([array[0] for array in part] for part in network.backward(layers[0][None], y))
    return Trace(run, model, X[row[0]], y, layers, sums, slopes, deltas)


def make_forward_blocks(run: Run, trace: Trace) -> tuple[Plot, list[Block]]:
    network = trace.model.network
    formula = _find_activation_formula(trace)
    logits = network.compute_logits(trace.layers[0][None])[0]
    rows = []
    for layer, (weights, biases) in enumerate(zip(network.weights, network.biases, strict=True), 1):
        is_last = layer == len(network.weights)
        sums = trace.sums[layer - 1]
        if is_last:
            is_weighted_sum = is_close(logits, sums)
        else:
            is_weighted_sum = bool(formula) or is_close(
                trace.layers[layer], network.activate(sums)[0]
            )
        for index, z in enumerate(sums):
            terms = _format_dot_product(weights[:, index], trace.layers[layer - 1], ".2f")
            working = Text("forward.sum", terms=terms, bias=format_summand(biases[index]), sum=z)
            if not is_weighted_sum:
                working = Text("edited.call", function="forward")
            output = trace.layers[layer][index]
            result = Num(output, ".0%" if is_last and not network.regression else ".2f")
            rows.append(_make_row(trace, layer, index, working, result))
    header = [Text("pass.unit"), Text("forward.working"), Text("forward.output")]
    inputs = [
        [trace.make_cell(0, index), "\xa0=\xa0", Num(value, ".2f"), "\u2003"]
        for index, value in enumerate(trace.layers[0])
    ]
    intro: list[Words] = [inputs]
    if len(network.sizes) > 2:
        intro.append(Text(f"forward.{formula}" if formula else "edited.activation"))
    # The outputs have their own table, so they stay visible beside the loss that uses them.
    hidden, outputs = rows[: -network.sizes[-1]], rows[-network.sizes[-1] :]
    is_long = network.weights[-1].size > MAX_PINNED_TERM_COUNT
    output_header = [header[0], Text("forward.last"), header[2]] if hidden else header
    blocks: list[Block | None] = [
        Working(intro),
        Table(header, hidden, scroll=True) if hidden else None,
        Table(output_header, outputs, scroll=is_long),
        Working(_format_loss_lines(trace, logits)),
    ]
    signals = [a[:, None] * w for a, w in zip(trace.layers, network.weights, strict=False)]
    values, edge_values = flatten_arrays(trace.layers), flatten_arrays(signals)
    diagram = plot_value_diagram(run, values, edge_values, "signal", None)
    return diagram, [Panel(Text("forward.title"), blocks)]


def _find_activation_formula(trace: Trace) -> str | None:
    if len(trace.sums) < 2:
        return None
    z, a = flatten_arrays(trace.sums[:-1]), flatten_arrays(trace.layers[1:-1])
    return find_formula(ACTIVATION_FORMULAS, trace.model.network.activation, z, a)


def _format_loss_lines(trace: Trace, logits: Floats) -> list[Words]:
    network, outputs = trace.model.network, trace.layers[-1]
    loss = trace.compute_loss(network)
    if network.regression:
        return [Text("forward.squared", answer=outputs[0], y=_format_factor(trace.y[0]), loss=loss)]
    label = int(trace.y[0])
    name = get_unit_name(trace.run, len(network.weights), label)
    share = outputs[label]
    softmax = Text("edited.softmax", name=name, share=share)
    with np.errstate(all="ignore"):
        expected = np.exp(logits - np.logaddexp.reduce(logits))
    if is_close(outputs, expected):
        powers = [Text("forward.power", sum=total) for total in logits]
        total = [part for power in powers for part in (" + ", power)][1:]
        softmax = Text("forward.softmax", name=name, power=powers[label], total=total, share=share)
    entropy = Text("forward.entropy", name=name, share=share, loss=loss)
    return [softmax, entropy] if share >= 0 else [softmax]


def make_backward_blocks(run: Run, trace: Trace) -> tuple[Plot, list[Block]]:
    network = trace.model.network
    last, deltas = len(network.weights), trace.deltas
    rows = []
    for layer in range(last, 0, -1):
        workings = (
            _format_output_deltas(trace) if layer == last else _format_hidden_deltas(trace, layer)
        )
        for index, delta in enumerate(deltas[layer - 1]):
            working = workings[index] if workings else Text("edited.call", function="backward")
            rows.append(_make_row(trace, layer, index, working, Num(delta, ".3g")))
    table = Table([Text("pass.unit"), Text("backward.working"), "δ"], rows, scroll=True)
    values = flatten_arrays([trace.layers[0], *deltas])
    gradients = [a[:, None] * delta for a, delta in zip(trace.layers, deltas, strict=False)]
    edge_values = flatten_arrays(gradients) + 0.0  # Turns -0.0 into 0.0.
    diagram = plot_value_diagram(run, values, edge_values, "gradient", "unit")
    step_panel = _make_step_panel(run, trace, *(get_selected_unit(run, "unit") or (1, 0)))
    return diagram, [Panel(Text("backward.title"), [table], grow=1.2), step_panel]


def _format_output_deltas(trace: Trace) -> list[Text]:
    """Return a line per output unit, or none if the formula does not give the deltas."""
    network, outputs = trace.model.network, trace.layers[-1]
    targets = network.targets(trace.y)[0]
    if not is_close(trace.deltas[-1], outputs - targets):
        return []
    return [
        Text(
            "backward.output",
            output=output,
            target=_format_factor(y, ".3f") if network.regression else int(y),
        )
        for output, y in zip(outputs, targets, strict=True)
    ]


def _format_hidden_deltas(trace: Trace, layer: int) -> list[Text]:
    """Return a line per unit of `layer`, or none if the chain rule does not give the deltas."""
    network, outputs, slopes = trace.model.network, trace.layers[layer], trace.slopes[layer - 1]
    weights, next_deltas = network.weights[layer], trace.deltas[layer]
    if not is_close(trace.deltas[layer - 1], (weights @ next_deltas) * slopes):
        return []
    formula = find_formula(SLOPE_FORMULAS, network.activation, outputs, slopes)
    lines = []
    for unit_weights, output, value in zip(weights, outputs, slopes, strict=True):
        terms = _format_dot_product(unit_weights, next_deltas, ".3g")
        slope = (
            Text(f"slope.{formula}", a=abs(output), on=int(output > 0))
            if formula
            else _format_factor(value, ".3g")
        )
        lines.append(Text("backward.hidden", terms=terms, slope=slope))
    return lines


def _make_step_panel(run: Run, trace: Trace, layer: int, index: int) -> Panel:
    """Show how one gradient descent step on this point changes one unit's weights and bias."""
    before, rate = trace.model.network, run["learning_rate"]
    after = unpenalised = before.copy()
    penalty = {} if run["penalty"] == "none" else {run["penalty"]: run["penalty_rate"]}
    with np.errstate(all="ignore"):  # The network may be about to diverge.
        after.fit_epoch(trace.layers[0][None], trace.y, rate, 1, **penalty)
        if penalty:
            unpenalised = before.copy()
            unpenalised.fit_epoch(trace.layers[0][None], trace.y, rate, 1)
        old_loss, new_loss = trace.compute_loss(before), trace.compute_loss(after)
    old, new, new_unpenalised = (
        np.append(network.weights[layer - 1][:, index], network.biases[layer - 1][index])
        for network in (before, after, unpenalised)
    )
    delta = trace.deltas[layer - 1][index]
    inputs = np.append(trace.layers[layer - 1], 1)
    is_gradient_step = is_close(new_unpenalised, old - rate * inputs * delta)
    names = [*(trace.make_cell(layer - 1, i) for i in range(len(old) - 1)), Text("step.bias")]
    rows = []
    for source, (name, value) in enumerate(zip(names, inputs, strict=True)):
        decay = new[source] - (old[source] - rate * value * delta)
        is_penalised = bool(penalty) and source < len(old) - 1
        working = Text(
            "step.line",
            old=old[source],
            rate=rate,
            input=_format_factor(value),
            delta=_format_factor(delta, ".3g"),
            penalty=Text("step.penalty", pull=format_summand(decay, ".2g")) if is_penalised else "",
        )
        if not is_gradient_step:
            working = Text(
                "edited.step",
                old=old[source],
                change=format_summand(new[source] - old[source], ".4f"),
            )
        rows.append([name, working, Cell(Num(new[source], ".4f"), strong=True)])
    header = [
        "",
        Text("step.working" if is_gradient_step else "edited.step_working"),
        Text("step.new"),
    ]
    title = Text("step.title", name=get_unit_name(trace.run, layer, index))
    effect = Note(Text("step.effect", before=old_loss, after=new_loss))
    return Panel(title, [Table(header, rows, scroll=True), effect])


def _make_row(trace: Trace, layer: int, index: int, working: Words, result: Num) -> list[Words]:
    name, link = trace.make_cell(layer, index), get_unit_link(layer, index)
    return [name, Cell(working, link=link), Cell(result, link=link, strong=True)]


def _format_dot_product(weights: Floats, factors: Floats, spec: str) -> list[Words]:
    """Format the dot product of `weights` and `factors`, as in 0.50·1.20 − 0.30·(−2.00)."""
    terms: list[Words] = []
    for weight, factor in zip(weights.tolist(), factors.tolist(), strict=True):
        coefficient = format_summand(weight) if terms else Num(weight, ".2f")
        terms.append([coefficient, "·", _format_factor(factor, spec)])
    return terms


def _format_factor(value: float, spec: str = ".2f") -> Words:
    return ["(", Num(value, spec), ")"] if value < 0 else Num(value, spec)
