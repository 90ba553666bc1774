import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from pyml.algorithms.gaussian_bayes import MIN_STD, GaussianBayes


@pytest.mark.parametrize("equal_priors", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_model_matches_scikit_learn(seed, equal_priors):
    rng = np.random.default_rng(seed)
    class_count, feature_count = 2 + seed % 3, 1 + seed % 4
    y = 2 * rng.integers(class_count, size=90)
    X = rng.normal(y[:, None], 1 + y[:, None] / 3, (90, feature_count))
    queries = rng.uniform(-30, 30, (50, feature_count))

    model = GaussianBayes(equal_priors).fit(X, y)
    priors = np.full(class_count, 1 / class_count) if equal_priors else None
    reference = GaussianNB(priors=priors, var_smoothing=0).fit(X, y)
    assert model.priors_ == pytest.approx(reference.class_prior_)
    assert model.means_ == pytest.approx(reference.theta_)
    assert model.spreads_**2 == pytest.approx(reference.var_)
    assert model.predict_proba(queries) == pytest.approx(reference.predict_proba(queries))
    assert (model.predict(queries) == reference.predict(queries)).all()


def test_single_sample_classes_predict_despite_underflow():
    model = GaussianBayes().fit(np.array([[0.0, 0], [1, 1]]), np.array([0, 3]))
    assert (model.spreads_ == MIN_STD).all()
    assert model.predict_proba(np.array([[50.0, 50]])).tolist() == [[0, 1]]


def test_fit_rejects_empty_input():
    with pytest.raises(ValueError, match="at least one"):
        GaussianBayes().fit(np.empty((0, 2)), np.empty(0, dtype=int))
