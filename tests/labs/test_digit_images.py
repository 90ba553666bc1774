import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

from pyml.datasets import handwriting
from pyml.evaluation.digit_images import make_image_grid, rasterize_strokes


def test_rasterized_drawings_match_the_data_set_distribution():
    X, y = load_digits(return_X_y=True)
    images = np.array(
        [rasterize_strokes(handwriting.make_example(d, s)) for d in range(10) for s in range(10)]
    )
    assert images.sum(axis=1).mean() == pytest.approx(X.sum(axis=1).mean(), rel=0.05)
    assert np.corrcoef(images.mean(axis=0), X.mean(axis=0))[0, 1] > 0.9
    assert KNeighborsClassifier(3).fit(X, y).score(images, np.repeat(range(10), 10)) > 0.8


def test_rasterization_ignores_translation_scale_and_zero_length_strokes():
    strokes = handwriting.make_example(4)
    moved = [np.array(stroke) * 64 - 300 for stroke in strokes]
    assert rasterize_strokes([*moved, [[900, 900]]]).tolist() == rasterize_strokes(strokes).tolist()


def test_vertical_line_fills_the_height_and_empty_drawing_is_blank():
    bar = rasterize_strokes([[[0, 0], [0, 1]]]).reshape(8, 8)
    assert (bar[1:7, 3:5] == 16).all() and bar[[0, 7]].any(axis=1).all()
    assert not bar[:, [0, 1, 6, 7]].any()
    assert not rasterize_strokes([]).any()


def test_image_grid_has_a_fixed_size_and_truncates_images():
    empty, full = (make_image_grid(np.ones((count, 64)), (2, 3), "") for count in (0, 9))
    assert (empty.x.end, empty.y.start) == (full.x.end, full.y.start)
    assert len(full.marks[1].x1) == 6
