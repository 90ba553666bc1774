"""Screening: a model scores each case, and a threshold raises the alarm."""

from numpy import ndarray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def split_data(
    X: ndarray, y: ndarray, size: float, seed: int
) -> list[ndarray]:
    """Hold out the fraction `size` of each class."""
    return train_test_split(
        X, y, test_size=size, stratify=y, random_state=seed
    )


def fit_model(X_train: ndarray, y_train: ndarray) -> Pipeline:
    """Learn to tell malignant (y = 1) from benign (y = 0)."""
    classifier = LogisticRegression(max_iter=1000)  # ✎
    return make_pipeline(StandardScaler(), classifier).fit(X_train, y_train)


def predict_scores(model: Pipeline, X: ndarray) -> ndarray:
    """Return each case's estimated probability of being malignant."""
    return model.predict_proba(X)[:, 1]


def count_outcomes(
    y: ndarray, scores: ndarray, threshold: float
) -> dict[str, int]:
    """Return the four cells of the confusion matrix."""
    is_alarm = scores >= threshold
    is_malignant = y == 1
    return {
        "tp": (is_malignant & is_alarm).sum(),  # Found.
        "fn": (is_malignant & ~is_alarm).sum(),  # Missed.
        "fp": (~is_malignant & is_alarm).sum(),  # False alarms.
        "tn": (~is_malignant & ~is_alarm).sum(),  # Rightly cleared.
    }


def compute_metrics(
    tp: float, fn: float, fp: float, tn: float
) -> dict[str, float | None]:
    """Return the metrics. Without any alarm, precision is undefined."""
    return {
        "sensitivity": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "precision": tp / (tp + fp) if tp + fp > 0 else None,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "accuracy": (tp + tn) / (tp + fn + fp + tn),
    }


def compute_cost(
    fn: float, fp: float, miss_cost: float, alarm_cost: float
) -> float:
    """Return the cost of the errors. The best threshold minimizes it."""
    return fn * miss_cost + fp * alarm_cost
