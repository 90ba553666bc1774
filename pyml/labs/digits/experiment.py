"""Two digit classifiers: a network for handwriting, and one small enough to draw in full."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms import ink
from pyml.algorithms.network import Network
from pyml.arrays import Floats, Ints
from pyml.datasets import handwriting
from pyml.datasets.grid_digits import PATTERNS, VARIANTS

STEPS = 150
EPOCHS = 200
MAX_CELL_DIFFERENCE = 2  # No prediction beyond this Hamming distance from all training patterns.


class State(NamedTuple):
    network: Network
    loss: float | None = None
    accuracy: float | None = None


def evaluate_network(network: Network, X: Floats, y: Ints) -> State:
    return State(network.copy(), network.loss(X, y), float(np.mean(network.predict(X) == y)))


def train(pretrained: bool) -> Iterator[State]:
    """The handwriting network: 16 x 16 pixels in, 64 hidden units, 10 digits out."""
    if pretrained:
        yield State(handwriting.pretrained())
        return
    rng = np.random.default_rng(0)
    network = Network([ink.SIZE**2, 64, 10])
    validation = handwriting.samples(200, rng)  # Used only for evaluation.
    yield evaluate_network(network, *validation)
    for step in range(STEPS):
        X, y = handwriting.samples(200, rng)  # Freshly generated strokes in every step.
        network.fit_epoch(X, y, learning_rate=0.25 * (1 - step / STEPS), batch_size=20)
        yield evaluate_network(network, *validation)


def patterns_with(taught: Ints, taught_as: Ints) -> tuple[Floats, Ints]:
    """Return X and y of the built-in and the taught patterns. A duplicate takes its last label."""
    digits = {tuple(cells): index % 10 for index, cells in enumerate(PATTERNS + VARIANTS)}
    digits.update(zip(map(tuple, taught.tolist()), taught_as.tolist(), strict=True))
    return np.array(list(digits), dtype=float), np.array(list(digits.values()))


def train_small(taught: Ints, taught_as: Ints) -> Iterator[State]:
    """The small network: 15 cells in, 8 hidden units, 10 digits out."""
    X, y = patterns_with(taught, taught_as)
    network = Network([15, 8, 10], activation="tanh", seed=1)
    yield evaluate_network(network, X, y)
    for _ in range(EPOCHS):
        network.fit_epoch(X, y, learning_rate=0.6, batch_size=len(X))
        yield evaluate_network(network, X, y)


def use(
    model: State, small: State, strokes: list[Floats], cells: Ints, taught: Ints
) -> dict[str, Any]:
    image = ink.picture(strokes)
    _, hidden, probabilities = (layer[0] for layer in model.network.forward(image.reshape(1, -1)))
    # The argmax exists for any input, so separate checks reject inputs that are no digit.
    has_stroke = any(np.ptp(stroke, axis=0).any() for stroke in strokes)
    distances = (np.vstack([PATTERNS, VARIANTS, taught]) != cells).sum(axis=1)
    is_in_distribution = distances.min() <= MAX_CELL_DIFFERENCE
    small_layers = [layer[0] for layer in small.network.forward(cells[None].astype(float))]
    return {
        "digit": int(probabilities.argmax()) if handwriting.is_digit(strokes) else None,
        "probabilities": probabilities if has_stroke else None,
        "picture": image,
        "hidden": hidden,
        "grid_digit": int(small_layers[-1].argmax()) if is_in_distribution else None,
        "grid_probabilities": small_layers[-1],
        "grid_layers": small_layers,
    }
