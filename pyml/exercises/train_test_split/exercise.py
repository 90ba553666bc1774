from random import Random
from typing import Any

from pyml.exercise import AnyFunction, Arguments, Exercise, Function
from pyml.lab import Values
from pyml.params import Integer
from pyml.scene import Axis, Dots, Labels, Mark, Plot, Text, get_class_tones

CLASS_SIZE, ROW_LENGTH = 10, 10
# With this many test rows, a shuffled split is ordered by chance less than once in a billion.
MIN_COUNT_FOR_ORDER_CHECK = 12


def make_case(rng: Random, size: int) -> Arguments:
    row_count = 7 * size + rng.randint(0, 3)
    first = rng.randint(1, 20)
    return list(range(first, first + row_count)), rng.randint(1 + row_count // 5, row_count // 3)


def judge_split(arguments: Arguments, actual: Any) -> str | None:
    (rows, test_count), (train, test) = arguments, actual
    if set(train) & set(test):
        return "overlap"
    if sorted([*train, *test]) != rows:
        return "incomplete"
    if len(test) != test_count:
        return "swapped" if len(train) == test_count else "size"
    is_ordered = sorted(test) in (rows[:test_count], rows[-test_count:])
    return "not_shuffled" if is_ordered and test_count >= MIN_COUNT_FOR_ORDER_CHECK else None


def draw_parts(split: AnyFunction, values: Values) -> Plot:
    train, test = split(list(range(3 * CLASS_SIZE)), values["test_count"])
    marks: list[Mark] = []
    for name, rows, top in [("train", train, 0), ("test", test, 5)]:
        x = [index % ROW_LENGTH for index in range(len(rows))]
        y = [top + 1 + index // ROW_LENGTH for index in range(len(rows))]
        tones = get_class_tones(sorted(row // CLASS_SIZE for row in rows))
        title = Text(f"part.{name}", count=len(rows))
        marks += [Labels(-0.4, top, [title], anchor="start"), Dots(x, y, tone=tones, size=5.5)]
    return Plot(marks, Axis(-0.6, 9.6), Axis(8, -0.7), Text("picture"), aspect=1, clip=True)


EXERCISE = Exercise(
    id="train-test-split",
    position=7,
    labs=["split", "cross-validation"],
    goal=Function("split", [([1, 2, 3, 4, 5], 2)], make_case, judge_split),
    mistakes={
        "not_shuffled": ("random.shuffle(shuffled)", "pass"),
        "overlap": ("shuffled[test_count:]", "shuffled"),
        "incomplete": ("[test_count:]", "[test_count + 1 :]"),
        "swapped": ("return train, test", "return test, train"),
        "size": ("    test = ", "    test_count += 2\n    test = "),
    },
    draw=draw_parts,
    params=[Integer("test_count", 9, low=1, high=15)],
)
