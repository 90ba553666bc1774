"""Random arguments that several exercises share."""

from collections import Counter
from collections.abc import Sequence
from random import Random


def make_point(rng: Random, feature_count: int) -> tuple[int, ...]:
    return tuple(rng.randint(-9, 9) for _ in range(feature_count))


def make_labels(rng: Random, count: int, class_count: int) -> list[int]:
    return [rng.randrange(class_count) for _ in range(count)]


def make_impurity_case(rng: Random, size: int) -> tuple[list[int]]:
    return (make_labels(rng, size + rng.randint(1, 5), rng.randint(2, 6)),)


def make_prediction_case(rng: Random, size: int) -> tuple[list[int], list[int]]:
    """Return actual and predicted labels of two classes."""
    count = 2 * size + rng.randint(0, 1)
    return make_labels(rng, count, 2), make_labels(rng, count, 2)


def has_majority(labels: Sequence[int]) -> bool:
    """Return whether one label is more frequent than every other."""
    counts = list(Counter(labels).values())
    return counts.count(max(counts)) == 1
