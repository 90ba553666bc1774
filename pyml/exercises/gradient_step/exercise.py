from random import Random

import numpy as np

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.exercises.cases import make_point
from pyml.lab import Values
from pyml.params import Number
from pyml.scene import Axis, Dots, Line, Plot, Text

XS, YS = [1, 2, 3], [2.5, 3.5, 6.2]
FIRST_WEIGHT, STEP_COUNT, MAX_WEIGHT = 0.0, 6, 50


def make_case(rng: Random, size: int) -> Arguments:
    xs, ys = (list(make_point(rng, size)) for _ in range(2))
    return rng.randint(-6, 6) / 2, xs, ys, rng.choice([0.01, 0.05, 0.1])


def compute_loss(weight: float) -> float:
    return sum((weight * x - y) ** 2 for x, y in zip(XS, YS, strict=True)) / len(XS)


def draw_descent(gradient_step: AnyFunction, values: Values) -> Plot:
    weights = [FIRST_WEIGHT]
    while len(weights) <= STEP_COUNT and abs(weights[-1]) < MAX_WEIGHT:
        weights.append(float(gradient_step(weights[-1], XS, YS, values["rate"])))
    curve, losses = np.linspace(-1, 5, 49).tolist(), list(map(compute_loss, weights))
    marks = [
        Line(curve, list(map(compute_loss, curve)), tone="muted", width=2),
        Line(weights, losses, tone="accent", width=1.5),
        Dots(weights, losses, tone="accent", size=4),
    ]
    y_axis = Axis(-2, 40, Text("loss"), ticks=[0, 20, 40])
    return Plot(
        marks, Axis(-1, 5, "w", ticks=[0, 2, 4]), y_axis, Text("picture"), aspect=1, clip=True
    )


EXERCISE = Exercise(
    id="gradient-step",
    position=13,
    labs=["linear-regression", "network"],
    goal=Function("gradient_step", [(0, [1], [2], 0.1), (1, [1, 2], [2, 4], 0.1)], make_case),
    mistakes={
        "uphill": ("w - rate", "w + rate"),
        "no_two": ("2 * ", ""),
        "sum": (" / len(xs)", ""),
        "no_input": (" * x\n", "\n"),
        "no_rate": ("rate * gradient", "gradient"),
        "gradient": ("return w - rate * gradient", "return gradient"),
    },
    draw=draw_descent,
    params=[Number("rate", 0.04, low=0.01, high=0.23)],
)
