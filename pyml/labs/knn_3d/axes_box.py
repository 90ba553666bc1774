"""The axes box: the floor and back walls, with grid lines and axis labels."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.solids import MAX_COORDINATE
from pyml.labs.knn_3d.camera import Camera
from pyml.scene import Labels, Mark, Num

AXIS_NAMES = ("x₁", "x₂", "x₃")
GRID = np.array([-4, -2, 0, 2, 4])
TICKS = np.array([-4, 0, 4])
SQUARE = MAX_COORDINATE * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
WALL_OPACITIES = (0.022, 0.04, 0.06)


def make_axes_box(view: Floats) -> list[Mark]:
    camera = Camera(view)
    # Only walls whose inside faces the camera. In the front view, both side walls do.
    walls = [
        (axis, side)
        for axis in range(3)
        for side in (-MAX_COORDINATE, MAX_COORDINATE)
        if np.sign(side) * camera.position[axis] < MAX_COORDINATE
    ]
    parallels = np.array([[[step, -MAX_COORDINATE], [step, MAX_COORDINATE]] for step in GRID])
    grid = np.concatenate([parallels, parallels[..., ::-1]])
    grids = np.concatenate([np.insert(grid, axis, side, axis=-1) for axis, side in walls])
    squares = [(np.insert(SQUARE.astype(float), axis, side, -1), axis) for axis, side in walls]
    return [
        *(camera.make_line(square, "muted", 0.3, 1, WALL_OPACITIES[i]) for square, i in squares),
        camera.join_segments(grids, "muted", 0.13, 1),
        *(mark for axis in range(3) for mark in _make_axis_labels(camera, axis)),
    ]


def _make_axis_labels(camera: Camera, axis: int) -> list[Mark]:
    """Label the lowest projected edge along `axis` or, if it is vertical, the leftmost."""
    if abs(camera.forward[axis]) > 0.93:  # Viewed along the axis, the labels would overlap.
        return []
    midpoints = np.insert(SQUARE[:4], axis, 0, axis=1).astype(float)
    mid_x, mid_y, _, _ = camera.project(midpoints)
    is_horizontal = abs(camera.right[axis]) > 0.25
    edge = midpoints[np.argmin(mid_y if is_horizontal else mid_x + 0.3 * (axis < 2) * mid_y)]
    direction = np.eye(3)[axis]
    x, y = camera.project_xy(edge + TICKS[:, None] * direction)
    normal = np.array([y[0] - y[-1], x[-1] - x[0]])
    normal *= np.sign(normal @ [x[1], y[1]]) / max(float(np.hypot(*normal)), 1e-9)
    dx, dy = normal[0], -normal[1]
    # The side margin fits only one column of labels, so there the name goes between ticks.
    anchor, gap = (edge, 30) if is_horizontal else (edge + 2 * direction, 16)
    name = [AXIS_NAMES[axis]]
    return [
        Labels(x, y, [Num(tick) for tick in TICKS], dx=13 * dx, dy=12 * dy, tone="muted", size=11),
        Labels(*camera.project_xy(anchor), name, dx=gap * dx, dy=gap * dy, size=14, bold=True),
    ]
