"""k nearest neighbours, against scikit-learn and on its edge cases."""

from typing import get_args

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from pyml.algorithms import nearest_neighbours as steps
from pyml.algorithms.knn import Metric, NearestNeighbours, NearestNeighboursRegressor

METRICS = get_args(Metric)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("feature_count", "k"), [(1, 1), (2, 4), (5, 60), (300, 3)])
def test_agrees_with_scikit_learn(
    metric: Metric, weighted: bool, feature_count: int, k: int
) -> None:
    rng = np.random.default_rng(feature_count)
    X, queries = rng.normal(size=(60, feature_count)), rng.normal(size=(43, feature_count))
    labels, values = rng.choice([-2, 3, 7], 60), rng.normal(size=60)
    options = {"metric": metric, "weights": "distance" if weighted else "uniform"}
    model = NearestNeighbours(k, metric, weighted).fit(X, labels)
    reference = KNeighborsClassifier(k, **options).fit(X, labels)

    np.testing.assert_array_equal(model.classes_, reference.classes_)
    np.testing.assert_allclose(model.kneighbors(queries), reference.kneighbors(queries))
    shares = reference.predict_proba(queries)
    np.testing.assert_allclose(model.predict_proba(queries), shares)
    is_unique = np.isclose(shares, shares.max(axis=1, keepdims=True)).sum(axis=1) == 1
    np.testing.assert_array_equal(
        model.predict(queries)[is_unique], reference.predict(queries)[is_unique]
    )
    np.testing.assert_allclose(
        NearestNeighboursRegressor(k, metric, weighted).fit(X, values).predict(queries),
        KNeighborsRegressor(k, **options).fit(X, values).predict(queries),
    )


@pytest.mark.parametrize("k", [1, 3, 17, 40])
def test_distance_ties_are_ordered_by_index(k: int) -> None:
    rng = np.random.default_rng(k)
    X, queries = rng.integers(0, 4, (2, 40, 2)).astype(float)
    _, indices = NearestNeighbours(k, "manhattan").fit(X, np.zeros(40, int)).kneighbors(queries)
    distances = np.abs(queries[:, None] - X).sum(axis=2)
    np.testing.assert_array_equal(indices, distances.argsort(axis=1, kind="stable")[:, :k])


def test_the_tied_class_with_the_nearest_neighbour_wins() -> None:
    model = NearestNeighbours(5).fit(np.arange(5.0)[:, None], np.array([0, 2, 1, 2, 1]))
    assert model.predict(np.array([[0.0], [4.0]])).tolist() == [2, 1]


def test_k_above_the_number_of_examples_uses_all() -> None:
    model = NearestNeighbours(99).fit(np.eye(4), np.array([5, 5, 5, 8]))
    assert model.predict_proba(np.zeros((1, 4))).tolist() == [[0.75, 0.25]]


def test_an_exact_match_decides_a_weighted_vote() -> None:
    X = np.array([[0.0], [0.001], [0.002]])
    model = NearestNeighbours(3, weighted=True).fit(X, np.array([1, 0, 0]))
    np.testing.assert_allclose(model.predict_proba(X[:1]), [[0, 1]], atol=1e-12)


def test_multidimensional_features_and_empty_queries_are_accepted() -> None:
    grids = np.random.default_rng(0).random((5, 3, 3, 2))
    model = NearestNeighbours(1).fit(grids, np.arange(5))
    assert model.predict(grids).tolist() == [0, 1, 2, 3, 4]
    assert model.predict(grids[:0]).shape == (0,)


def test_invalid_input_raises() -> None:
    model = NearestNeighbours().fit(np.eye(2), np.arange(2))
    with pytest.raises(ValueError, match="at least 1"):
        NearestNeighbours(0)
    with pytest.raises(ValueError, match="metric"):
        NearestNeighbours(1, "cosine")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="at least one example"):
        model.fit(np.empty((0, 2)), np.arange(0))
    with pytest.raises(ValueError, match="as many features"):
        model.predict(np.zeros((1, 1)))
    with pytest.raises(ValueError, match="finite"):
        model.predict(np.array([[0, np.nan]]))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("estimator", [NearestNeighbours, NearestNeighboursRegressor])
def test_predictions_for_every_k_match_separate_models(estimator, weighted) -> None:
    rng = np.random.default_rng(0)
    X, queries = rng.integers(0, 5, (20, 2)).astype(float), rng.integers(0, 5, (60, 2))
    y = rng.integers(3, size=20)
    expected = [estimator(k, weighted=weighted).fit(X, y).predict(queries) for k in range(1, 24)]
    actual = estimator(23, weighted=weighted).fit(X, y).predict_for_every_k(queries)
    np.testing.assert_allclose(actual, expected)


def test_the_steps_work_on_a_single_query() -> None:
    X, y, query = np.array([[3, 4], [0, 1], [9, 9], [0, 2]]), np.array([1, 0, 0, 1]), np.zeros(2)
    distances = np.array([steps.euclidean_distance(query, point) for point in X])
    nearest = steps.find_nearest(distances, 3)
    assert distances[nearest].tolist() == [1, 2, 5]
    assert steps.choose_class(steps.count_votes(y[nearest], np.ones(3), range(2))) == 1
    weights = steps.compute_weight(distances[nearest])
    assert steps.count_votes(y[nearest], weights, range(2)) == pytest.approx([1, 0.7])
