"""Benign or malignant? A model gives each tumour a score, and a threshold makes it a decision."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import auc, precision_recall_curve, roc_curve

from pyml.algorithms.screening import (
    compute_cost,
    compute_metrics,
    count_outcomes,
    fit_model,
    predict_scores,
    split_data,
)

X, is_benign = load_breast_cancer(return_X_y=True)
y = 1 - is_benign  # Malignant is the positive class, 1.

COLUMNS = {"weak": [1, 4], "size": [0], "all": list(range(30))}  # Weak: texture and smoothness.
THRESHOLDS = np.arange(101) / 100


def split_indices(indices: Any, test_size: float, seed: int) -> Any:
    return split_data(indices, y[indices], test_size, seed)[:2]


def fit_pipeline(indices: Any, features: str) -> Any:
    return fit_model(X[indices][:, COLUMNS[features]], y[indices])


def score_rows(pipeline: Any, indices: Any, features: str) -> tuple[Any, Any]:
    """Return the labels and the scores. A classifier without probabilities scores 0 or 1."""
    rows = X[indices][:, COLUMNS[features]]
    if hasattr(pipeline, "predict_proba"):
        return y[indices], predict_scores(pipeline, rows)
    return y[indices], pipeline.predict(rows).astype(float)


def confusion(scored: Any, threshold: float) -> dict[str, Any]:
    labels, scores = scored
    return count_outcomes(labels, scores, threshold)


def with_measures(tp: float, fn: float, fp: float, tn: float) -> dict[str, Any]:
    return {"tp": tp, "fn": fn, "fp": fp, "tn": tn, **compute_metrics(tp, fn, fp, tn)}


def train(features: str, seed: int) -> dict[str, Any]:
    rest, test = split_indices(np.arange(len(y)), 0.2, seed)
    training, validation = split_indices(rest, 0.4, seed)
    pipeline = fit_pipeline(training, features)
    parts = {"train": training, "validation": validation, "test": test}
    scored = {name: score_rows(pipeline, indices, features) for name, indices in parts.items()}
    fpr, tpr, _ = roc_curve(*scored["validation"])
    precision, recall, _ = precision_recall_curve(*scored["validation"])
    outcomes = [confusion(scored["validation"], threshold) for threshold in THRESHOLDS]
    for counts in outcomes:
        if not (counts["tp"] + counts["fn"] > 0 and counts["fp"] + counts["tn"] > 0):
            raise ValueError("count_outcomes must give tp + fn > 0 and fp + tn > 0")
    return {
        "scored": scored,
        "roc": (fpr, tpr),
        "auc": auc(fpr, tpr),
        "pr": (recall, precision),
        "outcomes": {name: np.array([row[name] for row in outcomes]) for name in outcomes[0]},
    }


def train_luck(seed: int, open_test: bool, repeats: int) -> Iterator[list[dict[str, float]]]:
    """Yield accuracies at threshold 0.5 on repeated splits, without the sealed test set."""
    all_indices = np.arange(len(y))
    indices = all_indices if open_test else split_indices(all_indices, 0.2, seed)[0]
    accuracies: list[dict[str, float]] = []
    yield accuracies
    for repeat in range(repeats):
        training, held_out = split_indices(indices, 0.4, repeat)
        row = {}
        for name in COLUMNS:
            scored = score_rows(fit_pipeline(training, name), held_out, name)
            row[name] = with_measures(**confusion(scored, 0.5))["accuracy"]
        accuracies.append(row)
        yield accuracies


def scale_to_thousand(prevalence: float, tp: Any, fn: Any, fp: Any, tn: Any) -> dict[str, Any]:
    """Return expected counts per 1,000 at `prevalence`, for equal sensitivity and specificity."""
    pos_scale = 1000 * prevalence / (tp + fn)
    neg_scale = 1000 * (1 - prevalence) / (fp + tn)
    return {"tp": tp * pos_scale, "fn": fn * pos_scale, "fp": fp * neg_scale, "tn": tn * neg_scale}


def use(
    model: Any,
    threshold: float,
    prevalence: float,
    miss_cost: float,
    alarm_cost: float,
    open_test: bool,
) -> dict[str, Any]:
    scored = model["scored"]
    parts = ["train", "validation", "test"] if open_test else ["train", "validation"]
    counts = scale_to_thousand(prevalence, **confusion(scored["validation"], threshold))
    cost = compute_cost(counts["fn"], counts["fp"], miss_cost, alarm_cost)
    curves = scale_to_thousand(prevalence, **model["outcomes"])  # One entry per threshold.
    errors = zip(curves["fn"].tolist(), curves["fp"].tolist(), strict=True)
    costs = np.array([compute_cost(fn, fp, miss_cost, alarm_cost) for fn, fp in errors], float)
    cheapest = np.where(np.isnan(costs), np.inf, costs).argmin()
    return {
        "threshold": threshold,
        "auc": model["auc"],
        "scores": {name: with_measures(**confusion(scored[name], threshold)) for name in parts},
        "per_thousand": with_measures(**counts) | {"cost": cost},
        "costs": costs,
        "no_alarm_cost": compute_cost(1000 * prevalence, 0, miss_cost, alarm_cost),
        "cheapest": {"threshold": THRESHOLDS[cheapest], "cost": costs[cheapest]},
    }
