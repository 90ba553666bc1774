from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Axis, Dots, Plot, Rects, Text

HEIGHTS = [150, 158, 163, 167, 171, 176, 180]
SHOE_SIZES = [36, 38, 37, 41, 39, 43, 42, 45]


def make_case(rng: Random, size: int) -> Arguments:
    values = rng.sample(range(-20, 100), size + 1)
    return ([*values, rng.choice(values)] if size % 2 else [value / 4 for value in values],)


def draw_scaled_points(scale: AnyFunction, values: Values) -> Plot:
    x, y = scale([*HEIGHTS, values["tallest"]]), scale(SHOE_SIZES)
    points = [(float(a), float(b)) for a, b in zip(x, y, strict=True)]
    tones = ["accent" if index == len(HEIGHTS) else "blue" for index in range(len(points))]
    marks = [
        Rects(0, 0, 1, 1, tone="well", outline="faint"),
        Dots([x for x, _ in points], [y for _, y in points], tone=tones, size=5),
    ]
    x_axis, y_axis = (Axis(-0.2, 1.2, Text(f"axis.{name}"), ticks=[0, 1]) for name in "xy")
    return Plot(marks, x_axis, y_axis, Text("picture"), aspect=1, keep_aspect=True, clip=True)


EXERCISE = Exercise(
    id="min-max",
    position=2,
    labs=["features"],
    goal=Function("scale", [([10, 15, 30],), ([4, -4, 0],)], make_case),
    mistakes={
        "by_maximum": ("(value - low) / (high - low)", "value / high"),
        "not_shifted": ("(value - low) /", "value /"),
        "wrong_range": ("(high - low)", "high"),
        "brackets": ("(value - low) / (high - low)", "value - low / high - low"),
        "reversed": ("(value - low)", "(high - value)"),
        "sorted": ("in values", "in sorted(values)"),
    },
    draw=draw_scaled_points,
    params=[Integer("tallest", 190, low=180, high=260)],
)
