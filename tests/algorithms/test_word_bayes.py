import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from pyml.algorithms.word_bayes import WordBayes


def make_messages(rng, count, word_count):
    return [
        " ".join(f"W{word}" for word in rng.integers(word_count, size=rng.integers(12)))
        for _ in range(count)
    ]


@pytest.mark.parametrize("smoothing", [0.1, 1, 3])
@pytest.mark.parametrize("seed", range(4))
def test_model_matches_scikit_learn(seed, smoothing):
    rng = np.random.default_rng(seed)
    messages, labels = make_messages(rng, 40, word_count=50), (rng.random(40) < 0.3).astype(int)
    queries = make_messages(rng, 30, word_count=70)  # With repeats, unknown words and no words.

    model = WordBayes(smoothing).fit(messages, labels)
    vectorizer = CountVectorizer().fit(messages)
    reference = MultinomialNB(alpha=smoothing).fit(vectorizer.transform(messages), labels)
    assert model.words_ == list(vectorizer.get_feature_names_out())
    assert (model.counts_ == reference.feature_count_).all()
    assert model.likelihoods_ == pytest.approx(np.exp(reference.feature_log_prob_))
    counts = vectorizer.transform(queries)
    assert model.predict_proba(queries) == pytest.approx(reference.predict_proba(counts))
    assert (model.predict(queries) == reference.predict(counts)).all()


@pytest.mark.filterwarnings("error")
def test_zero_count_excludes_a_class_without_smoothing():
    model = WordBayes(0).fit(["win win win cash", "win lunch"], np.array([1, 0]))
    queries = ["win", "win win win lunch", "cash", "cash lunch"]
    assert model.predict_proba(queries)[:, 1] == pytest.approx([0.6, 0, 1, np.nan], nan_ok=True)
    assert model.predict(queries).tolist() == [1, 0, 1, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("smoothing", [0, 1])
def test_empty_vocabulary_predicts_the_prior(smoothing):
    model = WordBayes(smoothing).fit(["", "?", "!"], np.array([1, 1, 0]))
    assert model.predict_proba(["hello"])[0] == pytest.approx([1 / 3, 2 / 3])


def test_fit_requires_both_classes():
    with pytest.raises(ValueError, match="both classes"):
        WordBayes().fit(["hello"], np.array([1]))
