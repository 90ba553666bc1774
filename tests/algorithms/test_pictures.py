"""Invariances of the image features, and their accuracy on the synthetic hands."""

import gzip
from collections.abc import Callable

import numpy as np
import pytest

from pyml.algorithms.image_features import DIRECTION_COUNT
from pyml.algorithms.knn import NearestNeighbours
from pyml.algorithms.pictures import gradient_histograms, raw_pixels
from pyml.arrays import Floats, Picture
from pyml.datasets.hands import GESTURES, draw_hand


def draw_bar(
    degrees: float = 0,
    shift: int = 0,
    colour: tuple[int, int, int] = (200, 150, 120),
    background: tuple[int, int, int] = (40, 90, 160),
) -> Picture:
    """Return an image of a bar, rotated clockwise from the vertical by `degrees`."""
    y, x = np.mgrid[:96, :128]
    points = (x - 63.5 - shift + 1j * (y - 47.5)) * np.exp(-1j * np.radians(degrees))
    is_inside = (np.abs(points.real) < 8) & (np.abs(points.imag) < 32)
    return np.where(is_inside[..., None], colour, background).astype(np.uint8)


def compute_distance(first: Picture, second: Picture) -> float:
    return float(np.linalg.norm(gradient_histograms(first) - gradient_histograms(second)))


@pytest.mark.parametrize(
    "size", [(1, 1), (1, 900), (900, 1), (2, 3), (96, 128), (107, 160), (640, 360), (3000, 4000)]
)
def test_any_size_gives_the_same_shape_and_range(size: tuple[int, int]) -> None:
    row = np.random.default_rng(0).integers(0, 256, (size[1], 3), dtype=np.uint8)
    picture = np.broadcast_to(row, (*size, 3))
    for extract_features, shape in [(raw_pixels, (12, 16, 3)), (gradient_histograms, (6, 6, 8))]:
        values = extract_features(picture)
        assert values.shape == shape
        assert ((values >= 0) & (values <= 1)).all()


def test_raw_pixels_are_block_averages() -> None:
    picture = np.random.default_rng(0).integers(0, 256, (96, 128, 3), dtype=np.uint8)
    expected = picture.reshape(12, 8, 16, 8, 3).mean(axis=(1, 3)) / 255
    np.testing.assert_allclose(raw_pixels(picture), expected, rtol=1e-5)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_picture_has_no_outline(level: int) -> None:
    assert not gradient_histograms(np.full((96, 128, 3), level, dtype=np.uint8)).any()


@pytest.mark.parametrize("direction", range(DIRECTION_COUNT))
def test_orientation_bins_run_clockwise_from_the_vertical(direction: int) -> None:
    histograms = gradient_histograms(draw_bar(180 * direction / DIRECTION_COUNT))
    assert (histograms**2).sum(axis=(0, 1)).argmax() == direction


def test_histograms_depend_more_on_shape_than_position_colour_or_size() -> None:
    rotated_distance = compute_distance(draw_bar(), draw_bar(degrees=45))
    for same_shape in [
        draw_bar(shift=21),
        draw_bar(colour=(60, 40, 30), background=(240, 240, 240)),
        draw_bar(colour=(200, 100, 60), background=(100, 200, 60)),
        draw_bar().repeat(5, axis=0).repeat(5, axis=1),
    ]:
        assert compute_distance(draw_bar(), same_shape) < rotated_distance / 4


def test_histograms_are_equivariant_to_rotation() -> None:
    hand = draw_hand("scissors", 0)
    expected = np.roll(np.rot90(gradient_histograms(hand)), DIRECTION_COUNT // 2, axis=2)
    np.testing.assert_allclose(gradient_histograms(np.rot90(hand)), expected, atol=0.01)


@pytest.mark.parametrize("gesture", GESTURES)
def test_hand_images_are_deterministic_varied_and_compressible(gesture: str) -> None:
    hand = draw_hand(gesture, 1)
    assert hand.shape == (96, 128, 3)
    assert hand.dtype == np.uint8
    assert np.array_equal(hand, draw_hand(gesture, 1))
    assert not np.array_equal(hand, draw_hand(gesture, 2))
    assert len(gzip.compress(hand.tobytes())) < 2200


def test_histograms_are_more_accurate_than_raw_pixels_on_hands() -> None:
    hands = [draw_hand(gesture, seed) for seed in range(26) for gesture in GESTURES]
    labels = np.arange(len(hands)) % 3

    def compute_accuracy(extract_features: Callable[[Picture], Floats]) -> float:
        X = np.array([extract_features(hand) for hand in hands])
        model = NearestNeighbours().fit(X[:18], labels[:18])
        return float(np.mean(model.predict(X[18:]) == labels[18:]))

    assert compute_accuracy(gradient_histograms) >= 0.95
    assert compute_accuracy(raw_pixels) <= 0.7
