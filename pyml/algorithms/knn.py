"""Estimators that run the steps in `nearest_neighbours` on batches of queries.

Public methods take and return a row per query, as in scikit-learn. The steps
take a column per query, because NumPy reduces a short last axis slowly.
"""

import math
from functools import cache
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from pyml.algorithms.batching import call_batched
from pyml.algorithms.nearest_neighbours import (
    average_values,
    chebyshev_distance,
    choose_class,
    compute_weight,
    count_votes,
    euclidean_distance,
    find_nearest,
    manhattan_distance,
)
from pyml.arrays import Floats, Ints

Metric = Literal["euclidean", "manhattan", "chebyshev"]

DISTANCE_FUNCTIONS = {
    "euclidean": euclidean_distance,
    "manhattan": manhattan_distance,
    "chebyshev": chebyshev_distance,
}
# Differences per batch; few enough to fit in the CPU cache.
BATCH_ELEMENT_COUNT = 100_000
# Fewer distances than this are sorted faster than they are pruned.
MAX_UNPRUNED_SIZE = 1000
# Vote totals within this relative tolerance differ only by rounding.
TIE_TOLERANCE = 1e-12


def distances_between(
    queries: Floats, examples: Floats, metric: Metric = "euclidean"
) -> Floats:
    """Return distances of shape (query_count, example_count).

    Both inputs have a column per feature.
    """
    pairs = [queries.T[:, :, None], examples.T[:, None, :]]
    shape = len(queries), len(examples)
    distances = call_batched(DISTANCE_FUNCTIONS[metric], pairs, shape)
    return distances.astype(float, copy=False)


def select_neighbours(distances: Floats, k: int) -> Ints:
    """Return `find_nearest` of each row of `distances`.

    Sorting whole rows is slow, so it gets only the columns within the k-th
    distance, unless it has been edited to select others.
    """
    if distances.size > MAX_UNPRUNED_SIZE and _selects_k_smallest(k):
        return _find_nearest_with_pruning(distances, k)
    return _find_nearest_by_row(distances, k)


@cache
def _selects_k_smallest(k: int) -> bool:
    """Return whether `find_nearest` gives the k smallest of some test rows."""
    exponents = np.sin(np.arange(4 * (k + 20))).reshape(4, -1)
    distances = 100**exponents * np.array([[0.01], [1], [1], [100]])
    selected = _take_by_row(distances, _find_nearest_by_row(distances, k))
    return np.array_equal(selected, np.sort(distances)[:, :k])


def _find_nearest_by_row(distances: Floats, k: int) -> Ints:
    shape = (len(distances),)
    indices = call_batched(
        find_nearest, [distances.T], shape, k, result_ndim=1
    )
    if not len(indices) or indices.dtype.kind not in "iu":
        raise ValueError(
            f"find_nearest must return indices, got {indices[:, 0]} for k={k}"
        )
    return indices.T


def _find_nearest_with_pruning(distances: Floats, k: int) -> Ints:
    query_count, example_count = distances.shape
    radius = np.partition(distances, k - 1, axis=1)[:, k - 1, None]
    candidates = np.flatnonzero(distances <= radius)  # Flat indices.
    offsets = np.arange(query_count + 1) * example_count
    starts = candidates.searchsorted(offsets)
    counts = starts[1:] - starts[:-1]
    # A tie or NaN at the radius gives another count. Such rows stay whole.
    (whole_rows,) = np.nonzero(counts != k)
    if len(whole_rows) == query_count:
        return _find_nearest_by_row(distances, k)
    candidates = candidates.take(starts[:-1, None] + np.arange(k), mode="clip")
    order = _find_nearest_by_row(distances.take(candidates), k)
    indices: Ints = _take_by_row(candidates, order) - offsets[:-1, None]
    if len(whole_rows):
        indices[whole_rows] = _find_nearest_by_row(distances[whole_rows], k)
    return indices


def _take_by_row(matrix: NDArray[Any], columns: Ints) -> NDArray[Any]:
    offsets = np.arange(0, matrix.size, matrix.shape[1])
    return matrix.take(columns + offsets[:, None])


