"""Compares the accuracy and the run time of six classifiers on handwritten digits."""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from pyml.algorithms.classifier_comparison import (
    compute_accuracy,
    fit_model,
    make_classifiers,
    make_folds,
    split_data,
)

PIXELS, y = load_digits(return_X_y=True)  # 1,797 images of 8 x 8 pixels, each from 0 to 16
X = PIXELS / 16
FOLDS = len(make_folds(X, y))

METHODS = list(make_classifiers(seed=0))
SLOW_METHODS = [name for name in METHODS if name in ("forest", "network")]
EXTRA_METHODS = [name for name in METHODS if name == "boosting"]
QUICK_METHODS = [name for name in METHODS if name not in SLOW_METHODS + EXTRA_METHODS]
QUICK_METHODS.sort(key=lambda name: (name != "tree", name != "knn"))  # The fastest come first.


def make_classifier(name: str, seed: int) -> Any:
    return make_classifiers(seed)[name]


def split_images(images: Any, seed: int) -> Any:
    return split_data(images, y[images], seed)[:2]


def get_accuracy(digits: Any, predicted: Any) -> float:
    accuracy = compute_accuracy(digits, predicted)
    if not 0 <= accuracy <= 1:
        raise ValueError(f"compute_accuracy must return a number from 0 to 1, got {accuracy}")
    return accuracy


def fit_classifier(classifier: Any, images: Any, results: Any) -> Generator[Any, None, float]:
    """Fit `classifier`, yielding `results` at each pause. Return the fit time in seconds."""
    steps: list[dict[str, Any]] = [{}]
    if isinstance(classifier, RandomForestClassifier | GradientBoostingClassifier):
        # With warm_start, fitting 20 trees at a time gives the same model.
        size = classifier.n_estimators
        tree_counts = [*range(20, size, 20), size]
        steps = [{"n_estimators": count, "warm_start": True} for count in tree_counts]
    seconds = 0.0
    for step in steps:
        if step:
            classifier.set_params(**step)
        start = perf_counter()
        fit_model(classifier, X[images], y[images])
        seconds += perf_counter() - start
        yield results
    return seconds


def evaluate_methods(names: list[str], training: Any, seed: int) -> Iterator[dict[str, Any]]:
    """Fit each method on all training images, then cross-validate it."""
    reports: dict[str, Any] = {}
    yield reports
    for name in names:
        fitted = make_classifier(name, seed)
        fit_seconds = yield from fit_classifier(fitted, training, reports)
        start = perf_counter()
        predictions = fitted.predict(X)  # `use` scores test images only if `open_test`.
        report = reports[name] = {
            "fitted": fitted,
            "answers": predictions,
            "seconds": {"fit": fit_seconds, "predict": (perf_counter() - start) / len(X) * 1000},
            "held_out": np.full(len(y), -1),  # Out-of-fold predictions, or -1.
            "folds": [],
        }
        yield reports
        for fit_indices, val_indices in make_folds(X[training], y[training]):
            classifier, val_rows = make_classifier(name, seed), training[val_indices]
            yield from fit_classifier(classifier, training[fit_indices], reports)
            report["held_out"][val_rows] = classifier.predict(X[val_rows])
            report["folds"].append(get_accuracy(y[val_rows], report["held_out"][val_rows]))
            yield reports


def train(seed: int) -> dict[str, Any]:
    training, test = split_images(np.arange(len(y)), seed)
    return {"training": training, "test": test, "classifiers": make_classifiers(seed)}


def train_quick(model: Any, seed: int) -> Iterator[Any]:
    yield from evaluate_methods(QUICK_METHODS, model["training"], seed)


def contestants(slow_too: bool, boosting: bool) -> list[str]:
    return QUICK_METHODS + (EXTRA_METHODS * boosting + SLOW_METHODS) * slow_too


def train_luck(
    model: Any, seed: int, open_test: bool, repeats: int, slow_too: bool, boosting: bool
) -> Iterator[Any]:
    """Score the methods on `repeats` random splits, without test images unless `open_test`."""
    images = np.arange(len(y)) if open_test else model["training"]
    results: list[dict[str, float]] = []
    yield results
    for repeat in range(repeats):
        fit_rows, val_rows = split_images(images, repeat)
        models = {name: make_classifier(name, seed) for name in contestants(slow_too, boosting)}
        for classifier in models.values():
            yield from fit_classifier(classifier, fit_rows, results)
        predictions = {name: models[name].predict(X[val_rows]) for name in models}
        results.append({name: get_accuracy(y[val_rows], predictions[name]) for name in models})
        yield results


def train_extra(model: Any, seed: int, boosting: bool) -> Iterator[Any]:
    yield from evaluate_methods(EXTRA_METHODS * boosting, model["training"], seed)


def train_slow(model: Any, seed: int) -> Iterator[Any]:
    yield from evaluate_methods(SLOW_METHODS, model["training"], seed)


def use(model: Any, quick: Any, extra: Any, slow: Any, open_test: bool) -> dict[str, Any]:
    training, test = model["training"], model["test"]
    reports, scores = quick | slow | extra, {}
    for name, report in reports.items():
        predicted = report["answers"]
        scores[name] = {
            "train": get_accuracy(y[training], predicted[training]),
            "cv": np.mean(report["folds"]) if len(report["folds"]) == FOLDS else None,
        }
        if open_test:
            scores[name]["test"] = get_accuracy(y[test], predicted[test])
    return {"scores": scores, "reports": reports}
