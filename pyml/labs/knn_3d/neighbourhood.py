"""The neighbourhood as a translucent ball of the metric, whose radius is the k-th distance."""

from functools import cache
from itertools import product

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.solids import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.knn_3d.camera import LIGHT_DIRECTION, Camera
from pyml.labs.knn_3d.surfaces import extract_surfaces
from pyml.plane.level_sets import compute_level_field
from pyml.plane.neighbours import measure_distances
from pyml.scene import Dots, Mark, Raster, quantize_opacity

ANGLES = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
SQUARE = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]])
# The unit ball's projection along any axis.
OUTLINES = {"euclidean": CIRCLE, "manhattan": DIAMOND, "chebyshev": SQUARE}
GRID_SIZE = 41
MAX_DOT_COUNT = 2000

Layers = tuple[list[Mark], list[Mark]]  # The marks behind the neighbours, and those in front.


def sample_neighbourhood(run: Run, radius: float) -> Floats:
    """Return a field over the box, with an axis per feature, that is positive within `radius`."""
    steps = np.linspace(-MAX_COORDINATE, MAX_COORDINATE, GRID_SIZE)
    grid = np.array(np.meshgrid(steps, steps, steps, indexing="ij"))
    distances = measure_distances(run, run["query"], grid.reshape(3, -1).T)
    return compute_level_field(distances.reshape(grid.shape[1:]), radius)


def make_boundary_dots(camera: Camera, field: Floats) -> Layers:
    """Return dots on the surface at which `field` changes its sign."""
    back: list[Mark] = []
    front: list[Mark] = []
    for surface in extract_surfaces({0: field}, upsample=False):
        step = 1 + len(surface.positions) // MAX_DOT_COUNT
        positions = surface.positions[::step]
        is_front = camera.is_front_facing(positions, surface.normals[::step])
        for layer, mask, opacity in [(back, ~is_front, 0.25), (front, is_front, 0.7)]:
            x, y = camera.project_xy(positions[mask])
            layer.append(Dots(x, y, tone="accent", size=1.3, opacity=opacity))
    return back, front


def make_ball_marks(camera: Camera, centre: Floats, radius: float, metric: str) -> Layers:
    if metric == "euclidean":
        return _make_sphere(camera, centre, radius)
    back: list[Mark] = []
    front: list[Mark] = []
    for face in _list_faces(metric):
        normal = face[:-1].mean(axis=0)
        vertices = centre + radius * face
        if camera.is_front_facing(vertices[0], normal):
            light = normal @ camera.light_direction / np.linalg.norm(normal)
            front.append(camera.make_line(vertices, "accent", 0.8, 1.5, fill=0.19 - 0.14 * light))
        else:
            back.append(camera.make_line(vertices, "accent", 0.16, 1, fill=0.04))
    return back, front


@cache
def _list_faces(metric: str) -> list[Floats]:
    """Return closed vertex loops: of an octahedron for Manhattan, of a cube for Chebyshev."""
    if metric == "manhattan":
        return [np.diag(signs)[[0, 1, 2, 0]] for signs in product([-1.0, 1.0], repeat=3)]
    return [np.insert(SQUARE, axis, side, axis=1) for axis in range(3) for side in (-1, 1)]


def _make_sphere(camera: Camera, centre: Floats, radius: float) -> Layers:
    normals = np.concatenate(
        [np.vstack([np.insert(CIRCLE, axis, 0, axis=1), [np.nan] * 3]) for axis in range(3)]
    )
    circles = centre + radius * normals
    front_arcs = np.where(camera.is_front_facing(circles, normals)[:, None], circles, np.nan)
    outline = camera.make_line(_compute_silhouette(camera, centre, radius), "accent", 0.85, 1.5)
    box = outline.x.min(), outline.y.min(), outline.x.max(), outline.y.max()
    highlight, shade = _render_sphere()
    return (
        [
            Raster(highlight, *box, tone="paper", smooth=True),
            Raster(shade, *box, tone="accent", smooth=True),
            camera.make_line(circles, "accent", 0.2, 1),
        ],
        [camera.make_line(front_arcs, "accent", 0.5, 1.1), outline],
    )


def _compute_silhouette(camera: Camera, centre: Floats, radius: float) -> Floats:
    """Return the circle along which the view rays are tangent to the sphere."""
    distance = np.linalg.norm(camera.position - centre)
    to_camera = (camera.position - centre) / distance
    tangent = camera.right - (camera.right @ to_camera) * to_camera
    tangent /= np.linalg.norm(tangent)
    sine = min(float(radius / distance), 0.99)
    circle = CIRCLE @ np.array([tangent, np.cross(to_camera, tangent)])
    return np.asarray(centre + radius * (sine * to_camera + np.sqrt(1 - sine**2) * circle))


@cache
def _render_sphere(side: int = 64) -> tuple[np.ndarray, np.ndarray]:
    """Return the opacities of a lit sphere: of its highlight layer and of its tint layer."""
    x, y = np.meshgrid(*[(np.arange(side) + 0.5) * 2 / side - 1] * 2)
    mask = np.clip((1 - np.hypot(x, y)) * side / 2 + 0.5, 0, 1)
    z = np.sqrt(np.clip(1 - x**2 - y**2, 0, 1))
    light = np.clip(LIGHT_DIRECTION[0] * x + LIGHT_DIRECTION[1] * y - LIGHT_DIRECTION[2] * z, 0, 1)
    tint = 0.04 + 0.2 * (1 - light) + 0.26 * (1 - z) ** 2
    return quantize_opacity(mask * (0.62 + 0.36 * light**8)), quantize_opacity(mask * tint)
