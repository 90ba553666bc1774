from dataclasses import replace

import numpy as np

from pyml.datasets.dragons import FIRE, FIRES, HOME, HOMES, LABELS, NAMES, SIZES
from pyml.lab import Algorithm, Lab, Prediction, Run, Task
from pyml.labs.features.chart import MAX_SPAN
from pyml.labs.features.view import make_scene
from pyml.params import Choice, Integer, Numbers, Toggle

QUERY = [4.6, 2.8]
CODINGS = ["numbered", "one_hot"]


def _is_pips_heaviest(run: Run) -> bool:
    pips, *others = run["sizes"][:, 1]
    return bool(pips > max(others))


def _compare_with_kilograms(run: Run) -> str:
    recipe = replace(run.models["recipe"], weight_unit="kg")
    X = recipe.numbers(run["sizes"], FIRE, HOME)
    X_query = recipe.numbers(np.array([run["query"]]), [run["fire"]], [run["home"]])
    kg_label = run.experiment.Model(X, LABELS, run["standardise"]).predict(X_query)[0]
    return "same" if ("flies", "walks")[kg_label] == run.output["prediction"] else "other"


LAB = Lab(
    id="features",
    chapter="first-steps",
    position=2,
    params=[
        Choice("mode", "table", options=["table", "scales", "nearest"], passing=True),
        Numbers("sizes", SIZES, least=len(NAMES), limit=len(NAMES), width=2, low=0, high=MAX_SPAN),
        Numbers("query", QUERY, least=2, limit=2, low=0, high=MAX_SPAN),
        Choice("column", "home", options=["home", "fire", "span"], passing=True),
        Choice("home_coding", "numbered", options=CODINGS),
        Choice("fire_coding", "numbered", options=CODINGS),
        Choice("span_unit", "m", options=["m", "cm"]),
        Choice("weight_unit", "kg", options=["kg", "t"]),
        Toggle("standardise", False),
        Toggle("all_features", False),
        Choice("fire", "flames", options=FIRES),
        Choice("home", "forest", options=HOMES),
        # The neighbour whose distance is itemised; 1 is the nearest.
        Integer("rank", 1, low=1, high=len(NAMES), passing=True),
    ],
    tabs="mode",
    algorithm=Algorithm(
        "pyml.algorithms.coding",
        suggestion="table[row, 0] = number**2",
        values={"mode": "scales"},  # The first tab shows the data before any encoding.
    ),
    view=make_scene,
    results=["prediction", "nearest", "distances"],
    tasks=[
        Task("heaviest", _is_pips_heaviest, solution={"sizes": [[3.2, 7.5], *SIZES[1:]]}),
        Task(
            "fair",
            lambda run: run["home_coding"] == "one_hot",
            solution={"mode": "scales", "home_coding": "one_hot"},
        ),
        Prediction(
            "tonnes",
            options=["same", "other"],
            setup={
                "mode": "nearest",
                "sizes": SIZES,
                "query": QUERY,
                "span_unit": "m",
                "weight_unit": "t",
                "standardise": False,
                "all_features": False,
                "rank": 1,
            },
            answer=_compare_with_kilograms,
        ),
    ],
)
