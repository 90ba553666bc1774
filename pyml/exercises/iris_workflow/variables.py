"""Finds the parts of the workflow among a program's variables, whatever their names are.

Each function prefers the starter's name, and raises if nothing fits.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.exercise import Variables

SPLIT_NAMES = ("X_train", "X_test", "y_train", "y_test")
ROW_COUNT = 150


def find_split(variables: Variables) -> list[Any]:
    """Return X_train, X_test, y_train and y_test as arrays."""
    if all(variables.get(name) is not None for name in SPLIT_NAMES):
        return [np.asarray(variables[name]) for name in SPLIT_NAMES]
    arrays = [np.asarray(value) for value in variables.values() if hasattr(value, "ndim")]
    parts = [array for array in arrays if array.ndim and len(array) < ROW_COUNT]
    X_train, X_test = sorted([part for part in parts if part.ndim == 2][:2], key=len, reverse=True)
    targets = [[part for part in parts if part.shape == (len(X),)] for X in (X_train, X_test)]
    return [X_train, X_test, targets[0][0], targets[1][0]]


def find_models(variables: Variables) -> dict[Any, Any]:
    def has_estimator(value: Any) -> bool:
        return isinstance(value, dict) and any(hasattr(entry, "fit") for entry in value.values())

    candidates: list[dict[Any, Any]] = _list_candidates(variables, "models", has_estimator)
    return max(candidates, key=len)


def find_scores(variables: Variables) -> dict[Any, Any]:
    names = find_models(variables).keys()

    def has_scores(value: Any) -> bool:
        if not isinstance(value, dict) or value.keys() != names:
            return False
        return all(isinstance(entry, int | float | np.ndarray) for entry in value.values())

    scores: dict[Any, Any] = _list_candidates(variables, "scores", has_scores)[0]
    return scores


def find_search(variables: Variables) -> Any:
    return _list_candidates(variables, "search", lambda value: hasattr(value, "param_grid"))[0]


def list_test_scores(variables: Variables) -> list[float]:
    """Return `test_score` if it is set, and else every number defined after the search."""
    if (score := variables.get("test_score")) is not None:
        return [score]
    search, values = find_search(variables), list(variables.values())
    start = [value is search for value in values].index(True)
    return [value for value in values[start:] if isinstance(value, float)]


def _list_candidates(
    variables: Variables, name: str, predicate: Callable[[Any], bool]
) -> list[Any]:
    others = [value for key, value in variables.items() if not key.startswith("__")]
    return [value for value in [variables.get(name), *others] if predicate(value)]
