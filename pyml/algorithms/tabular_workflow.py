"""Learning from a table: preprocess the columns, fit a model, score it."""

from typing import Any

from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

BOOSTING = {"max_iter": 50, "max_depth": 4}
NETWORK = {"alpha": 0.1, "learning_rate_init": 0.02, "max_iter": 40}


def make_transformers(max_categories: int) -> tuple[Any, Any, Any]:
    """Fill in and scale numbers; give each category a column of 0 and 1."""
    imputer = SimpleImputer(strategy="median", keep_empty_features=True)
    scaler = StandardScaler()  # ✎
    encoder = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=max_categories
    )
    return imputer, scaler, encoder


def make_classifiers() -> dict[str, Any]:
    """Return the models for a target that is a class."""
    return {
        "baseline": DummyClassifier(),
        "linear": LogisticRegression(max_iter=200),
        "knn": KNeighborsClassifier(n_neighbors=5),
        "bayes": GaussianNB(var_smoothing=0.01),
        "tree": DecisionTreeClassifier(max_depth=5),
        "forest": RandomForestClassifier(n_estimators=50),
        "boosting": HistGradientBoostingClassifier(**BOOSTING),
        "svm": SVC(),
        "network": MLPClassifier(hidden_layer_sizes=16, **NETWORK),
    }


def make_regressors() -> dict[str, Any]:
    """Return the models for a target that is a quantity."""
    network = MLPRegressor(hidden_layer_sizes=16, **NETWORK)
    scaler = StandardScaler()  # Two of the models need a scaled target.
    return {
        "baseline": DummyRegressor(),
        "linear": Ridge(),
        "knn": KNeighborsRegressor(n_neighbors=5),
        "bayes": None,  # Classification only.
        "tree": DecisionTreeRegressor(max_depth=5, min_samples_leaf=5),
        "forest": RandomForestRegressor(n_estimators=50, max_features=0.5),
        "boosting": HistGradientBoostingRegressor(**BOOSTING),
        "svm": TransformedTargetRegressor(SVR(), transformer=scaler),
        "network": TransformedTargetRegressor(network, transformer=scaler),
    }


def validate_model(
    model: Any, X: Any, y: Any, cv: Any, metric: str, params: Any
) -> Any:
    """Fit on each fold's training rows, and score on its held-out rows."""
    return cross_val_score(
        model, X, y, cv=cv, scoring=metric, params=params, error_score="raise"
    )


def fit_model(model: Any, X: Any, y: Any, params: Any) -> Any:
    """Return a fitted copy. `params` may hold weights for rare classes."""
    return clone(model).fit(X, y, **params)
