from fractions import Fraction

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from pyml.algorithms.gaps import END, START, GapGuesser, gaps_in

CLUES = [(1, 1), (2, 0), (0, 2), (1, 0), (0, 1)]


def make_sentences(seed, count):
    rng = np.random.default_rng(seed)
    probabilities = [0.4, 0.25, 0.15, 0.1, 0.07, 0.03]
    return [
        rng.choice(list("abcdef"), rng.integers(1, 9), p=probabilities).tolist()
        for _ in range(count)
    ]


def fit_model(sentences):
    model = GapGuesser(CLUES)
    for sentence in sentences:
        model.partial_fit(gaps_in(sentence), sentence)
    return model


def count_ngrams(sentences):
    """Return the counts of all 1- to 3-grams, computed by scikit-learn."""
    vectorizer = CountVectorizer(ngram_range=(1, 3), token_pattern=r"\S+")
    matrix = vectorizer.fit_transform(" ".join([START, START, *s, END, END]) for s in sentences)
    ngrams = (tuple(name.split()) for name in vectorizer.get_feature_names_out())
    return dict(zip(ngrams, matrix.toarray().sum(axis=0).tolist(), strict=True))


def test_context_excludes_the_masked_word():
    assert gaps_in(["a", "b", "c"]) == [
        (START, START, "b", "c"),
        (START, "a", "c", END),
        ("a", "b", END, END),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_ngram_counts_match_scikit_learn(seed):
    sentences = make_sentences(seed, 60)
    reference = count_ngrams(sentences)
    expected = {
        (" ".join([*ngram[:before], "_", *ngram[before + 1 :]]), ngram[before]): count
        for before, after in [*CLUES, (0, 0)]
        for ngram, count in reference.items()
        if len(ngram) == before + 1 + after and ngram[before] not in (START, END)
    }
    assert fit_model(sentences).counts == expected


@pytest.mark.parametrize("seed", range(3))
def test_prediction_has_the_highest_confidence(seed):
    sentences = make_sentences(seed, 30)
    model, reference = fit_model(sentences), count_ngrams(sentences)
    gaps = [gap for sentence in make_sentences(seed + 10, 20) for gap in gaps_in(sentence)]
    for gap, prediction in zip(gaps, model.predict(gaps), strict=True):
        confidence = dict.fromkeys("abcdef", Fraction(0))
        for before, after in [*CLUES, (0, 0)]:
            left, right = gap[2 - before : 2], gap[2 : 2 + after]
            counts = {word: reference.get((*left, word, *right), 0) for word in confidence}
            for word, count in counts.items():
                confidence[word] = max(confidence[word], Fraction(count, sum(counts.values()) + 1))
        assert confidence[prediction] == max(confidence.values())


def test_unfitted_model_predicts_empty_string():
    assert GapGuesser(CLUES).predict(gaps_in(["a"])) == [""]
