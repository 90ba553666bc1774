"""Model selection: split, cross-validate, tune, and only then test."""

from typing import Any

from numpy import ndarray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def split_data(X: ndarray, y: ndarray, seed: int) -> list[ndarray]:
    """Step 1: return X_train, X_test, y_train and y_test."""
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)


def make_models(seed: int) -> dict[str, Pipeline]:
    """Step 2: put a scaler in front of each classifier."""
    classifiers = {
        "knn": KNeighborsClassifier(n_neighbors=5),  # ✎
        "tree": DecisionTreeClassifier(max_depth=3, random_state=seed),
        "svm": SVC(kernel="linear", C=1),
        "logistic": LogisticRegression(max_iter=1000),
    }
    return {
        name: make_pipeline(StandardScaler(), classifier)
        for name, classifier in classifiers.items()
    }


def validate_model(model: Pipeline, X_train: ndarray, y_train: ndarray) -> Any:
    """Step 3: return the score, the model and the rows of each fold."""
    return cross_validate(
        model,
        X_train,
        y_train,
        cv=5,
        error_score="raise",
        return_estimator=True,
        return_indices=True,
    )


def tune_svm(X_train: ndarray, y_train: ndarray) -> GridSearchCV:
    """Step 4: cross-validate every combination, and refit the best."""
    C = [0.1, 1, 10, 100]
    gamma = [0.01, 0.1, 1, "scale"]
    grid = [
        {"svc__kernel": ["linear"], "svc__C": C},
        {"svc__kernel": ["rbf"], "svc__C": C, "svc__gamma": gamma},
    ]
    svm = make_pipeline(StandardScaler(), SVC())
    search = GridSearchCV(svm, grid, cv=5, error_score="raise")
    return search.fit(X_train, y_train)


def fit_model(model: Pipeline, X_train: ndarray, y_train: ndarray) -> Pipeline:
    """Step 5: fit the scaler and the classifier on all training rows."""
    return model.fit(X_train, y_train)


def score_model(model: Pipeline, X: ndarray, y: ndarray) -> float:
    """Step 6: return the accuracy. Use the test set only once, at the end."""
    return model.score(X, y)
