"""Compares decision trees of depth 1 to 20 and a random forest on handwritten digits."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import load_digits

from pyml.algorithms.tree_depth import (
    compute_accuracy,
    fit_and_predict,
    make_folds,
    make_forest,
    make_tree,
    split_rows,
)

X, y = load_digits(return_X_y=True)  # 1,797 images of 8 x 8 pixels, each from 0 to 16
ALL_IMAGES = np.arange(len(y))

DEPTHS = range(1, 21)
LUCK_DEPTHS = [8, 10, 12, 20]
FOREST_SIZES = [1, 2, 3, 5, 10, 20, 35, 50, 75, 100, 125, 150, 175, 200]


def split_images(images: Any, seed: int) -> Any:
    return split_rows(images, y[images], seed)


def evaluate_models(
    classifiers: list[Any], splits: dict[str, Any], reports: Any, key: int
) -> Iterator[Any]:
    """Fit one classifier per fold and the last on all training images. Set `reports[key]`."""
    *fold_models, final_model = classifiers
    held_out, scores = np.full(len(y), -1), []
    for classifier, (fit_rows, val_rows) in zip(fold_models, splits["folds"], strict=True):
        held_out[val_rows] = fit_and_predict(classifier, X[fit_rows], y[fit_rows], X[val_rows])
        scores.append(compute_accuracy(y[val_rows], held_out[val_rows]))
        yield reports
    predictions = fit_and_predict(final_model, X[splits["training"]], y[splits["training"]], X)
    reports[key] = {
        "classifiers": classifiers,
        "fold_scores": scores,
        "held_out": held_out,  # The out-of-fold prediction for each training image.
        "answers": predictions,  # `use` scores the test images only if `open_test`.
    }
    yield reports


def train(seed: int) -> dict[str, Any]:
    """Hold out the test images, and split the training images into folds."""
    training, test = split_images(ALL_IMAGES, seed)
    return {"training": training, "test": test, "folds": make_folds(training, y[training])}


def train_trees(model: dict[str, Any], seed: int) -> Iterator[dict[int, Any]]:
    reports: dict[int, Any] = {}
    yield reports
    for depth in DEPTHS:
        trees = [make_tree(depth, seed) for _ in range(len(model["folds"]) + 1)]
        yield from evaluate_models(trees, model, reports, depth)


def train_luck(model: dict[str, Any], seed: int, open_test: bool, repeats: int) -> Iterator[Any]:
    """Score the trees on `repeats` random splits, without test images unless `open_test`."""
    results: list[dict[str, float]] = []
    yield results
    for repeat in range(repeats):
        fit_rows, val_rows = split_images(ALL_IMAGES if open_test else model["training"], repeat)
        scores = {}
        for depth in LUCK_DEPTHS:
            tree = make_tree(depth, seed)
            predictions = fit_and_predict(tree, X[fit_rows], y[fit_rows], X[val_rows])
            scores[str(depth)] = compute_accuracy(y[val_rows], predictions)
            yield results
        results.append(scores)
    yield results


def train_forests(model: dict[str, Any], seed: int) -> Iterator[dict[int, Any]]:
    """With `warm_start`, a forest keeps its trees and fits only the additional ones."""
    reports: dict[int, Any] = {}
    yield reports
    forests = [make_forest(seed) for _ in range(len(model["folds"]) + 1)]
    for size in FOREST_SIZES:
        resized = [forest.set_params(n_estimators=size) for forest in forests]
        yield from evaluate_models(resized, model, reports, size)


def use(model: dict[str, Any], trees: Any, forests: Any, open_test: bool) -> dict[str, Any]:
    def compute_scores(report: dict[str, Any]) -> dict[str, float]:
        def score_subset(name: str) -> Any:
            return compute_accuracy(y[model[name]], report["answers"][model[name]])

        result = {"train": score_subset("training"), "cv": np.mean(report["fold_scores"])}
        return result | ({"test": score_subset("test")} if open_test else {})

    return {
        "depths": [{"depth": depth, **compute_scores(report)} for depth, report in trees.items()],
        "forest": [{"trees": size, **compute_scores(report)} for size, report in forests.items()],
    }
