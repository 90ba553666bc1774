"""Cross-validates a model on the iris sepals, and feature selection on noise."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import load_iris
from sklearn.feature_selection import f_classif
from sklearn.model_selection import check_cv, learning_curve
from sklearn.tree import DecisionTreeClassifier

from pyml.algorithms.cross_validation import (
    cross_validate,
    make_folds,
    make_model,
    score_in_pipeline,
    score_with_leakage,
)

measurements, y = load_iris(return_X_y=True)  # The table is sorted by species.
X = measurements[:, :2]  # Only the sepals: with the petals, the task is too easy.

# Some flowers have equal sepals but differ in species, so no model reaches 100 %.
BEST_POSSIBLE = DecisionTreeClassifier().fit(X, y).score(X, y)
SHARES = [0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0]
NOISE_TABLES, NOISE_ROWS = 8, 60


def train(k: int, shuffle: bool, stratify: bool, depth: int, seed: int) -> Iterator[dict[str, Any]]:
    """Yield the results so far after each fold."""
    splits = list(make_folds(k, seed, shuffle, stratify).split(X, y))
    rounds: list[dict[str, Any]] = []
    yield {"splits": splits, "rounds": []}
    # A splitter without a seed would shuffle anew, so the loop gets the splits that are displayed.
    results = cross_validate(make_model(depth), X, y, check_cv(splits))
    for (fitted, is_correct), (training, held_out) in zip(results, splits, strict=False):
        baseline = y[held_out] == np.bincount(y[training]).argmax()
        rounds.append({"fitted": fitted, "is_right": is_correct, "baseline": baseline.sum()})
        yield {"splits": splits, "rounds": rounds.copy()}


def train_curve(k: int, depth: int, seed: int) -> Iterator[list[dict[str, Any]]]:
    """Compute the learning curve: cross-validate with a growing fraction of the training set."""
    tree, folds = make_model(depth), make_folds(k, seed, shuffle=True, stratify=True)
    points: list[dict[str, Any]] = []
    yield points
    for fraction in SHARES:
        sizes, training, held_out = learning_curve(
            tree,
            X,
            y,
            train_sizes=[fraction],
            cv=folds,
            shuffle=True,
            random_state=seed,
            error_score="raise",
        )
        points.append({"size": sizes[0], "train": training[0], "cv": held_out[0]})
        yield points


def train_luck(k: int, depth: int, repeats: int) -> Iterator[list[dict[str, float]]]:
    """Cross-validate with `repeats` shuffles. The first fold alone is a single split."""
    results: list[dict[str, float]] = []
    yield results
    for repeat in range(repeats):
        folds = make_folds(k, repeat, shuffle=True, stratify=True)
        rounds = cross_validate(make_model(depth), X, y, folds)
        scores = np.array([is_correct.mean() for _, is_correct in rounds])
        results.append({"single": scores[0], "cv": scores.mean()})
        yield results


def make_noise(columns: int, seed: int) -> tuple[Any, Any]:
    """Return random features and two classes that are independent of them."""
    noise = np.random.default_rng(seed).normal(size=(columns, NOISE_ROWS)).T
    return noise, np.arange(NOISE_ROWS) % 2


def train_leak(columns: int, kept: int) -> Iterator[list[dict[str, Any]]]:
    """Score feature selection on noise, where accuracy without leakage is about 50 %."""
    tables: list[dict[str, Any]] = []
    yield tables
    for table in range(NOISE_TABLES):
        noise, labels = make_noise(columns, table)
        leaky = score_with_leakage(noise, labels, min(kept, columns))
        honest = score_in_pipeline(noise, labels, min(kept, columns))
        best = np.argsort(-f_classif(noise, labels)[0])[:2]
        tables.append({"leaky": leaky, "honest": honest, "best": best})
        yield tables


def use(model: dict[str, Any], curve: list[Any], luck: list[Any], leak: list[Any]) -> Any:
    def average(rows: list[Any], names: list[str]) -> dict[str, Any]:
        return {name: np.mean([row[name] for row in rows]) if rows else None for name in names}

    scores = [fold["is_right"].mean() for fold in model["rounds"]]
    return {
        "scores": scores,
        "mean": np.mean(scores) if scores else None,
        "spread": np.std(scores) if scores else None,
        "curve": [{"size": point["size"], **average([point], ["train", "cv"])} for point in curve],
        "luck": luck,
        "leakage": average(leak, ["leaky", "honest"]),
    }
