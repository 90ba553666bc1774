import numpy as np
import pytest

from pyml.evaluation.luck import count_wins
from pyml.evaluation.scores import classify_fit


def test_tied_models_share_the_win():
    assert count_wins(np.array([[0.9, 0.9, 0.8], [0.7, 0.8, 0.7]])).tolist() == [0.5, 1.5, 0]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((0.492, 0.48, 0.1), "underfitting"),  # Digits, a tree of depth 3
        ((1, 0.852, 0.1), "overfitting"),  # and of depth 20.
        ((0.981, 0.962, 1 / 3), "good"),
        ((0.23, 0.248, 0.45, 0.0625), "underfitting"),  # Errors of polynomials: degree 1
        ((0.007, 1009.9, 0.45, 0.0625), "overfitting"),  # and 15.
        ((0.5, 0.5, 1), "underfitting"),
    ],
)
def test_classify_fit_returns_the_expected_diagnosis(scores, expected):
    assert classify_fit(*scores) == expected


def test_gap_within_the_confidence_interval_is_unclear():
    assert classify_fit(0.925, 17 / 20, 0.6, cases=20) == "unclear"
    assert classify_fit(0.925, 1700 / 2000, 0.6, cases=2000) == "overfitting"
