"""The neuron diagram, with its inputs, weights, weighted sum and output."""

import numpy as np

from pyml.arrays import Floats
from pyml.labs.logistic_regression.inspection import InspectedNeuron, find_output_range
from pyml.scene import Axis, Dots, Labels, Line, Mark, Num, Plot, Rects, Segments, Text

INPUT_X, SUM_X, ACTIVATION_X, OUTPUT_X = 0.0, 5.2, 7.7, 10.0
INPUT_Y = np.array([1.0, 0.0, -1.0])
LINKS = ["term-0", "term-1", "term-2"]


def plot_neuron(neuron: InspectedNeuron, point: Floats) -> Plot:
    """Plot the neuron. Edge width grows with |weight|, and negative weights are orange."""
    weights, is_smooth = neuron.weights, neuron.is_smooth
    z, output, label = neuron.evaluate_point(point)
    node_x, node_y = [INPUT_X] * 3 + [SUM_X, OUTPUT_X], [*INPUT_Y, 0, 0]
    numbers = [*(Num(x, ".2f") for x in point), "1", Num(z, ".2f" if abs(z) < 10 else ".1f")]
    numbers.append(Num(output, "d" if output in (0, 1) and not is_smooth else ".2f"))
    w1, w2, bias = (Num(weight, ".2f") for weight in weights)
    sizes = [21, 21, 21, 23, 21]
    tones = ["muted"] * 4 + ["red" if label else "blue"]
    activation = Text(f"option.activation.{'sigmoid' if is_smooth else 'step'}")
    marks: list[Mark] = [
        Segments(
            INPUT_X,
            INPUT_Y,
            SUM_X,
            0,
            tone=["accent" if weight >= 0 else "orange" for weight in weights],
            width=1 + 8 * np.tanh(np.abs(weights) / 2.5),
            link=LINKS,
        ),
        Segments(SUM_X, 0, OUTPUT_X, 0, tone="muted", width=2),
        *_make_activation_symbol(neuron),
        Dots(node_x, node_y, tone="well", size=sizes),
        Dots(node_x, node_y, tone=tones, size=sizes, hollow=True, shape="circle"),
        Labels(node_x, node_y, numbers, bold=True, size=11),
        Labels(INPUT_X, INPUT_Y[:2], ["x₁", "x₂"], dx=-25, anchor="end", size=14),
        Labels(
            [2.7, 2.1, 2.1, 2.7],
            [0.5, 0, 0, -0.5],
            [["w₁ = ", w1], "w₂ =", w2, ["b = ", bias]],  # w₂ needs two lines between the circles.
            dx=[16, 0, 0, 16],
            dy=[-19, -11, 12, 19],
            halo=True,
            link=[LINKS[index] for index in (0, 1, 1, 2)],
        ),
        Labels(
            [SUM_X, ACTIVATION_X, OUTPUT_X],
            0,
            [
                "z",
                activation if neuron.has_standard_activation else "activate",
                "p" if is_smooth else "ŷ",
            ],
            dy=35,
            tone="muted",
            size=13,
        ),
    ]
    description = Text("neuron.description", z=z, output=output)
    return Plot(marks, Axis(0, 10), Axis(-1, 1), description, aspect=2.1, pad=(22, 24, 22, 40))


def _make_activation_symbol(neuron: InspectedNeuron) -> list[Mark]:
    z, outputs = neuron.sample_activation(6, 25)
    low, high = find_output_range(outputs)
    heights = (outputs.clip(low, high) - low) / (high - low)
    left, right = ACTIVATION_X - 0.85, ACTIVATION_X + 0.85
    return [
        Rects(left, -0.3, right, 0.3, tone="well", outline="muted", corner=6),
        Line(ACTIVATION_X + z / 10, 0.38 * heights - 0.19, tone="accent"),
    ]
