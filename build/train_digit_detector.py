"""Train the network that detects non-digit drawings: python build/train_digit_detector.py

It is trained on generated digits, letters, signs and scribbles, all model-made and model-labelled.
"""

import numpy as np
from train_digits import save_network

from pyml.algorithms import ink
from pyml.algorithms.network import Network
from pyml.arrays import Floats
from pyml.datasets import handwriting

SEED = 0
HIDDEN_UNIT_COUNT = 48
DIGIT_COUNT, NON_DIGIT_COUNT = 60_000, 40_000
EPOCH_COUNT = 12

# In the notation of handwriting.toml, with ";" between strokes. None may resemble a digit.
SHAPES = {
    "M": "0,100 0,0! 45,70! 90,0! 90,100",
    "slanted M": "0,100 25,0! 50,100! 75,0! 100,100",
    "m": "0,60 0,0! 0,25 25,0 45,20 45,60! 45,25 70,0 90,20 90,60",
    "W": "0,0 25,100! 55,20! 85,100! 110,0",
    "N": "0,100 0,0! 70,100! 70,0",
    "V": "0,0 45,100! 90,0",
    "X": "0,0 80,100;80,0 0,100",
    "K": "0,0 0,100;70,0 0,55! 70,100",
    "E": "65,0 0,0! 0,100! 65,100;0,50 55,50",
    "H": "0,0 0,100;75,0 75,100;0,50 75,50",
    "A": "0,100 45,0! 90,100;15,65 75,65",
    "R": "0,100 0,0! 55,8 55,42 0,52! 70,100",
    "dash": "0,0 100,0",
    "equals": "0,0 100,0;0,35 100,35",
    "plus": "0,50 100,50;50,0 50,100",
    "hash": "30,0 30,100;70,0 70,100;0,30 100,30;0,70 100,70",
    "wave": "0,20 20,0 50,40 80,0 110,40 130,20",
    "triangle": "0,100 55,0! 110,100! 0,100",
    "star": "20,100 50,0! 80,100! 0,38! 100,38! 20,100",
    "house": "0,100 0,40! 45,0! 90,40! 90,100! 0,100;0,40 90,40",
    "arrow": "0,40 120,40;85,5 120,40! 85,75",
    "face": "50,0 8,22 0,55 20,92 50,100 85,85 100,45 82,10 50,0;32,30 33,42;66,30 67,42;"
    "26,64 50,78 74,64",
}


def draw_shape(rng: np.random.Generator) -> list[Floats]:
    notation = SHAPES[rng.choice(list(SHAPES))]
    distortion = np.eye(2) * np.exp(rng.normal(0, 0.2, 2)) + rng.normal(0, 0.1, (2, 2))
    strokes = [handwriting.interpolate_stroke(stroke, detail=3) for stroke in notation.split(";")]
    return [(s + rng.normal(0, 1.5, s.shape).cumsum(axis=0)) @ distortion for s in strokes]


def draw_scribble(rng: np.random.Generator) -> list[Floats]:
    """Return a stroke through 8 to 40 random points, with or without corners."""
    knots = rng.uniform(0, 100, (rng.integers(8, 40), 2)) * np.exp(rng.normal(0, 0.3, 2))
    if rng.random() < 0.3:  # A zigzag or a row of loops.
        axis = rng.integers(2)
        knots[:, axis] = 0.2 * knots[:, axis] + np.linspace(0, 100, len(knots))
    corner = rng.choice(["", "!"])
    return [
        handwriting.interpolate_stroke(" ".join(f"{x},{y}{corner}" for x, y in knots), detail=4)
    ]


def train_detector() -> Network:
    rng = np.random.default_rng(SEED)
    digits = [handwriting.samples(1000, rng)[0] for _ in range(DIGIT_COUNT // 1000)]
    drawings = (draw(rng) for draw in [draw_shape, draw_scribble] * (NON_DIGIT_COUNT // 2))
    X = np.vstack([*digits, *(ink.picture(strokes).ravel() for strokes in drawings)])
    y = (np.arange(len(X)) < DIGIT_COUNT).astype(int)
    network = Network([ink.SIZE**2, HIDDEN_UNIT_COUNT, 2], seed=SEED)
    for epoch in range(EPOCH_COUNT):
        order = rng.permutation(len(X))
        network.fit_epoch(X[order], y[order], 0.15 * (1 - epoch / EPOCH_COUNT), 32, l2=1e-4)
    return network


if __name__ == "__main__":
    save_network(train_detector(), handwriting.DETECTOR_FILE)
    print(f"Wrote {handwriting.DETECTOR_FILE}")
