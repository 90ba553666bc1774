"""Many trees: a random forest averages them, and boosting adds them up."""

from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier


def make_forest(max_depth: int, bootstrap: bool, max_features: int) -> Any:
    """Return a forest, whose trees differ by their samples and features."""
    # Each tree draws this many points. None means as many as there are.
    sample_size = None  # ✎
    return RandomForestClassifier(
        n_estimators=50,  # The page shows at most 50 trees.
        max_depth=max_depth,
        bootstrap=bootstrap,  # Draw the points at random, with replacement.
        max_samples=sample_size if bootstrap else None,
        max_features=max_features,  # Each split draws this many features.
        random_state=0,
    )


def make_boosting(max_depth: int, learning_rate: float) -> Any:
    """Return a sum of trees, each fitted to the residuals of those before."""
    return GradientBoostingClassifier(
        n_estimators=50,
        max_depth=max_depth,
        learning_rate=learning_rate,  # The factor for each tree in the sum.
        random_state=0,
    )


def add_trees(model: Any, X: np.ndarray, y: np.ndarray, total: int) -> None:
    """Keep the model's trees, and fit new ones until there are `total`."""
    model.warm_start, model.n_estimators = True, total
    model.fit(X, y)


def count_draws(forest: Any, point_count: int) -> np.ndarray:
    """Return how often each tree drew each point. 0 means out of bag."""
    draws = [
        np.bincount(rows, minlength=point_count)
        for rows in forest.estimators_samples_
    ]
    return np.array(draws)
