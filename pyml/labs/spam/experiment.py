"""A spam filter: multinomial naive Bayes on the word counts of spam and of other messages."""

from typing import Any

import numpy as np

from pyml.algorithms.word_bayes import WordBayes
from pyml.arrays import Ints

FOLDS = 5


def train(messages: list[str], labels: Ints, smoothing: float) -> Any:
    """A label is 1 for spam, and 0 for any other message."""
    if len(set(labels)) < 2:
        return None
    return WordBayes(smoothing).fit(messages, labels)


def predict_spam_proba(model: Any, messages: list[str]) -> Any:
    if hasattr(model, "predict_proba"):
        return model.predict_proba(messages)[:, 1]
    return np.asarray(model.predict(messages), dtype=float)


def train_check(messages: list[str], labels: Ints, smoothing: float) -> Any:
    """Return each message's cross-validated spam probability, or None for too few messages."""
    # The fold is a hash of the text: it is stable, and duplicates share a fold.
    folds = np.array([sum(map(ord, message)) % FOLDS for message in messages])
    texts = np.array(messages, dtype=object)
    probabilities = np.zeros(len(messages))
    for fold in set(folds):
        is_held_out = folds == fold
        model = train(list(texts[~is_held_out]), labels[~is_held_out], smoothing)
        if model is None:
            return None
        probabilities[is_held_out] = predict_spam_proba(model, list(texts[is_held_out]))
    return probabilities if messages else None


def use(model: Any, check: Any, labels: Ints, message: str) -> dict[str, Any]:
    return {
        "is_spam": None if model is None else bool(model.predict([message])[0]),
        "spam_probability": None if model is None else predict_spam_proba(model, [message])[0],
        "validation": None if check is None else np.mean((check > 0.5) == labels),
        "words": getattr(model, "words_", None),
        "likelihoods": getattr(model, "likelihoods_", None),  # Rows: not spam, spam.
    }
