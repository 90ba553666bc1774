"""Marks for a clustering: Voronoi cells, assignment lines, trajectories and centres."""

from collections.abc import Sequence

import numpy as np

from pyml.algorithms.k_means import Clustering
from pyml.algorithms.k_means_steps import assign_labels
from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.plane.regions import make_grid_points
from pyml.scene import (
    CLASS_TONES,
    Cell,
    Contours,
    Dots,
    Labels,
    Line,
    Mark,
    Raster,
    quantize_opacity,
)

TONES = (*CLASS_TONES, "accent", "muted")
MAX_K = len(TONES)
PROBE_POINTS = make_grid_points(12)
RASTER_SIDE, SAMPLES_PER_PIXEL_SIDE = 64, 3


def get_tones(labels: Ints) -> list[str]:
    return [TONES[label] for label in labels.tolist()]


def format_indices(centres: Floats) -> list[str]:
    return [str(index + 1) for index in range(len(centres))]


def get_link(index: int) -> str:
    return f"centres-{index}"  # The link id of that centre's handle.


def make_centre_cell(index: int) -> Cell:
    return Cell(str(index + 1), tone=TONES[index], link=get_link(index))


def draw_voronoi_cells(centres: Floats) -> list[Mark]:
    """Return the regions that `assign_labels` gives the centres."""
    return _draw_polygons(centres) if _is_euclidean(centres) else _draw_rasters(centres)


def _is_euclidean(centres: Floats) -> bool:
    """Return whether `assign_labels` picks a centre at the minimum Euclidean distance."""
    labels = assign_labels(PROBE_POINTS, centres)
    distances = np.hypot(*(PROBE_POINTS - centres[:, None]).T)
    assigned = distances[np.arange(len(labels)), labels]
    return bool((assigned <= distances.min(axis=1) + 1e-9).all())


def _draw_rasters(centres: Floats) -> list[Mark]:
    """Return a fill and a contour for each region. Supersampling smooths their edges."""
    side, factor = RASTER_SIDE, SAMPLES_PER_PIXEL_SIDE
    points = make_grid_points(side * factor) * (1 - 1 / (side * factor))
    labels = assign_labels(points, centres).reshape(side, factor, side, factor)
    edge, last_sample = MAX_COORDINATE, MAX_COORDINATE * (1 - 1 / side)
    fill_box = (-edge, -edge, edge, edge)
    contour_box = (-last_sample, -last_sample, last_sample, last_sample)
    marks: list[Mark] = []
    for index, tone in enumerate(TONES[: len(centres)]):
        coverage = (labels == index).mean(axis=(1, 3))
        marks += [
            Raster(quantize_opacity(0.1 * coverage), *fill_box, tone=tone, smooth=True),
            Contours(quantize_opacity(coverage), *contour_box, tone=tone, opacity=0.4, width=1),
        ]
    return marks


def _draw_polygons(centres: Floats) -> list[Mark]:
    """Return a polygon for each distinct centre whose Voronoi cell intersects the plot."""
    sites = [complex(x, y) for x, y in centres.tolist()]
    marks: list[Mark] = []
    for index, centre in enumerate(sites):
        vertices = [MAX_COORDINATE * vertex for vertex in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]
        for other in sites:
            vertices = _clip_polygon(vertices, centre, other)
        if vertices and centre not in sites[:index]:
            outline = np.array([*vertices, vertices[0]])
            x, y = outline.real, outline.imag
            marks.append(Line(x, y, tone=TONES[index], fill=0.1, opacity=0.4, width=1))
    return marks


def _clip_polygon(vertices: list[complex], centre: complex, other: complex) -> list[complex]:
    """Clip a polygon to the half-plane that is closer to `centre` than to `other`."""
    margins = [abs(vertex - other) ** 2 - abs(vertex - centre) ** 2 for vertex in vertices]
    clipped = []
    for i, (vertex, margin) in enumerate(zip(vertices, margins, strict=True)):
        if (margin < 0) != (margins[i - 1] < 0):
            clipped.append(vertex + (vertices[i - 1] - vertex) * margin / (margin - margins[i - 1]))
        if margin >= 0:
            clipped.append(vertex)
    return clipped


def draw_assignments(X: Floats, clustering: Clustering) -> list[Mark]:
    marks: list[Mark] = []
    for index, centre in enumerate(clustering.centres):
        # One polyline through the centre renders much faster than a segment per point.
        path = X[clustering.labels == index].repeat(2, axis=0)
        path[::2] = centre
        marks.append(Line(*path.T, tone=TONES[index], width=1, opacity=0.4, link=get_link(index)))
    return marks


def draw_trajectories(history: Sequence[Floats]) -> list[Mark]:
    """Return each centre's path. `history` has an array of shape (k, 2) for each step."""
    paths = np.stack(history, axis=1)
    return [
        *(Line(*path.T, tone="ink", width=1.5, link=get_link(i)) for i, path in enumerate(paths)),
        Dots(*paths.reshape(-1, 2).T, tone="ink", size=2.5),
    ]


def draw_centres(centres: Floats) -> list[Mark]:
    x, y = centres.T
    return [
        Dots(x, y, tone="ink", size=10, front=True),
        Labels(x, y, format_indices(centres), tone="paper", bold=True, front=True),
    ]
