"""The 3D plot of the points with their third feature, and of the separating plane."""

from itertools import combinations, product
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.svm.margin import compute_normal, get_support_rows
from pyml.plane.regions import make_grid_points
from pyml.scene import Axis, Dots, Labels, Line, Mark, Orbit, Plot, Segments, Text, get_class_tones
from pyml.scene.space import CAMERA_DISTANCE, project_points

BOX_HEIGHT = 1.6  # The box's floor is 2 by 2.
MESH_SIZE = 25
MAX_STEM_COUNT = 200
CORNERS = np.array(list(product([0, 1], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.abs(a - b).sum() == 1])
# Shape (radii, angles, 2). Lifted, it is the wireframe, and sets the box's height.
_ANGLES = np.linspace(0, 2 * np.pi, 37)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
POLAR_GRID = np.linspace(0, MAX_COORDINATE, 11)[:, None, None] * _DIRECTIONS


class BoxProjection:
    """Projects rows of x₁, x₂ and x₃ to screen coordinates."""

    def __init__(self, surface: Floats, height_scale: float, view: Floats) -> None:
        surface = np.where(np.isfinite(surface), surface, 0)  # An edited feature may have poles.
        self.low, self.view = surface.min(axis=0), view
        self.size = np.maximum(surface.max(axis=0) - self.low, 1e-9)
        self._scale = np.array([2, 2, BOX_HEIGHT * max(height_scale, 1e-6)]) / self.size
        self._corner = np.array([-1, -1, -BOX_HEIGHT / 2])

    def project(self, lifted: Floats) -> Any:
        return project_points((lifted - self.low) * self._scale + self._corner, self.view)

    def drop_to_floor(self, lifted: Floats) -> Floats:
        return np.asarray(np.where([True, True, False], lifted, self.low))

    def make_segments(self, ends: Floats, **style: Any) -> Segments:
        """`ends` has shape (segments, 2, 3)."""
        x, y, _, _ = self.project(ends)
        return Segments(x[:, 0], y[:, 0], x[:, 1], y[:, 1], **style)

    def locate_camera(self) -> Floats:
        camera = -CAMERA_DISTANCE * project_points(np.eye(3), self.view).depth
        return np.asarray((camera - self._corner) / self._scale + self.low)


def plot_lifted_points(run: Run) -> Plot:
    def lift(X: Floats) -> Floats:
        return np.asarray(run.experiment.lift(X, run["third"]))

    wireframe = lift(POLAR_GRID.reshape(-1, 2))
    box, points = BoxProjection(wireframe, run["raised"], run["view"]), run["lift_points"]
    lifted, query = lift(points[:, :2]), lift(run["query"][None])
    marks = _make_background(box, wireframe.reshape(*POLAR_GRID.shape[:2], 3))
    if len(points) <= MAX_STEM_COUNT:
        stems = np.stack([box.drop_to_floor(lifted), lifted], axis=1)
        tones = get_class_tones(points[:, 2].astype(int))
        marks.append(box.make_segments(stems, tone=tones, width=1, opacity=0.25))

    is_behind = np.zeros(len(points), dtype=bool)
    plane: list[Mark] = []
    rings: list[Mark] = []
    if has_plane(run):
        weights, bias = compute_normal(run.output["duel"]), run.output["duel"]["bias"]
        is_behind = (lifted @ weights + bias > 0) != (box.locate_camera() @ weights + bias > 0)
        curve = intersect_surface(lift(make_grid_points(MESH_SIZE)), weights, bias)
        boundary = box.drop_to_floor(curve)
        marks.append(box.make_segments(boundary, tone="ink", width=1.5, opacity=0.55))
        intersection = box.make_segments(curve, tone="accent", width=2.5)
        plane = [*_make_plane_polygon(box, weights, bias), intersection]
        if len(rows := get_support_rows(run)) <= MAX_STEM_COUNT:
            rings = [Dots(*box.project(lifted[rows])[:2], size=8.5, hollow=True, opacity=0.7)]

    x, y, _, _ = box.project(query)
    query_stem = np.stack([box.drop_to_floor(query), query], axis=1)
    marks += [
        _make_dots(box, points, lifted, is_behind),
        *plane,
        _make_dots(box, points, lifted, ~is_behind),
        *rings,
        box.make_segments(query_stem, tone="accent", dashed=True),
        Dots(x, y, tone="accent", size=8, link="query-0"),
        Labels(x, y, ["?"], tone="paper", bold=True),
    ]
    return Plot(
        marks,
        Axis(-1.65, 1.65),
        Axis(-1.5, 1.3),
        Text("space.description"),
        inputs=[Orbit("view")],
        aspect=3.3 / 2.8,
        keep_aspect=True,
        clip=True,
    )


def has_plane(run: Run) -> bool:
    """Return whether the SVM is linear, and no pipeline transforms its input."""
    svm = run.output.get("svm")
    return svm is not None and svm is run.model.classifier and svm.kernel == "linear"


def _make_background(box: BoxProjection, grid: Floats) -> list[Mark]:
    """Return the floor, the axis labels and the wireframe of the third feature's surface."""
    floor = box.project(box.low + CORNERS[[0, 2, 6, 4, 0]] * box.size)
    wireframe = [box.project(grid[2::2]), box.project(grid.transpose(1, 0, 2)[3::3])]
    lines = [(_join_lines(line.x), _join_lines(line.y)) for line in wireframe]
    z_axis = box.low + np.array([[[0, 1, 0], [0, 1, 1]]]) * box.size
    label_positions = [
        [0, -1.2 * MAX_COORDINATE, box.low[2]],
        [1.2 * MAX_COORDINATE, 0, box.low[2]],
        z_axis[0, 1],
    ]
    x, y, _, _ = box.project(np.array(label_positions))
    return [
        Line(floor.x, floor.y, tone="faint", fill=0.35, width=1),
        *(Line(*line, tone="muted", width=0.7, opacity=0.45) for line in lines),
        box.make_segments(z_axis, tone="muted", width=1),
        Labels(x, y, ["x₁", "x₂", "x₃"], dy=[0, 0, -10], tone="muted"),
    ]


def _join_lines(rows: Floats) -> Floats:
    """Concatenate `rows`, each followed by a NaN that breaks the line."""
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def _make_dots(box: BoxProjection, points: Floats, lifted: Floats, mask: np.ndarray) -> Dots:
    projected = box.project(lifted)
    rows = np.flatnonzero(mask)[np.argsort(-projected.depth[mask])]
    return Dots(
        projected.x[rows],
        projected.y[rows],
        tone=get_class_tones(points[rows, 2].astype(int)),
        size=(4.5 if len(points) <= MAX_STEM_COUNT else 2.5) * np.sqrt(projected.scale[rows]),
        hollow=points[rows, 3] == 1,
        link=[f"point-{row}" for row in rows.tolist()],
    )


def intersect_edges(edges: Floats, weights: Floats, bias: float) -> Floats:
    """Return the intersections of the plane with `edges` of shape (..., 2, 3)."""
    values = edges @ weights + bias
    is_crossed = (values[..., 0] > 0) != (values[..., 1] > 0)
    (start, end), (first, second) = edges[is_crossed].transpose(1, 0, 2), values[is_crossed].T
    return np.asarray(start + (end - start) * (first / (first - second))[:, None])


def intersect_surface(surface: Floats, weights: Floats, bias: float) -> Floats:
    """Return the intersection of the plane with `surface`, of shape (segments, 2, 3)."""
    mesh = surface.reshape(MESH_SIZE, MESH_SIZE, 3)
    a, b, c, d = mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]
    # A plane intersects two edges of a triangle or none, so intersections come in pairs.
    edges = np.stack([a, b, b, c, c, a, a, c, c, d, d, a], axis=2).reshape(-1, 2, 3)
    return intersect_edges(edges, weights, bias).reshape(-1, 2, 3)


def _make_plane_polygon(box: BoxProjection, weights: Floats, bias: float) -> list[Mark]:
    corners = intersect_edges(box.low + EDGES * box.size, weights, bias)
    if len(corners) < 3:
        return []
    x, y, _, _ = box.project(corners)
    order = np.argsort(np.arctan2(y - y.mean(), x - x.mean()))
    order = np.append(order, order[0])
    return [Line(x[order], y[order], tone="accent", fill=0.2, width=1)]
