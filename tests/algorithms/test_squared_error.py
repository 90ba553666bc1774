import numpy as np
import pytest
from sklearn.model_selection import KFold

from pyml.algorithms.squared_error import bias_and_variance, compute_interval_factor, shuffled_folds


@pytest.mark.parametrize("size", [5, 23, 25, 200])
@pytest.mark.parametrize("seed", [0, 42, 2**32 - 1])
def test_folds_match_kfold(size, seed):
    reference = KFold(5, shuffle=True, random_state=seed).split(np.zeros(size))
    for actual, expected in zip(shuffled_folds(size, 5, seed), reference, strict=True):
        assert [part.tolist() for part in actual] == [part.tolist() for part in expected]


@pytest.mark.parametrize(("size", "min_coverage"), [(25, 0.88), (200, 0.93)])
def test_interval_coverage_is_near_95_percent(size, min_coverage):
    samples = np.random.default_rng(0).normal(size=(1500, size)) ** 2
    is_covered = [
        1 / compute_interval_factor(sample) <= sample.mean() <= compute_interval_factor(sample)
        for sample in samples
    ]
    assert min_coverage < np.mean(is_covered) < 0.97


def test_zero_errors_give_factor_1():
    assert compute_interval_factor(np.zeros(5)) == 1


def test_bias_and_variance_sum_to_the_mean_squared_error():
    rng = np.random.default_rng(0)
    predictions, truth = rng.normal(1, 2, (50, 3, 20)), rng.normal(size=20)
    bias, variance = bias_and_variance(predictions, truth)
    np.testing.assert_allclose(variance, predictions.var(axis=0).mean(axis=1))
    np.testing.assert_allclose(bias + variance, ((predictions - truth) ** 2).mean(axis=(0, 2)))
