"""A fair comparison: every classifier gets the same data and folds."""

from typing import Any

from numpy import ndarray
from sklearn.base import BaseEstimator
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def make_classifiers(seed: int) -> dict[str, BaseEstimator]:
    """Return the methods. All have the same interface: fit and predict."""
    return {
        "logistic": LogisticRegression(max_iter=5000),
        "knn": KNeighborsClassifier(n_neighbors=3),
        "tree": DecisionTreeClassifier(random_state=seed),
        "forest": RandomForestClassifier(n_estimators=200, random_state=seed),
        "svm": make_pipeline(StandardScaler(), SVC(kernel="rbf")),
        "network": MLPClassifier((64,), max_iter=1000, random_state=seed),
        "boosting": GradientBoostingClassifier(
            learning_rate=0.2, max_features="sqrt", random_state=seed
        ),
    }


def split_data(X: ndarray, y: ndarray, seed: int) -> list[ndarray]:
    """Return X_train, X_test, y_train and y_test."""
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)


def make_folds(X_train: ndarray, y_train: ndarray) -> list[Any]:
    """Return the training rows and the held-out rows of each fold."""
    return list(StratifiedKFold(n_splits=5).split(X_train, y_train))


def fit_model(model: BaseEstimator, X: ndarray, y: ndarray) -> None:
    """Learn the digits y from the images X, which have 64 pixels a row."""
    model.fit(X, y)  # ✎


def compute_accuracy(y: ndarray, predicted: ndarray) -> float:
    """Return the fraction of the answers of `model.predict` that are right."""
    return (predicted == y).mean()
