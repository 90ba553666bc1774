"""Estimates how long a fit takes in a browser. No clock is read, so results are reproducible."""

import math

import pandas as pd

from pyml.labs.own_data.experiment import DATE_PARTS, get_max_categories

TRAINING_FRACTION = 0.8**2  # Without the test set and one fold.


def find_slow_models(
    frame: pd.DataFrame, target: str, task: str, features: list[str], budget: float
) -> dict[str, float]:
    """Return the estimated seconds of each model of which one fit takes longer than `budget`."""
    X = frame[[name for name in frame if name in features and name != target]]
    categorical = X.select_dtypes(exclude=["number", "datetime"])
    width = (
        X.select_dtypes("number").shape[1] + len(DATE_PARTS) * X.select_dtypes("datetime").shape[1]
    )
    width += categorical.nunique(dropna=False).clip(upper=get_max_categories(categorical)).sum()
    row_count = max(round(frame[target].count() * TRAINING_FRACTION), 1)
    class_count = frame[target].nunique() if task == "classification" else 0
    seconds = estimate_seconds(row_count, int(width), class_count)
    return {name: duration for name, duration in seconds.items() if duration > budget}


def estimate_seconds(row_count: int, width: int, class_count: int) -> dict[str, float]:
    """Return each model's seconds per fit. `class_count` is 0 for regression."""
    cell_count, output_count = row_count * width, class_count if class_count > 2 else 1
    split_width = width**0.5 if class_count else width / 2  # The forest's `max_features`.
    microseconds = {
        "linear": cell_count * (0.3 + 0.1 * output_count if class_count else 0.05 + 0.001 * width),
        "knn": row_count**2 * (0.006 + 0.00004 * width),
        "bayes": cell_count * 0.1,
        "tree": cell_count * 0.35,
        "forest": 2e5 + row_count * math.log2(row_count) * split_width * 2.5,
        "boosting": output_count * (row_count * 8 + cell_count * 0.25 + width * 1500),
        "svm": row_count**2 * (0.06 + 0.0005 * width),
        "network": row_count * (width + class_count + 60) * 0.9,
    }
    return {name: float(duration) / 1e6 for name, duration in microseconds.items()}
