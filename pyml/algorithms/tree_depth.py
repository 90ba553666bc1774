"""How deep should a tree be? Score it on images that it has not seen."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier


def make_tree(depth: int, seed: int) -> Any:
    """Return a tree that asks at most `depth` questions about an image."""
    return DecisionTreeClassifier(
        max_depth=depth,
        min_samples_leaf=1,  # ✎
        random_state=seed,
    )


def make_forest(seed: int) -> Any:
    """Return a forest that keeps its trees when it is given more."""
    return RandomForestClassifier(warm_start=True, random_state=seed)


def split_rows(rows: np.ndarray, y: np.ndarray, seed: int) -> Any:
    """Return the training rows and the test rows."""
    return train_test_split(rows, test_size=0.3, stratify=y, random_state=seed)


def make_folds(rows: np.ndarray, y: np.ndarray) -> list[Any]:
    """Return (fit_rows, val_rows) pairs. Each row is validated once."""
    folds = StratifiedKFold(n_splits=5).split(rows, y)
    return [(rows[fit], rows[val]) for fit, val in folds]


def fit_and_predict(
    model: Any, X_train: np.ndarray, y_train: np.ndarray, X_new: np.ndarray
) -> Any:
    """Learn from the training images only, then predict the new ones."""
    model.fit(X_train, y_train)
    return model.predict(X_new)


def compute_accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> Any:
    """Return the share of correct predictions."""
    return np.mean(y_pred == y_true)
