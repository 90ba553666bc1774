"""Classifies a camera frame by a vote of its k nearest snapshots."""

from typing import Any

import numpy as np

from pyml.algorithms.knn import NearestNeighbours
from pyml.algorithms.pictures import gradient_histograms, raw_pixels
from pyml.arrays import Floats, Picture


def describe(picture: Picture, features: str) -> Floats:
    """Return the features by which pictures are compared."""
    return gradient_histograms(picture) if features == "gradients" else raw_pixels(picture)


def train(snapshots: dict[str, list[Picture]], features: str, k: int) -> NearestNeighbours | None:
    """Fit kNN, which only stores the features and labels. Return None without snapshots."""
    X, y = [], []
    for label, pictures in enumerate(snapshots.values()):
        X += [describe(picture, features) for picture in pictures]
        y += [label] * len(pictures)
    return NearestNeighbours(k).fit(np.array(X), np.array(y)) if X else None


def use(
    model: NearestNeighbours | None,
    snapshots: dict[str, list[Picture]],
    frame: Picture,
    features: str,
    dim: bool,
) -> dict[str, Any]:
    image = frame // 2 if dim else frame
    if model is None:
        return {"seen": image, "label": None, "votes": {}, "neighbours": []}

    distances, indices = model.kneighbors(describe(image, features)[None])
    _, winners = model.vote(distances, indices)

    sources = [(name, i) for name, pictures in snapshots.items() for i in range(len(pictures))]
    neighbours = [
        {"label": sources[index][0], "snapshot": sources[index][1], "distance": distance}
        for index, distance in zip(indices[0], distances[0], strict=True)
    ]
    return {
        "seen": image,
        "label": list(snapshots)[winners[0]],
        "votes": {name: sum(row["label"] == name for row in neighbours) for name in snapshots},
        "neighbours": neighbours,
    }
