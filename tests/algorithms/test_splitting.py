import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from pyml.algorithms.splitting import split_rows


@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize("shares", [(0.2, 0), (0.2, 0.2), (0, 0), (1, 0), (0.9, 0.5)])
def test_subsets_partition_the_rows(stratified, shares):
    training, validation, test = split_rows(np.arange(50) % 3, *shares, stratified, seed=0)
    assert sorted([*training, *validation, *test]) == list(range(50))
    assert len(training) and len(test)


@pytest.mark.parametrize("seed", range(10))
def test_stratified_class_counts_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, size = rng.choice(3, 200, p=[0.6, 0.3, 0.1]), int(rng.integers(20, 150))
    test = split_rows(y, size / 200, 0.1, True, seed)[2]
    expected = train_test_split(y, test_size=size, stratify=y, random_state=seed)[1]
    assert len(test) == size
    assert np.abs(np.bincount(y[test]) - np.bincount(expected)).max() <= 1


def test_class_counts_vary_only_without_stratification():
    y = np.repeat([0, 1], [60, 40])

    def collect_positive_counts(stratified):
        return {y[split_rows(y, 0.2, 0, stratified, seed)[2]].sum() for seed in range(20)}

    assert collect_positive_counts(True) == {8}
    assert len(collect_positive_counts(False)) > 3
