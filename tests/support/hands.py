"""Photographs of hands, and other backgrounds in place of their green one."""

from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.datasets import load_sample_image

from pyml.arrays import Floats, Picture
from pyml.datasets.hands import GESTURES

PHOTOS_PER_CLASS, SNAPSHOT_COUNT = 50, 20
Y, X, _ = np.indices((98, 130, 3))  # A margin of one pixel allows for camera shake.


def read_photos(test_data: Path) -> Picture:
    files = [
        Path(test_data, "hands", gesture, f"{index:02}.jpg")
        for gesture in GESTURES
        for index in range(PHOTOS_PER_CLASS)
    ]
    return np.array([Image.open(file).convert("RGB").resize((128, 96)) for file in files])


def make_background(name: str) -> Floats:
    if name.endswith(".jpg"):
        return np.array(Image.fromarray(load_sample_image(name)).resize((130, 98)), dtype=float)
    patterns = {
        "white": 240,
        "grey": 128,
        "dark": 25,
        "skin": np.array([200, 155, 120]),
        "wood": np.array([165, 115, 70]) * (1 + 0.1 * np.sin(0.9 * Y + 2 * np.sin(X / 17))),
        "gradient": 40 + 1.4 * X,
        "stripes": 70 + 120 * (Y // 6 % 2),
    }
    return np.full(X.shape, patterns[name], dtype=float)


def replace_background(name: str, photos: Picture, noise: float = 3, skin: float = 1) -> Picture:
    """Replace the green, as seen by a camera with slight shake, changing light and noise."""
    rng = np.random.default_rng(0)
    background = make_background(name)
    results = []
    for photo in photos.astype(np.float32):
        red, green, blue = photo.transpose(2, 0, 1)
        not_green = np.maximum(red, blue)
        alpha = np.clip((0.16 - (green - not_green) / (green + 10)) / 0.12, 0, 1)[..., None]
        hand = skin * np.dstack([red, np.minimum(green, not_green), blue])  # no green fringe
        top, left = rng.integers(0, 3, 2)
        composite = alpha * hand + (1 - alpha) * background[top : top + 96, left : left + 128]
        results.append(composite * rng.uniform(0.88, 1.12) + rng.normal(0, noise, composite.shape))
    return np.asarray(np.clip(results, 0, 255), dtype=np.uint8)
