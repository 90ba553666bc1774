"""Marks for the fitted Gaussians: marginal density curves, and ellipses in the plane."""

from typing import Any

import numpy as np

from pyml.algorithms.gaussian_bayes import compute_log_density
from pyml.arrays import Floats
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.scene import CLASS_TONES, Dots, Labels, Line, Mark, Segments, Text, get_class_tones

# The densities of x₁ occupy a margin above the plane, and those of x₂ a margin to its right.
MARGIN_START, MARGIN_END = MAX_COORDINATE + 0.2, MAX_COORDINATE + 2.6
ELLIPSE_SIGMAS = 2
MIN_SAMPLE_COUNT = 10
MAX_TAIL_RATIO = 0.001  # A normal density at 4σ is 0.0003 of its peak.
_ANGLES = np.linspace(0, 2 * np.pi, 49)
UNIT_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def _orient_xy(feature: int, values: Any, height: Any) -> tuple[Any, Any]:
    """Return (x, y), with `values` on the axis of `feature`."""
    return (height, values) if feature else (values, height)


def _compute_heights(model: Any, feature: int, values: Floats) -> Floats:
    """Return shape (class_count, len(values)). The margins share a scale; densities > 1 clip."""
    peaks = np.exp(compute_log_density(model.means_, model.means_, model.spreads_))
    means, stds = model.means_[:, feature, None], model.spreads_[:, feature, None]
    ratios = np.exp(compute_log_density(values, means, stds)) / np.clip(peaks.max(), 0.3, 1)
    ratios[np.isnan(ratios)] = 0
    return np.asarray(MARGIN_START + (MARGIN_END - MARGIN_START - 0.1) * ratios.clip(0, 1))


def _has_heavy_tails(mean: Floats, std: Floats) -> bool:
    """Return whether an edited density is still visible 4σ from its mean."""
    left, peak, right = np.exp(compute_log_density(mean + std * np.array([-4, 0, 4]), mean, std))
    return bool(max(left, right) > MAX_TAIL_RATIO * peak)


def draw_densities(model: Any) -> list[Mark]:
    titles = [Text("bells.first"), Text("bells.second")]
    xy = [-MAX_COORDINATE, MARGIN_END], [MARGIN_END, MAX_COORDINATE]
    marks: list[Mark] = [
        Labels(*xy, titles, anchor=["start", "end"], dy=[-8, -10], tone="muted", halo=True)
    ]
    for row, label in enumerate(model.classes_):
        tone, means, stds = CLASS_TONES[label], model.means_[row], model.spreads_[row]
        for feature in (0, 1):
            grid = means[feature] + stds[feature] * np.linspace(-4, 4, 49)
            values = np.concatenate(
                [[-MAX_COORDINATE], grid.clip(-MAX_COORDINATE, MAX_COORDINATE), [MAX_COORDINATE]]
            )
            curve = _compute_heights(model, feature, values)[row]
            if _has_heavy_tails(means[feature], stds[feature]):
                values = np.sort(np.r_[values, np.linspace(-MAX_COORDINATE, MAX_COORDINATE, 101)])
                curve = _compute_heights(model, feature, values)[row]
            heights = np.r_[MARGIN_START, curve, MARGIN_START]
            area = _orient_xy(feature, np.r_[-MAX_COORDINATE, values, MAX_COORDINATE], heights)
            link = f"bell-{label}-{feature} class-{label}"
            marks += [
                Line(*area, tone=tone, width=0, fill=0.14, link=link),
                Line(*_orient_xy(feature, values, curve), tone=tone, link=link),
            ]
        x, y = means[:, None] + ELLIPSE_SIGMAS * stds[:, None] * UNIT_CIRCLE
        marks.append(_draw_ellipse(x, y, label, dashed=False))
    return marks


def draw_likelihoods(model: Any, query: Floats) -> list[Mark]:
    """Return marks for each class's density at the two feature values of `query`."""
    marks: list[Mark] = []
    for feature in (0, 1):
        heights = _compute_heights(model, feature, query[[feature]])[:, 0]
        links = [f"bell-{label}-{feature} class-{label}" for label in model.classes_]
        end = _orient_xy(feature, query[feature], heights.max())
        x, y = _orient_xy(feature, query[feature], heights)
        marks += [
            Segments(query[0], query[1], *end, tone="accent", dashed=True),
            Dots(x, y, tone=get_class_tones(model.classes_), size=5.5, link=links),
        ]
    return marks


def draw_covariances(points: Floats) -> list[Mark]:
    """Return each class's full-covariance ellipse; the model's ellipses are axis-aligned."""
    X, y = select_subset(points, held_out=False)
    marks: list[Mark] = []
    for label in sorted(set(y.tolist())):
        X_class = X[y == label]
        variances, eigenvectors = np.linalg.eigh(_compute_covariance(X_class))
        radii = ELLIPSE_SIGMAS * np.sqrt(variances.clip(0))
        outline = eigenvectors @ (radii[:, None] * UNIT_CIRCLE)
        x1, x2 = X_class.mean(axis=0)[:, None] + outline
        marks.append(_draw_ellipse(x1, x2, label, dashed=True))
    return marks


def compute_correlations(points: Floats) -> dict[int, float]:
    """Return the correlation of x₁ and x₂ in each class with MIN_SAMPLE_COUNT training points."""
    X, y = select_subset(points, held_out=False)
    by_label = {}
    for label in np.flatnonzero(np.bincount(y) >= MIN_SAMPLE_COUNT).tolist():
        (variance_1, covariance), (_, variance_2) = _compute_covariance(X[y == label])
        if min(variance_1, variance_2) > 1e-9:
            by_label[label] = covariance / np.sqrt(variance_1 * variance_2)
    return by_label


def _compute_covariance(X_class: Floats) -> Floats:
    return np.asarray(np.cov(X_class.T, bias=True))


def _draw_ellipse(x: Floats, y: Floats, label: int, dashed: bool) -> Line:
    """Return a line that is NaN outside the plane."""
    is_inside = np.maximum(np.abs(x), np.abs(y)) <= MAX_COORDINATE
    clipped_x = np.where(is_inside, x.round(3), np.nan)
    width, tone = 2 if dashed else 1.2, CLASS_TONES[label]
    return Line(clipped_x, y.round(3), tone=tone, width=width, dashed=dashed, link=f"class-{label}")
