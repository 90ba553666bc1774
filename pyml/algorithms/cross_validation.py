"""Cross-validation: each fold in turn checks a model fitted on the rest."""

from collections.abc import Iterator
from typing import Any

from numpy import ndarray
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier


def make_model(depth: int) -> BaseEstimator:
    """Return the model to evaluate: any scikit-learn classifier will do."""
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def make_folds(k: int, seed: int, shuffle: bool, stratify: bool) -> Any:
    """Return a splitter that cuts the rows into k folds."""
    splitter = StratifiedKFold if stratify else KFold
    return splitter(k, shuffle=shuffle, random_state=seed if shuffle else None)


def cross_validate(
    model: BaseEstimator, X: ndarray, y: ndarray, folds: Any
) -> Iterator[tuple[BaseEstimator, ndarray]]:
    """Yield each round's model, and which held-out rows it gets right."""
    for training, held_out in folds.split(X, y):
        fitted = clone(model)  # A new copy, which has learned nothing yet.
        fitted.fit(X[training], y[training])  # ✎
        predicted = fitted.predict(X[held_out])
        yield fitted, predicted == y[held_out]


# Leakage. cross_val_score runs a loop like the one above.


def score_with_leakage(X: ndarray, y: ndarray, column_count: int) -> float:
    """Wrong: the selection sees every label, even those held out later."""
    X_selected = SelectKBest(k=column_count).fit_transform(X, y)
    return cross_val_score(GaussianNB(), X_selected, y, cv=5).mean()


def score_in_pipeline(X: ndarray, y: ndarray, column_count: int) -> float:
    """Right: a pipeline selects in each round, from the training rows."""
    pipeline = make_pipeline(SelectKBest(k=column_count), GaussianNB())
    return cross_val_score(pipeline, X, y, cv=5).mean()
