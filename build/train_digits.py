"""Train the digit network that ships with pyml: python build/train_digits.py

It is trained on generated strokes only. `SEED` fixes the result, up to BLAS rounding.
"""

from pathlib import Path
from typing import Any

import numpy as np

from pyml.algorithms import ink
from pyml.algorithms.network import Network
from pyml.datasets import handwriting

SEED = 0
HIDDEN_UNIT_COUNT = 64
STEP_COUNT = 4000
SAMPLES_PER_STEP = 640
BATCH_SIZE = 32
LEARNING_RATE = 0.25
L2 = 1e-4  # Decays the random initialisation, so that a unit's weights show its feature.


def train_network() -> Network:
    rng = np.random.default_rng(SEED)
    network = Network([ink.SIZE**2, HIDDEN_UNIT_COUNT, 10], seed=SEED)
    for step in range(STEP_COUNT):
        X, y = handwriting.samples(SAMPLES_PER_STEP, rng)
        learning_rate = LEARNING_RATE * (1 - step / STEP_COUNT)  # Linear decay, for convergence.
        network.fit_epoch(X, y, learning_rate, BATCH_SIZE, l2=L2)
    return network


def save_network(network: Network, file: Path) -> None:
    arrays: dict[str, Any] = {}
    for layer, (weights, biases) in enumerate(zip(network.weights, network.biases, strict=True)):
        arrays[f"weights_{layer}"] = weights.astype(np.float16)
        arrays[f"biases_{layer}"] = biases.astype(np.float16)
    np.savez_compressed(file, **arrays)


def main() -> None:
    save_network(train_network(), handwriting.NETWORK_FILE)
    X, y = handwriting.samples(10_000, np.random.default_rng(SEED + 1))
    accuracy = np.mean(handwriting.pretrained().predict(X) == y)
    print(f"Wrote {handwriting.NETWORK_FILE}: {accuracy:.1%} accuracy on new generated digits.")


if __name__ == "__main__":
    main()
