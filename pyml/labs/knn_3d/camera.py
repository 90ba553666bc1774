"""The camera, which projects 3-D positions to plot coordinates."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.solids import MAX_COORDINATE
from pyml.scene import Line, Segments
from pyml.scene.space import CAMERA_DISTANCE, Projected, project_points

LIGHT_DIRECTION = np.array([-0.45, 0.7, -0.55])  # In camera coordinates: (right, up, forward).


class Camera:
    def __init__(self, view: Floats) -> None:
        self.view = view
        axes = project_points(np.eye(3), view)
        self.right, self.up, self.forward = axes.x / axes.scale, axes.y / axes.scale, axes.depth
        self.zoom = float(project_points(np.zeros(3), view).scale)
        self.position = -CAMERA_DISTANCE * MAX_COORDINATE * self.forward
        self.light_direction = LIGHT_DIRECTION @ np.array([self.right, self.up, self.forward])

    def project(self, positions: Floats) -> Projected:
        return project_points(np.asarray(positions) / MAX_COORDINATE, self.view)

    def is_front_facing(self, positions: Floats, normals: Floats) -> np.ndarray:
        """Return whether the surfaces at `positions` with outward `normals` face the camera."""
        return np.asarray(((self.position - positions) * normals).sum(axis=-1) > 0)

    def make_line(
        self, positions: Floats, tone: str, opacity: float, width: float, fill: float = 0
    ) -> Line:
        """Return a projected polyline. Rows of NaN break it."""
        x, y = self.project_xy(positions)
        return Line(x, y, tone=tone, opacity=opacity, width=width, fill=fill or None)

    def join_segments(self, pairs: Floats, tone: str, opacity: float, width: float) -> Line:
        """Return line segments of shape (segment_count, 2, 3) as a single mark."""
        separators = np.full((len(pairs), 1, 3), np.nan)
        return self.make_line(np.hstack([pairs, separators]).reshape(-1, 3), tone, opacity, width)

    def make_segments(self, starts: Floats, ends: Floats, **style: object) -> Segments:
        return Segments(*self.project_xy(starts), *self.project_xy(ends), **style)  # type: ignore[arg-type]

    def project_xy(self, positions: Floats) -> tuple[Floats, Floats]:
        """Return projected x and y, rounded to a fraction of a pixel to keep the scene small."""
        projected = self.project(positions)
        return projected.x.round(3), projected.y.round(3)
