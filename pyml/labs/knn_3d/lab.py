import math

from pyml.datasets.solids import MAX_COORDINATE, SOLIDS
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.knn_3d.view import VIEWPOINTS, get_query_neighbours, view
from pyml.params import Choice, Integer, Numbers, Toggle
from pyml.plane.data import make_shape_params
from pyml.scene.space import make_view_param

CHECKERBOARD = {"shape": "cubes", "size": 200, "classes": 2, "noise": 0.1, "seed": 0, "k": 9}


def _is_query_in_core(run: Run) -> bool:
    is_inside = run["shape"] == "shells" and math.hypot(*run["query"]) < 1.8
    return is_inside and run["k"] >= 5 and list(get_query_neighbours(run).votes) == [0]


def _classify_top_view(run: Run) -> str:
    score = run.output["shadows"]["above"]
    return "all" if score > 0.9 else "most" if score > 0.65 else "half"


LAB = Lab(
    id="knn-3d",
    chapter="models",
    position=2,
    params=[
        # The points are not editable, since a tap on the screen determines no 3-D position.
        *make_shape_params("rings", 200, 0.2, shapes=SOLIDS),
        Numbers("query", [2.3, 1.7, 1], least=3, limit=3, low=-MAX_COORDINATE, high=MAX_COORDINATE),
        Integer("k", 9, low=1, high=30),
        Choice("metric", "euclidean", options=["euclidean", "manhattan", "chebyshev"]),
        Toggle("weighted", False),
        Choice("regions", "clouds", options=["clouds", "borders", "none"], passing=True),
        make_view_param("view", *VIEWPOINTS["corner"][:2]),
    ],
    algorithm=Algorithm(
        "pyml.algorithms.nearest_neighbours",
        suggestion="return np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)",
    ),
    view=view,
    results=["prediction", "scores", "shadows", "neighbours"],
    tasks=[
        Task("core", _is_query_in_core, solution={"shape": "shells", "query": [0, 0, 0]}),
        Prediction(
            "shadow", ["half", "most", "all"], setup=CHECKERBOARD, answer=_classify_top_view
        ),
        Task(
            "tie",
            lambda run: get_query_neighbours(run).is_tie(),
            solution={"k": 8, "query": [0, 0, -1]},
        ),
    ],
)
