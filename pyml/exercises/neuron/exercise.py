from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_point
from pyml.exercises.pictures import make_plane_plot, make_regions
from pyml.lab import Values
from pyml.params import Number, Numbers
from pyml.scene import Handles, Plot, Segments, Text


def make_case(rng: Random, size: int) -> Arguments:
    """Return a threshold near the weighted sum, so that a small mistake changes the output."""
    inputs, weights = (list(make_point(rng, 1 + (size + 1) // 2)) for _ in range(2))
    total = sum(x * w for x, w in zip(inputs, weights, strict=True))
    return inputs, weights, total + rng.choice([-3, -0.5, 0, 0.5, 3])


def draw_regions(neuron_output: AnyFunction, values: Values) -> Plot:
    weights = values["weights"].tolist()
    regions = make_regions(lambda point: neuron_output(list(point), weights, values["threshold"]))
    arrow = Segments(0, 0, weights[0], weights[1], tone="ink", width=2)
    return make_plane_plot([*regions, arrow], [Handles("weights", Text("weights"), text="w")])


EXERCISE = Exercise(
    id="neuron",
    position=11,
    labs=["logistic-regression", "network"],
    goal=Function(
        "neuron_output",
        [([1, 1], [2, 3], 4), ([1, 0], [2, 3], 4), ([1, 1], [1, 1], 2), ([1, 1], [3, -2], 2)],
        make_case,
    ),
    mistakes={
        "strict": (">=", ">"),
        "sum": ("return 1 if total >= threshold else 0", "return total"),
        "no_weights": ("x * w", "x"),
        "bias": ("total >= threshold", "total + threshold >= 0"),
        "last_input": ("total +=", "total ="),
        "two_inputs": ("zip(inputs, weights)", "zip(inputs[:2], weights)"),
    },
    draw=draw_regions,
    params=[
        Numbers("weights", [2, 3], least=2, limit=2, low=-5, high=5),
        Number("threshold", 3, low=-10, high=10, step=0.5, format=".1f"),
    ],
)
