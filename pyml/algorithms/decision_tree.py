"""A decision tree: split the samples into the purest parts, then repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray

Impurity = Callable[[ndarray], Any]
Node = dict[str, Any]


def gini(p: ndarray) -> Any:
    """Return the impurity of a node in which class k has the share p[k]."""
    return 1 - sum(p**2)  # ✎


def entropy(p: ndarray) -> Any:
    """Return the impurity in bits. A class with p[k] = 0 adds nothing."""
    return sum(-p * np.log2(np.where(p > 0, p, 1)))


def score_split(yes: ndarray, no: ndarray, impurity: Impurity) -> Any:
    """Return the size-weighted impurity of two parts, from class counts."""
    n_yes, n_no = sum(yes), sum(no)
    total = n_yes * impurity(yes / n_yes) + n_no * impurity(no / n_no)
    return total / (n_yes + n_no)


def list_splits(x: ndarray, y: ndarray, n_classes: int, min_leaf: int) -> Any:
    """Return feature x's thresholds, and the class counts of both parts."""
    order = x.argsort()
    x, y = x[order], y[order]
    thresholds = (x[:-1] + x[1:]) / 2  # Midway between adjacent values.
    is_class = y == np.arange(n_classes)[:, None]  # A row per class.
    yes = is_class.cumsum(axis=1)[:, :-1]  # A column per threshold.
    no = is_class.sum(axis=1, keepdims=True) - yes
    is_valid = (x[:-1] < x[1:]) & (np.minimum(sum(yes), sum(no)) >= min_leaf)
    return thresholds[is_valid], yes[:, is_valid], no[:, is_valid]


@dataclass
class DecisionTree:
    impurity: Impurity
    max_depth: int
    min_leaf: int = 1

    def fit(self, X: ndarray, y: ndarray) -> None:
        self.n_classes = y.max() + 1
        self.root = self.grow(X, y, depth=0)

    def grow(self, X: ndarray, y: ndarray, depth: int) -> Node:
        """Return a leaf, or a split with a subtree for each part."""
        counts = np.bincount(y, minlength=self.n_classes)
        node: Node = {"counts": counts, "prediction": counts.argmax()}
        is_leaf = depth == self.max_depth or counts.max() == len(y)
        if not is_leaf and (split := self.find_best_split(X, y)):
            _, node["feature"], node["threshold"] = split
            is_yes = X[:, node["feature"]] <= node["threshold"]
            node["yes"] = self.grow(X[is_yes], y[is_yes], depth + 1)
            node["no"] = self.grow(X[~is_yes], y[~is_yes], depth + 1)
        return node

    def find_best_split(self, X: ndarray, y: ndarray) -> Any:
        """Return the (score, feature, threshold) with the lowest score."""
        splits, n_classes = [], self.n_classes
        for feature, x in enumerate(X.T):
            thresholds, yes, no = list_splits(x, y, n_classes, self.min_leaf)
            if len(thresholds):
                scores = score_split(yes, no, self.impurity).round(12)
                best = scores.argmin()
                splits.append((scores[best], feature, thresholds[best]))
        return min(reversed(splits), key=lambda split: split[0], default=None)

    def predict(self, X: ndarray) -> ndarray:
        """Follow the splits from the root to each sample's leaf."""
        predictions = []
        for x in X:
            node = self.root
            while "yes" in node:
                is_yes = x[node["feature"]] <= node["threshold"]
                node = node["yes"] if is_yes else node["no"]
            predictions.append(node["prediction"])
        return np.array(predictions)
