"""Synthetic handwriting: digit templates with random distortions.

No person wrote or labelled these digits. The templates in handwriting.toml are model-made and
model-labelled, and a sample takes the label of its template.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyml.algorithms import ink
from pyml.algorithms.network import Network
from pyml.arrays import Floats, Ints

TEMPLATES_FILE = Path(__file__).with_name("handwriting.toml")
NETWORK_FILE = Path(__file__).with_name("digit_network.npz")
DETECTOR_FILE = Path(__file__).with_name("digit_detector.npz")
MIN_DIGIT_PROBABILITY = 0.1  # Low, so that an untidy digit is still classified.


class Templates(NamedTuple):
    """One row per style, sorted by digit. Short styles are padded with their last point."""

    digits: Ints
    points: Floats  # Shape (style_count, 2, point_count), centred and about 1 high.
    strokes: Ints  # Each point's stroke index, or -1 for padding.
    distances: Floats  # The cumulative path length at each point.


def samples(count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    """Return `count` random images, with shape (count, ink.SIZE²), and their digits."""
    digits = rng.integers(10, size=count, dtype=np.int32)
    x, y, strokes = generate_strokes(digits, rng)
    pen_down = (strokes[:, :-1] == strokes[:, 1:]) & (strokes[:, 1:] >= 0)
    return ink.rasterize_batch(x, y, pen_down), digits


def make_example(digit: int, seed: int = 0) -> list[list[list[float]]]:
    """Return the strokes of `digit`, centred in the unit square."""
    if digit not in range(10):
        raise ValueError(f"digit must be an integer from 0 to 9, got {digit!r}")
    rng = np.random.default_rng([digit, seed])
    (x,), (y,), (strokes,) = generate_strokes(np.array([digit]), rng, mess=0.4, tremor=0, detail=8)
    points, strokes = np.column_stack([x, y])[strokes >= 0], strokes[strokes >= 0]
    low, high = points.min(axis=0), points.max(axis=0)
    points = 0.5 + 0.7 * (points - (low + high) / 2) / (high - low).max()
    return [points[strokes == stroke].round(4).tolist() for stroke in range(strokes.max() + 1)]


def pretrained() -> Network:
    """Load the network that build/train_digits.py trains on `samples` only."""
    return _load_network(NETWORK_FILE)


def is_digit(strokes: ink.Strokes) -> bool:
    """Return whether `strokes` resemble the training digits, which the classifier cannot tell.

    It uses a second network, which build/train_digit_detector.py trains.
    """
    if not any(len(stroke) and np.ptp(stroke, axis=0).any() for stroke in strokes):
        return False  # All strokes have zero length.
    probabilities = _load_detector().predict_proba(ink.picture(strokes).reshape(1, -1))
    return bool(probabilities[0, 1] >= MIN_DIGIT_PROBABILITY)


@cache
def _load_detector() -> Network:
    return _load_network(DETECTOR_FILE)


def _load_network(file: Path) -> Network:
    with np.load(file) as stored:
        weights = [stored[f"weights_{layer}"].astype(float) for layer in range(2)]
        biases = [stored[f"biases_{layer}"].astype(float) for layer in range(2)]
    network = Network([len(weights[0]), *map(len, biases)])
    network.weights, network.biases = weights, biases
    return network


def generate_strokes(
    digits: Ints, rng: np.random.Generator, mess: float = 1, tremor: float = 0.02, detail: int = 3
) -> tuple[Floats, Floats, Ints]:
    """Return x, y and stroke indices, each (len(digits), point_count), in random styles."""
    library = load_templates(detail)
    first_styles = np.searchsorted(library.digits, digits)
    style_counts = np.bincount(library.digits)[digits]
    styles = first_styles + (rng.random(len(digits)) * style_counts).astype(int)
    points, strokes = library.points[styles], library.strokes[styles]
    distortion = mess * rng.uniform(0.4, 1.4, (len(digits), 1, 1))  # Varies per drawing.

    def make_noise(spread: float) -> Floats:
        """Return normal noise of shape (drawing_count, 2, 1): one value for x, one for y."""
        return spread * distortion * rng.standard_normal((len(digits), 2, 1))

    # Sinusoidal drift along the path, so that loops close early or not at all.
    for frequency, drift in (2.5, 0.05), (6, 0.03):
        phase = rng.uniform(0, 2 * np.pi, (len(digits), 2, 1))
        angle = frequency * library.distances[styles, None] + phase
        points += make_noise(drift) * np.sin(angle.astype(np.float32))  # float32 is faster.
    # Offset the strokes after the first.
    points += make_noise(0.04) * (strokes[:, None] > 0)
    # A quadratic warp enlarges some parts and shrinks others.
    x, y = points[:, :1], points[:, 1:]
    points = points + make_noise(0.34) * x * x + make_noise(0.34) * x * y + make_noise(0.25) * y * y
    # Jitter each point.
    points += make_noise(tremor) * rng.uniform(-1, 1, points.shape)
    # Scale, shear and rotate the whole digit.
    points *= np.exp(make_noise(0.2))
    points += make_noise(0.16) * points[:, ::-1]
    return points[:, 0], points[:, 1], strokes


@cache
def load_templates(detail: int) -> Templates:
    """Load the templates, with `detail` line segments between consecutive control points."""
    import tomllib  # Imported lazily: the lab starts with a pretrained network.

    table = tomllib.loads(TEMPLATES_FILE.read_text(encoding="utf-8"))
    digits, styles = [], []
    for digit in range(10):
        for style in table[str(digit)].values():
            digits.append(digit)
            styles.append([interpolate_stroke(stroke, detail) for stroke in style])
    max_length = max(sum(map(len, style)) for style in styles)
    points = np.zeros((len(styles), 2, max_length))
    strokes = np.full((len(styles), max_length), -1)
    for row, style in enumerate(styles):
        path = np.concatenate(style) / 100
        path -= (path.min(axis=0) + path.max(axis=0)) / 2
        points[row] = path[np.minimum(np.arange(max_length), len(path) - 1)].T
        strokes[row, : len(path)] = np.repeat(np.arange(len(style)), [len(s) for s in style])
    steps = np.linalg.norm(np.diff(points, prepend=points[..., :1]), axis=1)
    return Templates(np.array(digits), points, strokes, steps.cumsum(axis=1))


def interpolate_stroke(stroke: str, detail: int) -> Floats:
    """Return points on the Catmull-Rom spline through the control points of `stroke`."""
    tokens = stroke.split()
    knots = np.array([word.rstrip("!").split(",") for word in tokens], dtype=float)
    is_corner = np.array([[word.endswith("!")] for word in tokens])
    chords, tangents = np.diff(knots, axis=0), np.gradient(knots, axis=0)
    outgoing = np.where(is_corner[:-1], chords, tangents[:-1])[:, None]
    incoming = np.where(is_corner[1:], chords, tangents[1:])[:, None]
    t = np.arange(detail)[:, None] / detail
    spans = (
        knots[:-1, None]
        + t * t * (3 - 2 * t) * chords[:, None]
        + t * (1 - t) * ((1 - t) * outgoing - t * incoming)
    )
    return np.concatenate([spans.reshape(-1, 2), knots[-1:]])
