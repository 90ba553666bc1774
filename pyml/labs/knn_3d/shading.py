"""Renders the regions' surfaces as translucent layers, and soft shadows on the floor."""

from collections.abc import Sequence

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.solids import MAX_COORDINATE
from pyml.labs.knn_3d.camera import Camera
from pyml.labs.knn_3d.surfaces import Surface, blur_array
from pyml.scene import CLASS_TONES, Mark, Raster, quantize_opacity
from pyml.scene.space import CAMERA_DISTANCE, Projected

EXTENT = 1.9  # At zoom 1, the axes box projects to within this distance of the centre.


class Canvas:
    """A square pixel grid that scales with the zoom, so that no gaps open between patches."""

    def __init__(self, camera: Camera, side: int) -> None:
        self.side, self.extent = side, EXTENT * camera.zoom
        self.pixel_size = 2 * self.extent / side

    def splat_points(self, points: Projected, weights: Sequence[Floats], blur_count: int) -> Floats:
        """Return a layer for each array of `weights`, splatted bilinearly and then blurred."""
        side, extent = self.side, self.extent
        x, y = (np.clip((v + extent) / self.pixel_size - 0.5, 0, side - 1.01) for v in points[:2])
        column, row = x.astype(np.intp), y.astype(np.intp)
        dx, dy = x - column, y - row
        pixels = (row * side + column + np.array([[0], [1], [side], [side + 1]])).ravel()
        factors = np.array([(1 - dx) * (1 - dy), dx * (1 - dy), (1 - dx) * dy, dx * dy])
        sums = [np.bincount(pixels, (factors * weight).ravel(), side * side) for weight in weights]
        layers: Floats = np.array(sums, np.float32).reshape(-1, side, side)
        for _ in range(blur_count):
            layers = blur_array(layers, range(1, 3))
        return layers

    def make_raster(self, opacity: Floats, tone: str) -> Raster:
        bounds = -self.extent, -self.extent, self.extent, self.extent
        return Raster(quantize_opacity(opacity), *bounds, tone=tone, smooth=True)


def render_surfaces(surfaces: Sequence[Surface], view: Floats, side: int) -> list[Mark]:
    if not surfaces:
        return []
    camera = Camera(view)
    canvas = Canvas(camera, side)
    layers = [_compute_thickness(surface, camera, canvas) for surface in surfaces]
    thickness, visibility = np.stack(layers, axis=1)
    total_opacity = 0.66 * (1 - np.exp(-thickness.sum(axis=0)))
    # Where regions overlap, the one nearer to the camera gets most of the opacity.
    opacities = total_opacity * visibility / np.maximum(visibility.sum(axis=0), 1e-9)
    marks: list[Mark] = []
    transmittance = np.ones_like(total_opacity)  # Of the rasters that are drawn later.
    for surface, opacity in zip(surfaces, opacities, strict=True):
        marks.insert(0, canvas.make_raster(opacity / transmittance, CLASS_TONES[surface.label]))
        transmittance -= opacity
    return marks


def _compute_thickness(surface: Surface, camera: Camera, canvas: Canvas) -> Floats:
    """Return each pixel's optical thickness, unweighted and weighted by proximity."""
    projected = camera.project(surface.positions)
    inverse_distance = projected.scale / camera.zoom / CAMERA_DISTANCE / MAX_COORDINATE
    to_camera = (camera.position - surface.positions) * inverse_distance[:, None]
    cosine = (surface.normals * to_camera).sum(axis=1)
    diffuse = (surface.normals * camera.light_direction).sum(axis=1).clip(0)
    abs_cosine = np.abs(cosine).clip(0, 1)
    rim = 0.22 * (1 - abs_cosine) ** 4  # Opacity is highest at grazing angles.
    is_front = cosine > 0
    shade = (1 - diffuse * diffuse) * (1 - 0.45 * diffuse)
    tint = np.where(is_front, 0.03 + 0.72 * shade, 0.04)
    pixel_areas = surface.areas * (projected.scale / MAX_COORDINATE / canvas.pixel_size) ** 2
    # Large regions are more transparent, so that they do not hide small ones.
    attenuation = max(1, float(surface.areas.sum()) / 220) ** 0.75
    weight = pixel_areas * (abs_cosine * tint + rim) * (1 - 0.25 * projected.depth) / attenuation
    visibility = weight * np.exp(-3 * projected.depth / attenuation**3) * np.where(is_front, 1, 0.3)
    return canvas.splat_points(projected, [weight, visibility], blur_count=2)


def render_floor_shadows(points: Floats, view: Floats, side: int = 64) -> list[Mark]:
    """Return each class's tinted shadow under a vertical light."""
    camera = Camera(view)
    elevation = (camera.position[2] + MAX_COORDINATE) / (
        CAMERA_DISTANCE * MAX_COORDINATE
    )  # Foreshortens the floor.
    if elevation <= 0:
        return []
    canvas = Canvas(camera, side)
    projected = camera.project(points[:, :3] * [1, 1, 0] - [0, 0, MAX_COORDINATE])
    labels = sorted(set(points[:, 3].astype(int).tolist()))
    weights = [(points[:, 3] == label) * 900 * elevation / len(points) for label in labels]
    floor = _compute_floor_mask(camera, canvas)
    densities = canvas.splat_points(projected, weights, blur_count=2)
    return [
        canvas.make_raster(0.22 * floor * (1 - np.exp(-density)), CLASS_TONES[label])
        for label, density in zip(labels, densities, strict=True)
    ]


def _compute_floor_mask(camera: Camera, canvas: Canvas) -> Floats:
    """Return 1 where a pixel's view ray hits the floor, fading to 0 at the floor's edge."""
    steps = ((np.arange(canvas.side) + 0.5) * canvas.pixel_size - canvas.extent) / camera.zoom
    x, y, z = (
        right * steps + up * steps[:, None] + CAMERA_DISTANCE * forward
        for right, up, forward in zip(camera.right, camera.up, camera.forward, strict=True)
    )
    length = (camera.position[2] + MAX_COORDINATE) / np.maximum(-z, 1e-6)
    hit_x, hit_y = camera.position[0] + length * x, camera.position[1] + length * y
    return np.asarray(
        np.clip((MAX_COORDINATE - np.maximum(np.abs(hit_x), np.abs(hit_y))) / 0.8, 0, 1)
    )
