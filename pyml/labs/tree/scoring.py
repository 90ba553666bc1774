"""Scores of nodes and splits: the algorithm file's impurities, and the error count."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms.decision_tree import Impurity, entropy, gini, score_split
from pyml.arrays import Floats, Ints
from pyml.lab import Run

CRITERIA = ("gini", "entropy", "errors")


def count_errors(counts: Ints) -> Any:
    """Return the number of samples outside the majority class. Axis 0 is the class."""
    return counts.sum(axis=0) - counts.max(axis=0)


class Scorer(NamedTuple):
    """`name` is one of CRITERIA. Counts lose the classes that the algorithm has not seen."""

    impurities: Mapping[str, Impurity]
    class_count: int

    def score_node(self, name: str, counts: Ints) -> float:
        if name == "errors" or not counts.any():
            return float(count_errors(counts))
        return float(self.impurities[name](counts[: self.class_count] / counts.sum()))

    def score_splits(self, name: str, yes: Ints, no: Ints) -> Floats:
        """`yes` and `no` have a column of class counts per split, and no empty column."""
        if name == "errors":
            return np.asarray(count_errors(yes) + count_errors(no))
        yes, no = yes[: self.class_count], no[: self.class_count]
        return np.asarray(score_split(yes, no, self.impurities[name]))

    def score_split(self, name: str, yes: Ints, no: Ints) -> float:
        """A split with an empty child has the score of its node."""
        if not (yes.any() and no.any()):
            return self.score_node(name, yes + no)
        return float(self.score_splits(name, yes[:, None], no[:, None])[0])


def make_scorer(run: Run, y: Ints) -> Scorer:
    """Use the experiment's impurities, or the algorithm file's if it trains another model."""
    impurities = getattr(run.experiment, "IMPURITIES", {"gini": gini, "entropy": entropy})
    return Scorer(impurities, int(y.max(initial=0)) + 1)
