import numpy as np

from pyml.datasets.grid_digits import PATTERNS, VARIANTS
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values, require
from pyml.labs.digits.grid_view import MAX_TAUGHT_COUNT, make_grid_scene
from pyml.labs.digits.pad_view import make_pad_scene
from pyml.params import Choice, Integer, Numbers, Steps, Toggle
from pyml.scene.pad import DRAWING_PARAMS

VERTICAL_BAR = [0, 1, 0] * 5


def _generate_example(example: int) -> Values:
    if example == 0:  # Two arcs form a 3, so that start-up need not load the stroke templates.
        upper, lower = np.radians(np.arange(-150, 91, 10)), np.radians(np.arange(-90, 151, 10))
        x = np.r_[0.49 + 0.17 * np.cos(upper), 0.47 + 0.21 * np.cos(lower)]
        y = np.r_[0.33 + 0.15 * np.sin(upper), 0.66 + 0.18 * np.sin(lower)]
        return {"strokes": [np.column_stack([x, y]).round(3)]}
    from pyml.datasets import handwriting

    return {"strokes": handwriting.make_example((3 + 7 * example) % 10, seed=example)}


def _add_taught_pattern(run: Run) -> Values:
    is_other = (run["taught"] != run["cells"]).any(axis=1)
    return {
        "taught": [*run["taught"][is_other], run["cells"]],
        "taught_as": [*run["taught_as"][is_other], run["teach_as"]],
        "epoch": None,
    }


def _has_low_confidence(run: Run) -> bool:
    probabilities = run.output["probabilities"]
    return run["pretrained"] and probabilities is not None and probabilities.max() < 0.6


def _is_taught_pattern_learnt(run: Run) -> bool:
    is_current = (run["taught"] == run["cells"]).all(axis=1)
    is_new = run["cells"].tolist() not in PATTERNS + VARIANTS
    return is_new and run.output["grid_digit"] in run["taught_as"][is_current]


def _classify_accuracy(run: Run) -> str:
    accuracy = run.model.accuracy
    return "none" if accuracy < 0.03 else "tenth" if accuracy < 0.3 else "half"


LAB = Lab(
    id="digits",
    chapter="models",
    position=12,
    params=[
        Choice("pad", "freehand", options=["freehand", "grid"], passing=True),
        *DRAWING_PARAMS,
        Toggle("pretrained", True),
        Steps("step", high=150, per_second=12),
        Numbers("cells", PATTERNS[3], least=15, limit=15, low=0, high=1, whole=True),
        Numbers("taught", [], limit=MAX_TAUGHT_COUNT, width=15, low=0, high=1, whole=True),
        Numbers(
            "taught_as", [], limit=MAX_TAUGHT_COUNT, low=0, high=9, whole=True, as_many_as="taught"
        ),
        Integer("teach_as", 0, low=0, high=9, passing=True),
        Steps("epoch", of="train_small", high=200, per_second=20),
        # The unit whose sum is displayed: 0-7 are hidden, 8-17 outputs, None the top output.
        Integer("unit", low=0, high=17, passing=True),
    ],
    tabs="pad",
    only_on={"small": ["grid"]},
    derived=[Derived(["strokes"], _generate_example)],
    view=lambda run: make_grid_scene(run) if run["pad"] == "grid" else make_pad_scene(run),
    algorithm=Algorithm("pyml.algorithms.backpropagation", suggestion="a, slope = sigmoid(z)"),
    requirements=require("pretrained", [False], "step"),
    results=["digit", "probabilities", "grid_digit", "grid_probabilities"],
    actions={"teach": _add_taught_pattern},
    tasks=[
        Task("unsure", _has_low_confidence, solution={"strokes": [[[0, 1], [0, 2], [2, 0]]]}),
        Prediction(
            "untrained",
            options=["none", "tenth", "half"],
            setup={"pad": "freehand", "pretrained": False, "step": 0},
            answer=_classify_accuracy,
        ),
        Task(
            "teach",
            _is_taught_pattern_learnt,
            solution={
                "pad": "grid",
                "cells": VERTICAL_BAR,
                "taught": [VERTICAL_BAR],
                "taught_as": [1],
            },
        ),
    ],
)
