from pyml.exercise import Exercise, Function
from pyml.exercises.cases import make_impurity_case
from pyml.exercises.pictures import GROUP_SIZE, plot_impurity
from pyml.params import Integer

EXERCISE = Exercise(
    id="gini",
    position=8,
    labs=["tree"],
    goal=Function(
        "gini", [([0, 1],), ([1, 1],), ([0, 0, 0, 1],), ([0, 1, 2, 3],)], make_impurity_case
    ),
    mistakes={
        "not_subtracted": ("return 1 - total", "return total"),
        "counts": (" / len(labels)", ""),
        "repeated": ("set(labels)", "labels"),
        "two_classes": ("set(labels)", "[0, 1]"),
        "error_rate": ("total += share ** 2", "total = max(total, share)"),
    },
    draw=lambda impurity, values: plot_impurity(impurity, values["red_count"]),
    params=[Integer("red_count", 5, low=0, high=GROUP_SIZE)],
)