class Neighbourhood:
    """The search and the weighting that classifier and regressor share."""

    def __init__(
        self, k: int = 3, metric: Metric = "euclidean", weighted: bool = False
    ) -> None:
        if k < 1:
            raise ValueError(f"k must be at least 1, got {k}")
        if metric not in get_args(Metric):
            raise ValueError(
                f"metric must be one of {get_args(Metric)}, got {metric!r}"
            )
        self.k = k
        self.metric = metric
        self.weighted = weighted

    def _store_examples(self, X: Floats, y: Floats | Ints) -> None:
        if len(X) == 0 or len(X) != len(y):
            raise ValueError(
                "need at least one example, one y each, "
                f"got {len(X)} X, {len(y)} y"
            )
        if not np.size(X):
            raise ValueError(f"X has no features, got shape {np.shape(X)}")
        # Column-major, the order in which distances_between reads them.
        self.examples_ = np.asfortranarray(to_feature_matrix(X))

    def kneighbors(
        self, X: Floats, k: int | None = None
    ) -> tuple[Floats, Ints]:
        """Return distances and indices, (query_count, k), nearest first."""
        queries = to_feature_matrix(X)
        actual, expected = queries.shape[1], self.examples_.shape[1]
        if actual != expected:
            raise ValueError(
                f"X needs as many features as in fit: {expected}, got {actual}"
            )
        k = min(k or self.k, len(self.examples_))
        if not len(queries):
            return np.empty((0, k)), np.empty((0, k), dtype=np.intp)
        distances, indices = [], []
        batch_size = max(1, BATCH_ELEMENT_COUNT // self.examples_.size)
        for start in range(0, len(queries), batch_size):
            batch = queries[start : start + batch_size]
            matrix = distances_between(batch, self.examples_, self.metric)
            indices.append(select_neighbours(matrix, k))
            distances.append(_take_by_row(matrix, indices[-1]))
        return np.concatenate(distances), np.concatenate(indices)

    def neighbours_of(self, query: Floats) -> list[dict[str, float]]:
        """Return the index and distance of each neighbour of one `query`."""
        (distances,), (indices,) = self.kneighbors(query[None])
        pairs = zip(indices.tolist(), distances.tolist(), strict=True)
        return [
            {"index": index, "distance": distance} for index, distance in pairs
        ]

    def compute_weights(self, distances: Floats) -> Floats:
        """Return weights of shape (k, query_count) for (query_count, k)."""
        if not self.weighted:
            return np.ones(distances.shape[::-1])
        columns = np.ascontiguousarray(distances.T)
        with np.errstate(divide="ignore"):
            weights = call_batched(compute_weight, [columns], columns.shape)
        is_infinite = weights == np.inf
        if is_infinite.any():  # Neighbours at distance 0 take all the weight.
            weights = np.where(is_infinite.any(axis=0), is_infinite, weights)
        return weights.astype(float, copy=False)

    def predict_for_every_k(self, X: Floats) -> NDArray[Any]:
        """Return predictions of shape (k, query_count) for 1 to k neighbours.

        One search serves all, unless `find_nearest` has been edited.
        """
        if _selects_k_smallest(1) and _selects_k_smallest(self.k):
            predictions = self._predict_prefixes(*self.kneighbors(X))
            # A k above the number of neighbours changes nothing.
            return predictions.take(range(self.k), axis=0, mode="clip")
        searches = (self.kneighbors(X, k) for k in range(1, self.k + 1))
        return np.array([self._predict_from(*pair) for pair in searches])

    def _predict_from(self, distances: Floats, indices: Ints) -> NDArray[Any]:
        """Return predictions for the result of `kneighbors`."""
        raise NotImplementedError

    def _predict_prefixes(
        self, distances: Floats, indices: Ints
    ) -> NDArray[Any]:
        """Return a row of predictions for each prefix of the neighbours."""
        raise NotImplementedError


class NearestNeighbours(Neighbourhood):
    """Classification: the neighbours vote.

    Among tied classes, the one with the nearest neighbour wins.
    """

    def fit(self, X: Floats, y: Ints) -> Self:
        self._store_examples(X, y)
        self.classes_, self.class_indices_ = np.unique(y, return_inverse=True)
        return self

    def predict(self, X: Floats) -> Ints:
        return self._predict_from(*self.kneighbors(X))

    def predict_proba(self, X: Floats) -> Floats:
        """Return vote shares of shape (query_count, class_count)."""
        return self.vote(*self.kneighbors(X))[0]

    def vote(self, distances: Floats, indices: Ints) -> tuple[Floats, Ints]:
        """Return vote shares and winners for the result of `kneighbors`."""
        labels = self.class_indices_.take(indices.T)
        votes = self.sum_votes(labels, self.compute_weights(distances))
        shares = votes / votes.sum(axis=0)
        return shares.T, self._choose_winners(votes, labels)

    def sum_votes(self, labels: Ints, weights: Floats) -> Floats:
        """Return totals (class_count, ...) for inputs of shape (k, ...).

        `labels` are indices into `classes_`.
        """
        classes, shape = range(len(self.classes_)), labels.shape[1:]
        votes = call_batched(
            count_votes, [labels, weights], shape, classes, result_ndim=1
        )
        if len(votes) != len(classes):
            raise ValueError(
                f"count_votes must return {len(classes)} totals, one for "
                f"each class, got {len(votes)}"
            )
        return votes

    def _predict_from(self, distances: Floats, indices: Ints) -> Ints:
        return self.vote(distances, indices)[1]

    def _predict_prefixes(self, distances: Floats, indices: Ints) -> Ints:
        labels = self.class_indices_.take(indices.T)
        weights = self.compute_weights(distances)
        # If votes are additive, each neighbour needs counting only once.
        votes = self.sum_votes(labels[None], weights[None]).cumsum(axis=1)
        expected = self.sum_votes(labels, weights)
        if not (abs(votes[:, -1] - expected) <= 1e-9 * abs(expected)).all():
            ks = range(1, len(labels) + 1)
            totals = [self.sum_votes(labels[:k], weights[:k]) for k in ks]
            votes = np.stack(totals, axis=1)
        return self._choose_winners(votes, labels)

    def _choose_winners(self, votes: Floats, labels: Ints) -> Ints:
        """Return classes for `votes` (class_count, [k,] query_count)."""
        # To break ties, a class loses a little for the rank of its nearest.
        is_member = np.arange(len(votes))[:, None, None] == labels.T
        factors = 1 - TIE_TOLERANCE * is_member.argmax(axis=2)
        penalized = votes * (factors if votes.ndim == 2 else factors[:, None])
        winners = call_batched(choose_class, [penalized], votes.shape[1:])
        indices = winners.astype(np.intp, copy=False)
        if (largest := indices.max(initial=0)) >= len(votes):
            raise ValueError(
                f"choose_class must return an index below {len(votes)}, "
                f"got {largest}"
            )
        return self.classes_.take(indices)


class NearestNeighboursRegressor(Neighbourhood):
    """Regression: the neighbours' values are averaged."""

    def fit(self, X: Floats, y: Floats) -> Self:
        self._store_examples(X, y)
        self.values_ = np.asarray(y, dtype=float)
        return self

    def predict(self, X: Floats) -> Floats:
        return self._predict_from(*self.kneighbors(X))

    def _predict_from(self, distances: Floats, indices: Ints) -> Floats:
        values = self.values_.take(indices.T)
        return _average_columns(values, self.compute_weights(distances))

    def _predict_prefixes(self, distances: Floats, indices: Ints) -> Floats:
        values = self.values_.take(indices.T)
        weights = self.compute_weights(distances)
        ks = range(1, len(values) + 1)
        return np.array(
            [_average_columns(values[:k], weights[:k]) for k in ks]
        )


def _average_columns(values: Floats, weights: Floats) -> Floats:
    means = call_batched(average_values, [values, weights], values.shape[1:])
    return means.astype(float, copy=False)


def to_feature_matrix(X: Floats) -> Floats:
    """Return `X` as floats of shape (sample_count, feature_count)."""
    array = np.asarray(X, dtype=float)
    if not np.isfinite(array).all():
        invalid = array[~np.isfinite(array)][0]
        raise ValueError(f"features must be finite numbers, got {invalid}")
    return array.reshape(len(array), math.prod(array.shape[1:]))
