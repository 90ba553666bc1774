"""Gaussian naive Bayes: multiply a class's prior by its likelihoods."""

import numpy as np

from pyml.arrays import Floats, Ints

MIN_STD = 0.1  # A single point would have a standard deviation of 0.


def compute_log_density(x: Floats, mean: Floats, std: Floats) -> Floats:
    """Return the logarithm of the bell curve's height at x."""
    z = (x - mean) / std
    return -0.5 * z**2 - np.log(std * np.sqrt(2 * np.pi))  # ✎


def normalize_log_scores(logs: Floats) -> Floats:
    """Turn each row of logarithms into probabilities that sum to 1."""
    # Subtract the maximum, or exp might round a whole row to 0.
    scores = np.exp(logs - logs.max(axis=1, keepdims=True))
    return scores / scores.sum(axis=1, keepdims=True)


class GaussianBayes:
    def __init__(self, equal_priors: bool = False) -> None:
        self.equal_priors = equal_priors

    def fit(self, X: Floats, y: Ints) -> "GaussianBayes":
        """Estimate each class's prior, and its bell curve per feature."""
        if len(X) == 0:
            raise ValueError("X must have at least one row")
        self.classes_, counts = np.unique(y, return_counts=True)
        weights = np.ones(len(counts)) if self.equal_priors else counts
        self.priors_ = weights / weights.sum()
        groups = [X[y == label] for label in self.classes_]
        self.means_ = np.array([group.mean(axis=0) for group in groups])
        stds = np.array([group.std(axis=0) for group in groups])
        self.spreads_ = np.maximum(stds, MIN_STD)
        return self

    def log_likelihoods(self, X: Floats) -> Floats:
        """Return a log density for each point, class and feature."""
        return compute_log_density(X[:, None], self.means_, self.spreads_)

    def predict_proba(self, X: Floats) -> Floats:
        """Return each class's probability, by Bayes' theorem."""
        # Adding logarithms multiplies. Naive: as if features were independent.
        log_products = self.log_likelihoods(X).sum(axis=2)
        return normalize_log_scores(np.log(self.priors_) + log_products)

    def predict(self, X: Floats) -> Ints:
        """Return the most probable class of each point."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
