"""Regression on noisy samples of a function, with models from low to very high capacity."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pyml.algorithms.knn import NearestNeighboursRegressor
from pyml.algorithms.polynomials import Polynomials
from pyml.algorithms.squared_error import bias_and_variance, shuffled_folds
from pyml.arrays import Floats
from pyml.datasets.noisy_wave import draw_sample, measure, training_and_test, true_function

HIGHEST = 15  # The maximum degree, and the maximum k.
FOLDS = 5
REDRAWS = 300
GRID = np.linspace(0.005, 0.995, 100)

# Maps x values to one row of predictions for each degree, or for each k.
Predict = Callable[[Floats], Floats]


def fit_family(family: str, points: Floats, penalty: float) -> Predict:
    x, y = points[:, 0], points[:, 1]
    if family == "polynomial":
        return Polynomials(HIGHEST, penalty).fit(x, y).predict_for_every_degree
    if family == "knn":
        return NearestNeighboursRegressor(HIGHEST).fit(x, y).predict_for_every_k
    return lambda new_x: np.full((1, len(new_x)), y.mean())  # The baseline.


def squared_errors(predict: Predict, points: Floats) -> Floats:
    return (points[:, 1] - predict(points[:, 0])) ** 2


def train(sample: Floats, penalty: float, seed: int) -> dict[str, Any]:
    """Fit and cross-validate every model, without using the test points."""
    if len(sample) < FOLDS:
        return {}
    folds = shuffled_folds(len(sample), FOLDS, seed)
    results = {}
    for family in ("polynomial", "knn", "mean"):
        predict = fit_family(family, sample, penalty)
        held_out = [
            squared_errors(fit_family(family, sample[training], penalty), sample[fold])
            for training, fold in folds
        ]
        results[family] = {
            "predict": predict,
            "train": squared_errors(predict, sample),
            "cv": np.hstack(held_out),
            "folds": np.array([squares.mean(axis=1) for squares in held_out]),
        }
    return results


def train_redraws(
    mode: str, family: str, size: int, noise: float, penalty: float, seed: int
) -> Iterator[dict[str, Any] | None]:
    """Estimate bias² and variance by refitting on new samples, as only a simulation can."""
    if mode != "variance":
        yield None
        return
    rng = np.random.default_rng([seed, 1])  # Independent of the test set's random numbers.
    fits, errors = [], []
    for fit_count in range(1, REDRAWS + 1):
        fits.append(fit_family(family, draw_sample(size, noise, rng), penalty)(GRID))
        errors.append(((measure(GRID, noise, rng) - fits[-1]) ** 2).mean(axis=1))
        if fit_count == 5 or fit_count % 25 == 0:
            predictions = np.array(fits)
            bias, variance = bias_and_variance(predictions, true_function(GRID))
            components = {"bias": bias, "variance": variance, "noise": np.full(HIGHEST, noise**2)}
            yield {"fits": predictions, "parts": components, "measured": np.mean(errors, axis=0)}


def train_test_points(size: int, noise: float, seed: int, open_test: bool) -> Floats | None:
    """Generate the test points only if `open_test` is set."""
    return training_and_test(size, noise, seed)[1] if open_test else None


def train_luck(
    mode: str, sample: Floats, test_points: Floats | None, penalty: float, repeats: int
) -> Iterator[list[dict[str, Floats]]]:
    """Evaluate on `repeats` random splits. Sealed test points are excluded."""
    pool, size = sample, len(sample) - len(sample) // FOLDS
    if test_points is not None:
        pool, size = np.vstack([sample[:, :2], test_points]), len(sample)
    splits: list[dict[str, Floats]] = []
    yield splits
    for repeat in range(repeats if mode == "luck" and len(sample) >= FOLDS else 0):
        training, held_out = np.split(np.random.default_rng(repeat).permutation(pool), [size])
        fitted = {family: fit_family(family, training, penalty) for family in ("polynomial", "knn")}
        splits.append({name: squared_errors(fitted[name], held_out).mean(1) for name in fitted})
        yield splits


def use(model: dict[str, Any], test_points: Floats | None) -> dict[str, Any]:
    def list_scores(family: str) -> list[dict[str, float]]:
        if not model:
            return []
        result = model[family]
        mse = {"train_mse": result["train"].mean(axis=1), "cv_mse": result["folds"].mean(axis=0)}
        if test_points is not None:
            mse["test_mse"] = squared_errors(result["predict"], test_points).mean(axis=1)
        return [dict(zip(mse, row, strict=True)) for row in zip(*mse.values(), strict=True)]

    return {
        "degrees": [{"degree": d, **row} for d, row in enumerate(list_scores("polynomial"), 1)],
        "neighbours": [{"k": k, **row} for k, row in enumerate(list_scores("knn"), 1)],
        "baseline": list_scores("mean")[0] if model else None,
    }
