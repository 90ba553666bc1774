"""Support vector machines: the maximum-margin boundary, with a linear or a nonlinear kernel."""

import warnings
from itertools import combinations
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from pyml.algorithms.svm import fit_model, lift, make_svm

# max_iter is this divided by the point count, since each iteration visits every point.
ITERATION_BUDGET = 8_000_000


class Lifted:
    """Wraps a classifier, and adds a third feature that is computed from the other two."""

    def __init__(self, classifier: Any, third: str) -> None:
        self.classifier, self.third = classifier, third

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.classifier.fit(lift(X, self.third), y)

    def predict(self, X: np.ndarray) -> Any:
        return self.classifier.predict(lift(X, self.third))


def select_data(mode: str, points: np.ndarray, lift_points: np.ndarray) -> tuple[Any, Any, Any]:
    """Return X, y and a mask of the training rows. The others are held out for validation."""
    rows = lift_points if mode == "lift" else points
    return rows[:, :2], rows[:, 2].astype(int), rows[:, 3] == 0


def train(
    mode: str,
    points: np.ndarray,
    lift_points: np.ndarray,
    kernel: str,
    c: float,
    gamma: float,
    degree: int,
    third: str,
) -> Any:
    X, y, is_training = select_data(mode, points, lift_points)
    if len(set(y[is_training])) < 2:
        return None
    gamma = gamma if kernel == "rbf" else 0.1
    # Try any other classifier here: it needs only `fit` and `predict`.
    model = make_svm("linear" if mode == "lift" else kernel, c, gamma, degree)
    if isinstance(model, SVC) and model.max_iter == -1:
        model.max_iter = ITERATION_BUDGET // max(is_training.sum(), 100)
    if mode == "lift":
        model = Lifted(model, third)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # `use` reports it as "gave_up".
        fit_model(model, X[is_training], y[is_training])
    return model


def train_scores(
    model: Any, mode: str, points: np.ndarray, lift_points: np.ndarray
) -> dict[str, Any]:
    X, y, is_training = select_data(mode, points, lift_points)
    if model is None:
        return {"training": None, "validation": None}
    is_correct = model.predict(X) == y
    subsets = {"training": is_correct[is_training], "validation": is_correct[~is_training]}
    return {name: subset.mean() if len(subset) else None for name, subset in subsets.items()}


def unwrap_model(model: Any, X: np.ndarray) -> tuple[Any, np.ndarray]:
    """Return the classifier inside a `Lifted` or a pipeline, and X transformed for it."""
    if isinstance(model, Lifted):
        model, X = model.classifier, lift(X, model.third)
    for _, step in getattr(model, "steps", [])[:-1]:
        X = step.transform(X)
    return (model[-1] if hasattr(model, "steps") else model), X


def train_width(model: Any, mode: str, points: np.ndarray, lift_points: np.ndarray) -> Any:
    """Return the kernel's gamma as a number, resolving "scale" and "auto"."""
    X, _, is_training = select_data(mode, points, lift_points)
    svm, X = unwrap_model(model, X[is_training])
    if not isinstance(svm, SVC):
        return None
    rules = {"auto": 1 / X.shape[1], "scale": 1 / (X.shape[1] * X.var()) if X.var() else 1}
    return rules.get(svm.gamma, svm.gamma)


def similarities(model: Any, binary: dict[str, Any], X: np.ndarray) -> np.ndarray:
    """Return the kernel matrix: a row per point in X and a column per support vector."""
    svm, X = unwrap_model(model, X)
    gamma, vectors = binary["gamma"], binary["vectors"]
    if svm.kernel == "rbf":
        return np.asarray(np.exp(-gamma * cdist(X, vectors, "sqeuclidean")))
    if svm.kernel == "poly":
        return np.asarray((gamma * X @ vectors.T + svm.coef0) ** svm.degree)
    return np.asarray(X @ vectors.T)


def decision_values(model: Any, binary: dict[str, Any], X: np.ndarray) -> np.ndarray:
    return np.asarray(similarities(model, binary, X) @ binary["weights"] + binary["bias"])


def get_binary_classifier(svm: SVC, gamma: float, first: int, second: int) -> dict[str, Any]:
    """Return the one-vs-one classifier of two class indices. Positive values mean `second`."""
    vector_classes = np.repeat(np.arange(len(svm.classes_)), svm.n_support_)
    weights = svm.dual_coef_[second - 1] * (vector_classes == first)
    weights += svm.dual_coef_[first] * (vector_classes == second)
    pair = list(combinations(range(len(svm.classes_)), 2)).index((first, second))
    sign = 1 if len(svm.classes_) == 2 else -1  # scikit-learn flips the sign for multiclass.
    return {
        "classes": svm.classes_[[first, second]],
        "support": svm.support_[weights != 0],
        "vectors": svm.support_vectors_[weights != 0],
        "weights": sign * weights[weights != 0],
        "gamma": gamma,
        "bias": sign * svm.intercept_[pair],
    }


def use(model: Any, width: Any, scores: dict[str, Any], query: np.ndarray) -> dict[str, Any]:
    result = {"scores": scores, "prediction": None, "value": None, "support_vectors": None}
    result |= {"weights": None, "bias": None}
    if model is None:
        return result
    X = np.array([query])
    result["prediction"] = prediction = model.predict(X)[0]
    svm, _ = unwrap_model(model, X)
    if not isinstance(svm, SVC) or svm.kernel not in ("linear", "poly", "rbf"):
        return result

    # One-vs-one: show the pair in which the predicted class has the smallest margin.
    pairs = combinations(range(len(svm.classes_)), 2)
    binaries = [get_binary_classifier(svm, width, *pair) for pair in pairs]
    values = [decision_values(model, binary, X)[0] for binary in binaries]
    margins = {
        index: values[index] if prediction == binary["classes"][1] else -values[index]
        for index, binary in enumerate(binaries)
        if prediction in binary["classes"]
    }
    closest = min(margins, key=margins.__getitem__)
    binary = binaries[closest]
    return result | {
        "svm": svm,
        "duel": binary,
        "weights": binary["weights"] @ binary["vectors"] if svm.kernel == "linear" else None,
        "bias": binary["bias"],
        "value": values[closest],
        "support_vectors": len(svm.support_),
        "gave_up": bool((svm.n_iter_ == svm.max_iter).any()),
    }
