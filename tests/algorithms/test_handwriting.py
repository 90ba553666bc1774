import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

from pyml.algorithms import ink
from pyml.algorithms.network import Network
from pyml.arrays import Floats, Ints
from pyml.datasets import handwriting

Drawings = tuple[list[ink.Strokes], Ints]
every_digit = pytest.mark.parametrize("digit", range(10))


def rasterize_drawings(drawings: list[ink.Strokes]) -> Floats:
    return np.array([ink.picture(strokes).ravel() for strokes in drawings])


def transform_strokes(strokes: ink.Strokes, transform: Callable[[Floats], Floats]) -> ink.Strokes:
    return [transform(np.array(stroke, dtype=float)).tolist() for stroke in strokes]


def resample_stroke(stroke: Floats, count: int) -> Floats:
    positions = np.linspace(0, len(stroke) - 1, count)
    return np.column_stack(
        [np.interp(positions, np.arange(len(stroke)), axis) for axis in stroke.T]
    )


@pytest.fixture(scope="module")
def examples() -> Drawings:
    digits = np.arange(200) % 10
    return [
        handwriting.make_example(digit, seed) for seed, digit in enumerate(digits.tolist())
    ], digits


@pytest.fixture(scope="module")
def pen_digits(test_data: Path) -> tuple[Floats, Ints]:
    lines = (test_data / "pen" / "digits.jsonl").read_text().splitlines()
    records = [json.loads(line) for line in lines]
    return rasterize_drawings([r["strokes"] for r in records]), np.array(
        [r["label"] for r in records]
    )


@every_digit
@pytest.mark.parametrize(("scale", "shift"), [(300, -70), (1e-200, 0), (1e200, 0), (500, 1e9)])
def test_image_is_invariant_to_translation_and_scale(
    digit: int, scale: float, shift: float
) -> None:
    strokes = handwriting.make_example(digit)
    moved = transform_strokes(strokes, lambda points: points * scale + [shift, -2 * shift])
    np.testing.assert_allclose(ink.picture(moved), ink.picture(strokes), atol=1e-9)


def test_image_is_invariant_to_stroke_order_direction_and_repetition(examples: Drawings) -> None:
    for strokes in examples[0]:
        reversed_strokes = [stroke[::-1] for stroke in strokes[::-1]]
        np.testing.assert_array_equal(ink.picture(reversed_strokes), ink.picture(strokes))
        np.testing.assert_array_equal(
            ink.picture([*strokes, *reversed_strokes]), ink.picture(strokes)
        )


def test_sparse_and_dense_strokes_give_similar_images() -> None:
    seven: ink.Strokes = [[[0, 0], [60, 0], [20, 100]]]
    dense = transform_strokes(seven, lambda points: resample_stroke(points, 5001))
    assert np.abs(ink.picture(dense) - ink.picture(seven)).mean() < 0.02


def test_zero_length_and_empty_strokes_are_ignored() -> None:
    strokes = handwriting.make_example(3)
    noisy: ink.Strokes = [[], [[9, 9]], *strokes, [[-4, 2], [-4, 2]]]
    np.testing.assert_array_equal(ink.picture(noisy), ink.picture(strokes))


@pytest.mark.parametrize("strokes", [[], [[]], [[], []]])
def test_empty_drawing_gives_a_blank_image(strokes: ink.Strokes) -> None:
    np.testing.assert_array_equal(ink.picture(strokes), np.zeros((ink.SIZE, ink.SIZE)))


@pytest.mark.parametrize(
    "strokes",
    [
        [[[5, 5]]],
        [[[5, 5]] * 100],
        [[[0, 0]], [[0, 9]]],
        [[[0, 0], [0, 9]]],
        [[[0, 0], [9, 0]]],
        [[[0, 0], [9, 9]]],
        [[[0, 0], [1e-320, 1e-320]]],
        [[[-1.7e308, 0], [1.7e308, 1]]],
    ],
)
def test_degenerate_drawings_are_centred(strokes: ink.Strokes) -> None:
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        picture = ink.picture(strokes)
    centre = (np.indices(picture.shape) * picture).sum(axis=(1, 2)) / picture.sum()
    np.testing.assert_allclose(centre, (ink.SIZE - 1) / 2, atol=0.5)


