"""The outline of a dragon. Its wings scale with the wingspan, and its body with the weight."""

import numpy as np

from pyml.arrays import Floats

# The right half, clockwise from the top. Each part is scaled separately.
HEAD = np.array([(0, 26), (3, 26), (9, 35), (8, 24), (9, 19), (5, 12)], dtype=float)
WING = np.array(
    [(0.2, 9), (0.5, 25), (0.8, 18), (1, 2), (0.82, 7), (0.7, 5), (0.64, -3), (0.5, 2), (0.38, 1),
     (0.3, -6), (0.14, -1), (0, -1)]
)  # fmt: skip
ANGLES = np.radians([-20, -40, -60, -75, -90])
BODY = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
UNIT_SIZE = np.array([0.024, 0.014])  # One drawing unit, in the chart's metres and tonnes.


def compute_outline(span: float, weight: float) -> Floats:
    """Return vertices of shape (vertex_count, 2), positioned at (span, weight)."""
    body_radius = 9 + 4.5 * np.sqrt(weight)
    wing = WING * [6 + 3.8 * span, 0.5 + span / 14] + [body_radius * 0.8, 0]
    right_half = np.vstack([HEAD, wing, BODY * body_radius])
    left_half = right_half[::-1] * [-1, 1]
    return np.asarray(np.vstack([right_half, left_half]) * UNIT_SIZE + [span, weight])
