"""Runs the steps of model selection on the iris flowers, and repeats them on other splits."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import load_iris

from pyml.algorithms.model_selection import (
    fit_model,
    make_models,
    score_model,
    split_data,
    tune_svm,
    validate_model,
)

X, y = load_iris(return_X_y=True)


def split_indices(indices: Any, seed: int) -> Any:
    """Return the training and the held-out part of the row `indices`."""
    return split_data(indices, y[indices], seed)[:2]


def fit_pipelines(X_train: Any, y_train: Any, seed: int) -> dict[str, Any]:
    return {name: fit_model(model, X_train, y_train) for name, model in make_models(seed).items()}


def get_accuracy(model: Any, X_part: Any, y_part: Any) -> float:
    accuracy = score_model(model, X_part, y_part)
    if not 0 <= accuracy <= 1:
        raise ValueError(f"score_model must return a number from 0 to 1, got {accuracy}")
    return accuracy


def train(seed: int) -> Iterator[dict[str, Any]]:
    """Yield the results so far after each step. No step uses the test set."""
    training, test = split_indices(np.arange(len(y)), seed)
    X_train, y_train = X[training], y[training]
    pipelines = fit_pipelines(X_train, y_train, seed)
    state = {"training": training, "test": test, "pipelines": pipelines, "folds": {}}
    yield state

    for name, pipeline in pipelines.items():
        state["folds"][name] = validate_model(pipeline, X_train, y_train)
        yield state

    state["search"] = tune_svm(X_train, y_train)
    yield state


def train_luck(seed: int, open_test: bool, repeats: int) -> Iterator[list[dict[str, float]]]:
    """Yield the accuracies on repeated splits, which exclude the test set unless `open_test`."""
    all_indices = np.arange(len(y))
    indices = all_indices if open_test else split_indices(all_indices, seed)[0]
    scores: list[dict[str, float]] = []
    yield scores
    for repeat in range(repeats):
        training, held_out = split_indices(indices, repeat)
        fitted = fit_pipelines(X[training], y[training], seed)
        scores.append(
            {name: get_accuracy(model, X[held_out], y[held_out]) for name, model in fitted.items()}
        )
        yield scores


def use(model: dict[str, Any], open_test: bool) -> dict[str, Any]:
    training, test = model["training"], model["test"]

    def score_on_test(fitted: Any) -> dict[str, float]:
        return {"test": get_accuracy(fitted, X[test], y[test])} if open_test else {}

    scores = {}
    for name, pipeline in model["pipelines"].items():
        folds = model["folds"].get(name)
        scores[name] = {
            "train": get_accuracy(pipeline, X[training], y[training]),
            "cv": folds["test_score"].mean() if folds else None,
            **score_on_test(pipeline),
        }

    search = model.get("search")
    if search is None:
        return {"scores": scores, "search": None}
    best = {name.removeprefix("svc__"): value for name, value in search.best_params_.items()}
    return {
        "scores": scores,
        "search": {
            "best": best,
            "train": get_accuracy(search, X[training], y[training]),
            "cv": search.best_score_,
            **score_on_test(search),
        },
    }
