from pyml.exercise import Exercise, Function
from pyml.exercises.cases import make_impurity_case
from pyml.exercises.pictures import GROUP_SIZE, plot_impurity
from pyml.params import Integer

EXERCISE = Exercise(
    id="entropy",
    position=9,
    labs=["tree"],
    goal=Function(
        "entropy", [([0, 1],), ([1, 1],), ([0, 0, 0, 1],), ([0, 1, 2, 3],)], make_impurity_case
    ),
    mistakes={
        "sign": ("total -=", "total +="),
        "natural_log": ("math.log2", "math.log"),
        "decimal_log": ("math.log2", "math.log10"),
        "unweighted": ("share * math", "math"),
        "counts": (" / len(labels)", ""),
        "repeated": ("set(labels)", "labels"),
        "two_classes": ("set(labels)", "set(labels) & {0, 1}"),
        "log_of_zero": ("set(labels)", "range(max(labels) + 1)"),
    },
    draw=lambda impurity, values: plot_impurity(impurity, values["red_count"]),
    params=[Integer("red_count", 5, low=0, high=GROUP_SIZE)],
)
