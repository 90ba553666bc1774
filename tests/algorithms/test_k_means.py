from itertools import pairwise

import numpy as np
import pytest
from sklearn.cluster import KMeans

from pyml.algorithms.k_means import fit, plus_plus_start, sample_random_centres, steps


def make_clusters(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(200, 2)) + 3 * rng.integers(3, size=(200, 1)), rng


@pytest.mark.parametrize("initialize", [sample_random_centres, plus_plus_start])
@pytest.mark.parametrize("seed", range(8))
def test_result_matches_scikit_learn_with_equal_initial_centres(seed, initialize):
    X, rng = make_clusters(seed)
    start = initialize(X, seed + 1, rng)
    model, reference = fit(X, start), KMeans(len(start), init=start, n_init=1, tol=0).fit(X)
    assert model.labels.tolist() == reference.labels_.tolist()
    assert model.centres == pytest.approx(reference.cluster_centers_)
    assert model.inertia(X) == pytest.approx(reference.inertia_)


def test_iterations_match_scikit_learn_and_inertia_never_increases():
    X, rng = make_clusters(0)
    start = sample_random_centres(X, 5, rng)
    states = list(steps(X, start))
    for iteration_count, state in enumerate(states[2::2], 1):
        reference = KMeans(5, init=start, n_init=1, tol=0, max_iter=iteration_count).fit(X)
        assert state.centres == pytest.approx(reference.cluster_centers_)
    assert all(after.inertia(X) <= before.inertia(X) for before, after in pairwise(states))


def test_empty_cluster_keeps_its_centre():
    result = fit(np.array([[0.0, 0], [2, 0]]), np.array([[0.0, 1], [9, 9]]))
    assert result.centres.tolist() == [[1, 0], [9, 9]]


def test_plus_plus_samples_by_squared_distance():
    X, rng = np.array([[0.0, 0], [1, 0], [3, 0]]), np.random.default_rng(0)
    starts = np.array([plus_plus_start(X, 2, rng)[:, 0] for _ in range(3000)])
    assert (starts[:, 0] != starts[:, 1]).all()
    assert np.mean(starts[starts[:, 0] == 0, 1] == 3) == pytest.approx(9 / 10, abs=0.03)


@pytest.mark.parametrize("initialize", [sample_random_centres, plus_plus_start])
def test_k_above_distinct_point_count_gives_zero_inertia(initialize):
    X = np.ones((2, 2))
    assert fit(X, initialize(X, 4, np.random.default_rng(0))).inertia(X) == 0
