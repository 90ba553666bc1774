from random import Random

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Axis, Labels, Num, Plot, Rects, Text

CELL_COUNT, GOAL_REWARD, RATE, DISCOUNT = 5, 10, 0.5, 0.9


def make_case(rng: Random, size: int) -> Arguments:
    next_values = [rng.randint(-9, 9) for _ in range(2 + size // 3)]
    rate, discount = rng.choice([0.1, 0.25, 0.5, 1]), rng.choice([0.5, 0.8, 0.9])
    return rng.randint(-9, 9), rng.randint(-5, 10), next_values, rate, discount


def draw_corridor(update_q: AnyFunction, values: Values) -> Plot:
    """Draw each cell's value of going right, after episodes that walk straight to the goal."""
    q_values = [0.0] * (CELL_COUNT + 1)  # The goal's value stays 0, as does that of going left.
    cells = range(CELL_COUNT)
    for _ in range(values["episode_count"]):
        for cell in cells:
            reward = GOAL_REWARD if cell == CELL_COUNT - 1 else 0
            next_values = [0.0, q_values[cell + 1]]
            q_values[cell] = float(update_q(q_values[cell], reward, next_values, RATE, DISCOUNT))
    heights = q_values[:CELL_COUNT]
    marks = [
        Rects(
            [x - 0.4 for x in cells], 0, [x + 0.4 for x in cells], heights, tone="accent", corner=3
        ),
        Labels(cells, heights, [Num(height, ".1f") for height in heights], dy=-9),
    ]
    x_axis = Axis(
        -0.6,
        CELL_COUNT - 0.4,
        Text("steps_left"),
        ticks=cells,
        labels=[Num(CELL_COUNT - cell) for cell in cells],
    )
    y_axis = Axis(0, 12, "Q", ticks=[0, 5, 10])
    return Plot(marks, x_axis, y_axis, Text("picture"), aspect=1, clip=True)


EXERCISE = Exercise(
    id="q-update",
    position=16,
    labs=["q-learning"],
    goal=Function("update_q", [(0, 10, [0, 0], 0.5, 0.9), (2, 0, [4, 10], 0.5, 0.9)], make_case),
    mistakes={
        "no_discount": ("discount * ", ""),
        "mean": ("max(next_values)", "sum(next_values) / len(next_values)"),
        "maximum_from_zero": ("max(next_values)", "max(0, *next_values)"),
        "not_subtracted": ("(target - q)", "target"),
        "no_rate": ("q + rate * (target - q)", "target"),
        "only_change": ("q + rate", "rate"),
        "discounted_reward": ("reward + discount *", "discount * reward + discount *"),
    },
    draw=draw_corridor,
    params=[Integer("episode_count", 6, low=0, high=20)],
)
