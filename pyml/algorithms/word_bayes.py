"""Naive Bayes for text: each word multiplies the odds of spam."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from pyml.arrays import Floats, Ints

WORD_PATTERN = r"[^\W_]+(?:'[^\W_]+)*"  # Letters and digits, as in "don't".


@lru_cache(maxsize=4096)
def split_words(message: str) -> list[str]:
    """Return the words of the message in lower case."""
    words = re.findall(WORD_PATTERN, message.replace("’", "'"))
    return [word.lower() for word in words]


def smooth_counts(counts: Ints, smoothing: float) -> Floats:
    """Raise the word counts, since one 0 would make the whole product 0."""
    return counts + smoothing  # ✎


class WordBayes:
    def __init__(self, smoothing: float = 1) -> None:
        self.smoothing = smoothing

    def fit(self, messages: list[str], y: Ints) -> "WordBayes":
        """Count the words in each class: y is 1 for spam, and else 0."""
        if set(y) != {0, 1}:
            raise ValueError(f"y needs both classes, got {np.unique(y)}")
        other_count, spam_count = np.bincount(y)
        self.log_prior_odds_ = float(np.log(spam_count / other_count))
        words: list[list[str]] = [[], []]
        for message, label in zip(messages, y, strict=True):
            words[label] += split_words(message)
        self.words_ = sorted(set(words[0] + words[1]))
        bags = [Counter(words[0]), Counter(words[1])]
        rows = [[bag.get(word, 0) for word in self.words_] for bag in bags]
        self.counts_ = np.array(rows, dtype=int)

        # A word's likelihood is its share of all the words of the class.
        smoothed = smooth_counts(self.counts_, self.smoothing)
        totals = smoothed.sum(axis=1, keepdims=True)
        self.likelihoods_ = smoothed / np.where(totals == 0, 1, totals)
        with np.errstate(divide="ignore"):  # log(0) is minus infinity.
            logs = np.log(self.likelihoods_)
        log_ratios = (logs[1] - logs[0]).tolist()
        self.log_ratios_ = dict(zip(self.words_, log_ratios, strict=True))
        return self

    def compute_log_odds(self, message: str) -> float:
        """Multiply the prior odds by each word's ratio: logarithms add."""
        log_odds = self.log_prior_odds_
        for word in split_words(message):
            log_odds += self.log_ratios_.get(word, 0)
        return log_odds

    def predict_proba(self, messages: list[str]) -> Floats:
        """Return a row for each message: P(not spam), P(spam)."""
        log_odds = np.array([self.compute_log_odds(m) for m in messages])
        spam = (1 + np.tanh(log_odds / 2)) / 2  # Equals odds / (odds + 1).
        return np.column_stack([1 - spam, spam])

    def predict(self, messages: list[str]) -> Ints:
        """Return 1 for each message that is more likely spam than not."""
        return (self.predict_proba(messages)[:, 1] > 0.5).astype(int)
