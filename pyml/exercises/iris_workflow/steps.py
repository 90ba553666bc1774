"""The checks of the five steps. Each returns what `Script` describes."""

from typing import Any

import numpy as np

from pyml.exercise import Script, Variables
from pyml.exercises.iris_workflow.variables import (
    find_models,
    find_scores,
    find_search,
    find_split,
    list_test_scores,
)

TRAIN_SIZE, TEST_SIZE = 105, 45
# Without a `random_state`, these give other scores in each run, up to RANDOM_TOLERANCE apart.
RANDOM_PACKAGES = ("sklearn.tree", "sklearn.ensemble", "sklearn.neural_network")
RANDOM_TOLERANCE = 0.07


def check_split(variables: Variables) -> str | None:
    from sklearn.datasets import load_iris

    X_train, X_test, y_train, y_test = find_split(variables)
    if len(X_train) != len(y_train) or X_test.ndim != 2:
        return "split_order"
    if (len(X_train), len(X_test)) != (TRAIN_SIZE, TEST_SIZE):
        return "test_size"
    rows = np.vstack([np.c_[X_train, y_train], np.c_[X_test, y_test]])
    if sorted(rows.tolist()) != sorted(np.column_stack(load_iris(return_X_y=True)).tolist()):
        return "split_order"
    return None if np.bincount(y_test).tolist() == [TEST_SIZE // 3] * 3 else "stratify"


def check_models(variables: Variables) -> str | None:
    from sklearn.base import is_classifier

    models = list(find_models(variables).values())
    if any(isinstance(model, type) for model in models):
        return "class_for_model"
    if not all(hasattr(model, "fit") and is_classifier(model) for model in models):
        return "no_classifier"
    model_types = {type(_get_classifier(model)) for model in models}
    return None if len(model_types) >= 4 else "few_kinds" if len(models) > 1 else ""


def check_scores(variables: Variables) -> str | None:
    scores, models = find_scores(variables), find_models(variables)
    if any(np.ndim(score) for score in scores.values()):
        return "not_averaged"
    is_correct = all(_is_cv_score(variables, models[name], scores[name]) for name in models)
    return None if is_correct else "other_scores"


def check_search(variables: Variables) -> str | None:
    search = find_search(variables)
    if not hasattr(search, "best_score_"):
        return "fit"
    if len(search.cv_results_["params"]) < 4:
        return "few_candidates"
    correct_count = search.best_score_ * TRAIN_SIZE  # An integer if fitted on the training set.
    is_on_training = abs(correct_count - round(correct_count)) < 1e-6
    is_correct = is_on_training and _is_cv_score(
        variables, search.best_estimator_, search.best_score_
    )
    return None if is_correct else "other_flowers"


def check_test_score(variables: Variables) -> str | None:
    _, X_test, _, y_test = find_split(variables)
    expected, scores = find_search(variables).score(X_test, y_test), list_test_scores(variables)
    if any(_is_rounded_from(expected, score) for score in scores):
        return None
    return "no_test" if scores else ""


def _is_cv_score(variables: Variables, model: Any, score: float) -> bool:
    """Return whether `score` is the mean of five-fold cross-validation on the training set."""
    from sklearn.model_selection import cross_val_score

    X_train, _, y_train, _ = find_split(variables)
    expected = float(cross_val_score(model, X_train, y_train, cv=5).mean())
    classifier = _get_classifier(model)
    is_random = classifier.__module__.startswith(RANDOM_PACKAGES) or hasattr(classifier, "shuffle")
    if is_random and getattr(classifier, "random_state", 0) is None:
        return abs(expected - score) <= RANDOM_TOLERANCE
    return _is_rounded_from(expected, score)


def _is_rounded_from(expected: float, actual: float) -> bool:
    return any(abs(round(expected, digits) - actual) < 1e-6 for digits in (2, 3, 4, 5, 9))


def _get_classifier(model: Any) -> Any:
    return model[-1] if hasattr(model, "steps") else model


WORKFLOW = Script(
    {
        "split": check_split,
        "models": check_models,
        "compare": check_scores,
        "tune": check_search,
        "test": check_test_score,
    }
)