@pytest.mark.parametrize("seed", range(20))
def test_random_strokes_give_pixels_from_0_to_1(seed: int) -> None:
    rng = np.random.default_rng(seed)
    strokes = [rng.normal(size=(count, 2)).tolist() for count in rng.integers(1, 40, seed % 4 + 1)]
    picture = ink.picture(strokes)
    assert picture.min() >= 0
    assert picture.max() == pytest.approx(1)


@pytest.mark.parametrize("stroke", [[[0, np.nan]], [[np.inf, 0]], [[1, 2, 3]], [1, 2]])
def test_invalid_points_raise(stroke: list[list[float]]) -> None:
    with pytest.raises(ValueError, match="two finite numbers"):
        ink.picture([stroke])


def test_batch_matches_single_drawings() -> None:
    x, y = np.random.default_rng(0).random((2, 5, 8))
    pen_down = np.tile(np.arange(7) != 3, (5, 1))
    drawings = np.stack([x, y], axis=2).reshape(5, 2, 4, 2).tolist()
    np.testing.assert_allclose(ink.rasterize_batch(x, y, pen_down), rasterize_drawings(drawings))


@pytest.mark.parametrize("count", [0, 1, 200])
def test_samples_are_deterministic_per_seed(count: int) -> None:
    pictures, digits = handwriting.samples(count, np.random.default_rng(1))
    assert (pictures.shape, digits.shape) == ((count, ink.SIZE**2), (count,))
    np.testing.assert_array_equal(pictures, handwriting.samples(count, np.random.default_rng(1))[0])


def test_examples_are_deterministic_and_within_the_unit_square(examples: Drawings) -> None:
    points = np.concatenate([stroke for strokes in examples[0] for stroke in strokes])
    assert 0 < points.min() < points.max() < 1
    assert (
        handwriting.make_example(4, 1)
        == handwriting.make_example(4, 1)
        != handwriting.make_example(4, 2)
    )
    with pytest.raises(ValueError, match="0 to 9"):
        handwriting.make_example(10)


@pytest.mark.parametrize(
    ("matrix", "jitter"),
    [
        pytest.param([[1, 0], [0, 1]], 0, id="identity"),
        pytest.param([[1, 0], [0, 1]], 0.01, id="jittered"),
        pytest.param([[1.5, 0], [0, 1]], 0, id="wide"),
        pytest.param([[0.6, 0], [0, 1]], 0, id="narrow"),
        pytest.param([[1, 0], [-0.35, 1]], 0, id="sheared right"),
        pytest.param([[1, 0], [0.35, 1]], 0, id="sheared left"),
    ],
)
def test_pretrained_network_classifies_distorted_examples(
    examples: Drawings, matrix: list[list[float]], jitter: float
) -> None:
    rng = np.random.default_rng(0)
    drawings, digits = examples
    distorted = [
        transform_strokes(strokes, lambda p: rng.normal(p @ matrix, jitter)) for strokes in drawings
    ]
    assert (
        np.mean(handwriting.pretrained().predict(rasterize_drawings(distorted)) == digits) >= 0.97
    )


def test_pretrained_network_classifies_polylines() -> None:
    drawings: list[ink.Strokes] = [
        [[[0, 0], [0, 100]]],
        [[[0, 50], [40, 0], [40, 100]]],
        [[[0, 0], [60, 0], [20, 100]]],
        [[[0, 0], [60, 0], [20, 100]], [[15, 50], [65, 50]]],
        [[[40, 100], [40, 0], [0, 65], [65, 65]]],
    ]
    assert handwriting.pretrained().predict(rasterize_drawings(drawings)).tolist() == [
        1,
        1,
        7,
        7,
        4,
    ]


def test_pretrained_network_classifies_real_pen_strokes(pen_digits: tuple[Floats, Ints]) -> None:
    pictures, digits = pen_digits
    is_correct = handwriting.pretrained().predict(pictures) == digits
    assert is_correct.mean() >= 0.97
    assert min(is_correct[digits == digit].mean() for digit in range(10)) >= 0.9


def test_short_training_generalises_to_real_pen_strokes(pen_digits: tuple[Floats, Ints]) -> None:
    rng = np.random.default_rng(0)
    network = Network([ink.SIZE**2, 64, 10])
    for step in range(50):
        network.fit_epoch(*handwriting.samples(400, rng), 0.3 * (1 - step / 50), 20)
    assert np.mean(network.predict(pen_digits[0]) == pen_digits[1]) >= 0.93
