import pytest
from scipy.stats import binomtest

from pyml.evaluation.lanes import exam_marks, spread_marks
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.seal import MAX_CARD_COUNT, face_down
from pyml.scene import Axis

AXIS = Axis(0.5, 1)


def test_band_and_mean_require_the_minimum_score_count():
    band, dots, bar = spread_marks([[0.2, 0.9, 1], [], [0.7]], AXIS, at_least=3)
    assert dots.x.tolist() == [0.5, 0.9, 1, 0.7]
    assert dots.y.round().tolist() == [0, 0, 0, 2]
    assert (band.x1.tolist(), band.x2.tolist(), bar.x1.tolist()) == ([0.5], [1], [0.7])


def test_the_interval_appears_with_the_test_score():
    sealed = exam_marks([{"cv": 0.9}, {}], 45, AXIS)
    assert [type(mark).__name__ for mark in sealed] == ["Segments", "Labels"]
    _, interval, dot, _ = exam_marks([{"cv": 0.9, "test": 44 / 45}], 45, AXIS)
    expected = binomtest(44, 45).proportion_ci(method="wilson")
    assert (interval.x1, interval.x2, dot.x) == pytest.approx((*expected, 44 / 45), abs=1e-3)


def test_win_counts_sum_to_the_split_count():
    splits = [{"a": 0.9, "b": 0.8}, {"a": 0.7, "b": 0.7}, {"a": 0.8, "b": 0.6}]
    run = {"repeats": 3, "open_test": False}
    plot = luck_panel(run, splits, {"a": "A", "b": "B"}, 10, (0.5, 1)).children[0]
    *_, means, _, wins = plot.marks
    assert [number.value for number in means.text] == pytest.approx([0.8, 0.7])
    assert [number.value for number in wins.text] == [2.5, 0.5]


@pytest.mark.parametrize("count", [1, 45, 4000])
def test_card_count_is_the_sample_count_up_to_the_maximum(count):
    assert len(face_down(count, "").marks[0].x1) == min(count, MAX_CARD_COUNT)
