import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from pyml.algorithms.decision_tree import DecisionTree, entropy, gini, list_splits, score_split


def test_impurities_match_expected_values():
    shares = np.array([[0.5, 0.5, 0], [1, 0, 0], [0.25, 0.25, 0.5]])
    assert gini(shares.T).tolist() == [gini(p) for p in shares] == [0.5, 0, 0.625]
    assert entropy(shares.T).tolist() == [entropy(p) for p in shares] == [1, 0, 1.5]


@pytest.mark.parametrize(("criterion", "impurity"), [("gini", gini), ("entropy", entropy)])
@pytest.mark.parametrize(("seed", "min_leaf"), [(0, 1), (1, 1), (2, 4), (3, 9)])
def test_impurities_and_best_split_match_scikit_learn(criterion, impurity, seed, min_leaf):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(80, 3)).round(1), rng.integers(4, size=80)  # Many values repeat.
    reference = DecisionTreeClassifier(
        criterion=criterion, min_samples_leaf=min_leaf, random_state=0
    ).fit(X, y)
    model, fitted = DecisionTree(impurity, 1, min_leaf), reference.tree_
    for node, rows in enumerate(reference.decision_path(X).toarray().T == 1):
        model.fit(X[rows], y[rows])
        root = model.root
        assert impurity(root["counts"] / rows.sum()) == pytest.approx(fitted.impurity[node])
        assert ("yes" in root) == (fitted.children_left[node] != -1)
        if "yes" in root:
            children = [fitted.children_left[node], fitted.children_right[node]]
            weights = fitted.n_node_samples[children]
            score = score_split(root["yes"]["counts"], root["no"]["counts"], impurity)
            assert score == pytest.approx(np.average(fitted.impurity[children], weights=weights))


def test_tie_takes_the_last_feature_and_the_lowest_threshold():
    model = DecisionTree(gini, max_depth=1)
    model.fit(np.array([[0.0, 0], [1, -1], [2, -2]]), np.array([0, 1, 0]))
    assert (model.root["feature"], model.root["threshold"]) == (1, -1.5)


@pytest.mark.parametrize("size", [0, 1, 4])
def test_equal_values_give_no_candidates(size):
    thresholds, _, _ = list_splits(np.ones(size), np.arange(size) % 2, 2, 1)
    assert not len(thresholds)
