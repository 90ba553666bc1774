"""The names, scores and predictions of the methods, for all tabs."""

from typing import Any

import numpy as np

from pyml.arrays import Ints
from pyml.lab import Run
from pyml.scene import Text, Words

METHODS = ["logistic", "knn", "tree", "forest", "svm", "network", "boosting"]


def list_methods(run: Run) -> list[str]:
    """Return the methods to display, including those that are not trained yet."""
    names = run.model.get("classifiers", METHODS)
    return [name for name in names if run["boosting"] or name != "boosting"]


def get_method(run: Run) -> str:
    methods = list_methods(run)
    return str(run["method"]) if run["method"] in methods else methods[0]


def format_method(method: str) -> Words:
    return Text(f"option.method.{method}") if method in METHODS else method


def select_method(method: str, *names: str) -> dict[str, str] | None:
    """Return the changes that set the values `names` to `method`, unless edited code added it."""
    return dict.fromkeys(names, method) if method in METHODS else None


def get_choosable_scores(run: Run) -> dict[str, Any]:
    """Return the scores of the methods that the value `chosen` can name."""
    methods = [name for name in list_methods(run) if name in METHODS] or METHODS[:1]
    return {name: get_scores(run, name) for name in methods}


def get_hyperparameters(run: Run) -> dict[str, Any]:
    """Return the settings that the lesson quotes. One is None if its model was replaced."""
    fitted = {name: report["fitted"] for name, report in run.output["reports"].items()}
    models = run.model.get("classifiers", fitted)
    layer_sizes = getattr(models.get("network"), "hidden_layer_sizes", None)
    return {
        "k": getattr(models.get("knn"), "n_neighbors", None),
        "tree_count": getattr(models.get("forest"), "n_estimators", None),
        "unit_count": None if layer_sizes is None else np.sum(layer_sizes),
    }


def get_scores(run: Run, method: str) -> Any:
    return run.output["scores"].get(method, {})


def get_predictions(run: Run, is_test: bool) -> tuple[Ints, Ints]:
    """Return the selected method's test or out-of-fold image indices and predictions."""
    images = run.model["test" if is_test else "training"]
    report = run.output["reports"].get(get_method(run))
    if report is None:
        return images[:0], images[:0]
    predictions = report["answers" if is_test else "held_out"][images]
    return images[predictions >= 0], predictions[predictions >= 0]
