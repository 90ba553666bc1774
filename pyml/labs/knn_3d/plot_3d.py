"""The 3-D plot, whose marks are ordered from back to front."""

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.datasets.solids import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.knn_3d.axes_box import make_axes_box
from pyml.labs.knn_3d.camera import Camera
from pyml.labs.knn_3d.neighbourhood import OUTLINES, make_ball_marks, make_boundary_dots
from pyml.labs.knn_3d.regions import render_regions
from pyml.labs.knn_3d.shading import render_floor_shadows
from pyml.plane.neighbours import Neighbours, find_tie_breaker
from pyml.scene import Axis, Dots, Handles, Input, Labels, Mark, Orbit, Plot, Text, get_class_tones

LEFT, RIGHT, BOTTOM, TOP = -1.71, 1.53, -1.8, 1.5


def plot_space(run: Run, neighbours: Neighbours, field: Floats | None) -> tuple[Plot, bool]:
    """Return the plot, and whether its regions are drawn at reduced resolution."""
    points, query, camera = run.models["points"], run["query"], Camera(run["view"])
    regions, is_rough = render_regions(run)
    others = np.delete(np.arange(len(points)), neighbours.indices)
    is_behind = camera.project(points[others, :3]).depth > camera.project(query).depth
    marks = [
        *run.cached(render_floor_shadows, points, run["view"]),
        *regions,
        *run.cached(make_axes_box, run["view"]),
        *_make_drop_line(camera, query, neighbours),
        _make_dots(camera, points, others[is_behind]),
        *_make_neighbourhood(run, camera, neighbours, field),
        _make_dots(camera, points, others[~is_behind]),
        *_mark_tie_breaker(run, camera, neighbours),
    ]
    plot = Plot(
        marks,
        Axis(LEFT, RIGHT),
        Axis(BOTTOM, TOP),
        Text("picture.description", count=len(points)),
        inputs=[Orbit("view"), *_make_query_handle(camera, query)],
        aspect=(RIGHT - LEFT) / (TOP - BOTTOM),
        keep_aspect=True,
        clip=True,
        cover=True,
    )
    return plot, is_rough


def _make_dots(camera: Camera, points: Floats, indices: Ints, is_highlighted: bool = False) -> Dots:
    """Return dots sorted from far to near. Size and opacity decrease with depth."""
    indices = indices[np.argsort(-camera.project(points[indices, :3]).depth)]
    rows = points[indices]
    projected = camera.project(rows[:, :3])
    radius = 5.2 if is_highlighted else 3.6 * min(1, (200 / len(points)) ** 0.25)
    return Dots(
        *camera.project_xy(rows[:, :3]),
        tone=get_class_tones(rows[:, 3].astype(int)),
        size=(radius * np.sqrt(camera.zoom) * (projected.scale / camera.zoom) ** 1.7).round(1),
        opacity=None if is_highlighted else (0.72 - 0.34 * projected.depth).clip(0.3, 1).round(2),
        hollow=rows[:, 4] == 1,
        link=[f"point-{index}" for index in indices] if is_highlighted else None,
    )


def _make_neighbourhood(
    run: Run, camera: Camera, neighbours: Neighbours, field: Floats | None
) -> list[Mark]:
    if not len(neighbours.rows):
        return []
    if neighbours.metric:
        back, front = make_ball_marks(camera, run["query"], neighbours.radius, neighbours.metric)
    else:
        assert field is not None
        back, front = make_boundary_dots(camera, field)
    weights = np.nan_to_num(neighbours.weights).clip(min=1e-100)
    segments = camera.make_segments(
        run["query"],
        neighbours.rows[:, :3],
        tone=get_class_tones(neighbours.labels),
        width=1 + (2.5 if run["weighted"] else 0.8) * weights / weights.max(),
        link=neighbours.links,
    )
    dots = _make_dots(camera, run.models["points"], neighbours.indices, is_highlighted=True)
    return [*back, segments, dots, *front]


def _make_drop_line(camera: Camera, query: Floats, neighbours: Neighbours) -> list[Mark]:
    """Return a vertical line from the query to the floor, and a standard metric's projection."""
    base = np.array([*query[:2], -MAX_COORDINATE])
    marks: list[Mark] = [
        camera.make_segments(query, base, tone="accent", opacity=0.7, width=1.2, dashed=True),
        Dots(*camera.project_xy(base), tone="accent", size=2.5),
    ]
    if neighbours.metric is None:
        return marks
    outline = query[:2] + neighbours.radius * OUTLINES[neighbours.metric]
    vertices = np.insert(outline.clip(-MAX_COORDINATE, MAX_COORDINATE), 2, -MAX_COORDINATE, axis=1)
    return [camera.make_line(vertices, "accent", 0.35, 1, fill=0.1), *marks]


def _mark_tie_breaker(run: Run, camera: Camera, neighbours: Neighbours) -> list[Mark]:
    """Highlight the nearest neighbour among the tied classes, which breaks the tie."""
    rank = find_tie_breaker(run, neighbours)
    if rank is None:
        return []
    x, y = camera.project_xy(neighbours.rows[rank, :3])
    return [
        Dots(x, y, size=11, hollow=True),
        Labels(x, y, [Text("picture.decides")], dy=-24, size=13, bold=True, halo=True),
    ]


def _make_query_handle(camera: Camera, query: Floats) -> list[Input]:
    """Return a handle that moves the query in the image plane, unless it is outside the plot."""
    x, y, _, scale = camera.project(query)
    if not (LEFT - 0.05 < x < RIGHT + 0.05 and BOTTOM - 0.05 < y < TOP + 0.05):
        return []
    directions = np.array([camera.right, camera.up]) * scale / MAX_COORDINATE
    return [Handles("query", Text("plane.query"), text="?", directions=directions)]
