"""Accuracy on photographs of hands, with their green background and with others in its place."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

from pyml.algorithms.knn import NearestNeighbours
from pyml.algorithms.pictures import gradient_histograms, raw_pixels
from pyml.arrays import Floats, Picture
from pyml.datasets.hands import GESTURES
from support.hands import PHOTOS_PER_CLASS, SNAPSHOT_COUNT, read_photos, replace_background

LABELS = np.repeat(np.arange(3), PHOTOS_PER_CLASS)


@pytest.fixture(scope="module")
def photos(test_data: Path) -> Picture:
    return read_photos(test_data)


def compute_accuracy(
    snapshots: Picture,
    frames: Picture | None = None,
    features: Callable[[Picture], Floats] = gradient_histograms,
) -> float:
    """Return the mean accuracy over 10 splits, because a single one has only 90 test frames."""
    X_snapshots = np.array([features(picture) for picture in snapshots])
    X_frames = (
        X_snapshots if frames is None else np.array([features(picture) for picture in frames])
    )
    rng = np.random.default_rng(0)
    scores = []
    for _ in range(10):
        is_training = np.concatenate(
            [rng.permutation(PHOTOS_PER_CLASS) < SNAPSHOT_COUNT for _ in GESTURES]
        )
        model = NearestNeighbours().fit(X_snapshots[is_training], LABELS[is_training])
        scores.append(np.mean(model.predict(X_frames[~is_training]) == LABELS[~is_training]))
    return float(np.mean(scores))


def test_histograms_beat_raw_pixels(photos: Picture) -> None:
    assert compute_accuracy(photos) >= 0.96
    assert compute_accuracy(photos, features=raw_pixels) <= 0.85


def test_accuracy_with_mirrored_and_rotated_photos(photos: Picture) -> None:
    assert compute_accuracy(photos[:, :, ::-1]) >= 0.96
    assert compute_accuracy(np.rot90(photos, axes=(1, 2))) >= 0.96


@pytest.mark.parametrize(
    ("name", "min_accuracy"),
    [
        ("white", 0.96),
        ("dark", 0.96),
        ("gradient", 0.95),
        ("stripes", 0.95),
        ("wood", 0.92),
        ("skin", 0.9),
        ("china.jpg", 0.92),
        ("flower.jpg", 0.85),  # a second hand-sized, orange object in the middle
    ],
)
def test_accuracy_with_other_backgrounds(photos: Picture, name: str, min_accuracy: float) -> None:
    assert compute_accuracy(replace_background(name, photos)) >= min_accuracy


def test_accuracy_with_dark_skin_and_noise(photos: Picture) -> None:
    assert compute_accuracy(replace_background("grey", photos, noise=15, skin=0.45)) >= 0.95


def test_accuracy_with_background_changed_after_training(photos: Picture) -> None:
    assert compute_accuracy(photos, replace_background("white", photos)) >= 0.95
