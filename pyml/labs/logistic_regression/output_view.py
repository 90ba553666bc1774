"""The neuron's output: as a curve over z for all points, and as arithmetic for one."""

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.logistic_regression.inspection import InspectedNeuron, find_output_range
from pyml.plane.linear_boundary import (
    format_weighted_sum,
    make_lane_axis,
    make_lane_dots,
    make_query_marks,
)
from pyml.plane.origin import get_class_name
from pyml.scene import Axis, Line, Mark, Num, Plot, Rects, Segments, Text, Words, Working

Z_LIMIT = 8  # Sums beyond this are drawn at the edge.
Y_MARGIN = 0.12  # As a share of the outputs' range.


def plot_output(run: Run, neuron: InspectedNeuron) -> Plot:
    """Plot each training point at (z, label), with a segment to the neuron's output."""
    X = np.vstack([run["points"][:, :2], run["query"]])
    sums = neuron.compute_sums(X).clip(-Z_LIMIT, Z_LIMIT)
    z, curve = neuron.sample_activation(Z_LIMIT, 65)
    low, high = find_output_range(curve)
    y_min, y_max = low - Y_MARGIN * (high - low), high + Y_MARGIN * (high - low)
    dots = make_lane_dots(run["points"], sums[:-1])
    outputs = neuron.activate(np.append(dots.x, sums[-1])).clip(y_min, y_max)
    has_error = np.abs(outputs[:-1] - dots.y) > 0.02
    x, y = dots.x[has_error], dots.y[has_error]
    marks: list[Mark] = [
        *_make_class_bands(neuron, y_min, y_max),
        Segments(x, y, x, outputs[:-1][has_error], tone="muted", width=1, opacity=0.6),
        Line(z, curve.clip(y_min, y_max), tone="accent", width=2.5),
        dots,
        *make_query_marks(sums[-1], outputs[-1]),
    ]
    x_axis = Axis(-Z_LIMIT, Z_LIMIT, Text("output.sum"), ticks=[-8, -4, 0, 4, 8])
    title = "p" if neuron.is_smooth else "ŷ"
    y_axis = make_lane_axis(y_min, y_max, title) if high - low < 1.5 else Axis(y_min, y_max, title)
    return Plot(marks, x_axis, y_axis, Text("output.description"), aspect=2)


def _make_class_bands(neuron: InspectedNeuron, y_min: float, y_max: float) -> list[Mark]:
    """Shade each interval of z in the colour of its class, if the output determines that."""
    if neuron.has_standard_output:
        return [Rects(0, y_min, [-Z_LIMIT, Z_LIMIT], y_max, tone=["blue", "red"], opacity=0.1)]
    if not neuron.has_standard_decision:
        return []
    z, outputs = neuron.sample_activation(Z_LIMIT, 65)
    is_red = outputs > 0.5
    starts = np.flatnonzero(np.diff(is_red, prepend=not is_red[0]))
    tones = ["red" if is_red[start] else "blue" for start in starts]
    ends = np.append(z[starts[1:]], Z_LIMIT)
    return [Rects(z[starts], y_min, ends, y_max, tone=tones, opacity=0.1)]


def make_working(run: Run, neuron: InspectedNeuron, point: Floats) -> Working:
    z, output, label = neuron.evaluate_point(point)
    terms: Words = format_weighted_sum(neuron.weights, point)
    if not neuron.has_standard_sum:
        terms = ["decision_function(", Num(point[0], ".2f"), "; ", Num(point[1], ".2f"), ")"]
    key = "neuron.sigmoid" if neuron.is_smooth else "neuron.step"
    decision = Text(
        key if neuron.has_standard_output else "edited.decision",
        z=z,
        relation=">" if label else "≤",
        output=output,
        winner=get_class_name(run, label),
    )
    return Working([["z = ", terms], decision])
