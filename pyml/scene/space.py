"""Perspective projection for 3-D plots. The page changes the view, and Python projects."""

import math
from typing import NamedTuple

import numpy as np

from pyml.arrays import Floats
from pyml.params import Numbers

CAMERA_DISTANCE = 6


class Projected(NamedTuple):
    x: Floats
    y: Floats
    depth: Floats  # Larger is further away, and is drawn first.
    scale: Floats  # The perspective magnification at each point.


def make_view_param(name: str = "view", turn: float = 30, tilt: float = 20) -> Numbers:
    """Declare a view: [azimuth `turn`, elevation `tilt`, zoom], with the angles in degrees."""
    return Numbers(name, [turn, tilt, 1], least=3, limit=3, low=-360, high=360, passing=True)


def project_points(points: Floats, view: Floats) -> Projected:
    """Project rows of (x, y, z), from -1 to 1 with z up, to about -1.8 to 1.8 at zoom 1."""
    azimuth, elevation = math.radians(view[0]), math.radians(view[1])
    zoom = min(max(view[2], 0.5), 3)
    points = np.asarray(points, dtype=float)
    x, y, z = points[..., 0], points[..., 1], points[..., 2]
    screen_x = x * math.cos(azimuth) + y * math.sin(azimuth)
    forward = y * math.cos(azimuth) - x * math.sin(azimuth)
    screen_y = z * math.cos(elevation) + forward * math.sin(elevation)
    depth = forward * math.cos(elevation) - z * math.sin(elevation)
    scale = zoom * CAMERA_DISTANCE / np.maximum(CAMERA_DISTANCE + depth, 0.5)
    return Projected(screen_x * scale, screen_y * scale, depth, scale)
