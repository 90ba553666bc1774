import numpy as np
import pytest
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from pyml.algorithms.coding import Standardiser, numbered, one_hot


@pytest.mark.parametrize("seed", range(5))
def test_encoders_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    categories = rng.permutation(["cave", "forest", "Höhle", "sea", "s"])[: seed + 1].tolist()
    entries = rng.choice(categories, 2 + 4 * seed).tolist()
    column = np.array(entries, dtype=object)[:, None]
    expected = OneHotEncoder(categories=[categories], sparse_output=False).fit_transform(column)
    np.testing.assert_array_equal(one_hot(entries, categories), expected)
    expected = OrdinalEncoder(categories=[categories]).fit_transform(column) + 1
    np.testing.assert_array_equal(numbered(entries, categories), expected)


@pytest.mark.parametrize("encode", [one_hot, numbered])
def test_unknown_category_raises(encode):
    with pytest.raises(ValueError):
        encode(["cave", "swamp"], ["cave", "forest"])


@pytest.mark.parametrize("seed", range(5))
def test_standardiser_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, X_test = rng.normal(3, 1, (2, 12, 4)) * [0.001, 1, 1000, 1]
    X[:, 3] = 0.1  # Its standard deviation is a rounding error, not zero.
    expected = StandardScaler().fit(X).transform(X_test)
    np.testing.assert_allclose(Standardiser().fit(X).transform(X_test), expected, atol=1e-9)
