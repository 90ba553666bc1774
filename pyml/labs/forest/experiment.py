"""Tree ensembles: a random forest averages its trees, and gradient boosting sums them."""

from collections.abc import Iterator
from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from pyml.algorithms.ensembles import add_trees, count_draws, make_boosting, make_forest

MOST_TREES = 50
TREE_COUNTS = [2, 4, 6, 8, 12, 20, 30, 40, MOST_TREES]  # Small first, for a quick first plot.


def unpack_points(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return X, y and a mask of the training rows. The others are held out for validation."""
    return points[:, :2], points[:, 2].astype(int), points[:, 3] == 0


def train(
    mode: str,
    points: np.ndarray,
    depth: int,
    bootstrap: bool,
    draw_feature: bool,
    boosting_depth: int,
    rate: float,
) -> Iterator[Any]:
    """Yield None, then the model with one tree, with two trees, and so on."""
    if mode == "boosting":
        model = make_boosting(boosting_depth, rate)
    else:
        # Try any other classifier here: it needs only `fit` and `predict`.
        model = make_forest(depth, bootstrap, max_features=1 if draw_feature else 2)

    X, y, is_training = unpack_points(points)
    X, y = X[is_training], y[is_training]
    yield None
    if len(set(y)) < 2:
        return
    if not isinstance(model, RandomForestClassifier | GradientBoostingClassifier):
        model.fit(X, y)  # Other classifiers are fitted in one call.
        yield model
        return
    tree_counts = sorted({min(count, model.n_estimators) for count in TREE_COUNTS})
    for previous_count, tree_count in pairwise([0, *tree_counts]):
        add_trees(model, X, y, tree_count)
        for count in range(previous_count + 1, tree_count + 1):
            yield truncate_ensemble(model, count)


def truncate_ensemble(model: Any, count: int) -> Any:
    truncated = copy(model)
    truncated.estimators_, truncated.n_estimators = model.estimators_[:count], count
    return truncated


def predict_per_tree(forest: Any, X: np.ndarray) -> np.ndarray:
    """Return shape (trees, points, classes). The forest's probabilities are the mean of axis 0."""
    X = X.astype(np.float32)  # The trees' dtype, so that check_input can be False.
    return np.array([tree.predict_proba(X, check_input=False) for tree in forest.estimators_])


def train_record(model: Any, points: np.ndarray) -> dict[str, Any]:
    """Return the scores after each tree, and the bootstrap counts or the residuals."""
    X, y, is_training = unpack_points(points)
    record: dict[str, Any] = {"scores": {}}
    if model is None:
        return record
    if isinstance(model, RandomForestClassifier):
        probabilities = predict_per_tree(model, X)
        # The highest sum is also the highest mean.
        is_correct = model.classes_[probabilities.cumsum(axis=0).argmax(axis=2)] == y
        draws = count_draws(model, is_training.sum())
        # Out of bag: a training point is predicted only by the trees that did not draw it.
        sums = (probabilities[:, is_training] * (draws == 0)[:, :, None]).cumsum(axis=0)
        has_prediction = sums.any(axis=2)
        is_hit = has_prediction & (model.classes_[sums.argmax(axis=2)] == y[is_training])
        totals = np.where(has_prediction.any(axis=1), has_prediction.sum(axis=1), np.nan)
        record["scores"]["out_of_bag"] = is_hit.sum(axis=1) / totals
        record["draws"] = draws
    elif isinstance(model, GradientBoostingClassifier):
        stages = np.array([model.init_.predict_proba(X), *model.staged_predict_proba(X)])
        is_correct = model.classes_[stages[1:].argmax(axis=2)] == y
        # Residuals, the next tree's targets: the label (1 or 0) minus the probability.
        residuals = (y[:, None] == model.classes_) - stages
        record["errors"] = residuals[:, is_training]
    else:
        is_correct = np.array([model.predict(X) == y])
    for name, mask in [("training", is_training), ("validation", ~is_training)]:
        if mask.any():
            record["scores"][name] = is_correct[:, mask].mean(axis=1)
    return record


def use(model: Any, record: dict[str, Any], query: np.ndarray) -> dict[str, Any]:
    scores = dict.fromkeys(["training", "validation", "out_of_bag"])
    scores |= {name: curve[-1] for name, curve in record["scores"].items()}
    result: dict[str, Any] = {"scores": scores, "prediction": None, "probabilities": None}
    if model is None:
        return result
    X = np.array([query])
    if "draws" in record:
        per_tree = predict_per_tree(model, X)[:, 0]
        result |= {"answers": per_tree, "probabilities": per_tree.mean(axis=0)}
        result["prediction"] = model.classes_[per_tree.mean(axis=0).argmax()]
        return result
    result["prediction"] = model.predict(X)[0]
    if "errors" in record:
        result["totals"] = model.decision_function(X).ravel()
        result["probabilities"] = model.predict_proba(X)[0]
    return result
