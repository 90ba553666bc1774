"""The surfaces of a classifier's 3-D decision regions, as sets of small patches.

They depend on the model but not on the view, so rotating needs no new predictions.
"""

from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_CLASS_COUNT
from pyml.datasets.solids import MAX_COORDINATE
from pyml.plane.neighbours import predict_shares_with_tie_break


class Surface(NamedTuple):
    label: int
    positions: Floats
    normals: Floats  # Outward unit vectors.
    areas: Floats


def compute_fields(model: Any, points: Floats, side: int, as_clouds: bool) -> dict[int, Floats]:
    """Return a field for each class that is positive in its region, from a `side`³ grid.

    `as_clouds` restricts the regions to the vicinity of the training points.
    """
    steps = np.linspace(-MAX_COORDINATE, MAX_COORDINATE, side)
    positions = np.stack(np.meshgrid(steps, steps, steps, indexing="ij"), axis=-1)
    training = points[points[:, -1] == 0]
    density = _estimate_density(training, steps) if as_clouds else np.ones(positions.shape[:3])
    mask = blur_array((density > 0).astype(np.float32), range(3)) > 0
    shares = np.zeros((*mask.shape, MAX_CLASS_COUNT), np.float32)
    shares[mask] = predict_shares_with_tie_break(model, positions[mask])
    shares = np.ascontiguousarray(np.moveaxis(shares, -1, 0))
    fields = {}
    for label in np.flatnonzero(shares.any(axis=(1, 2, 3))).tolist():
        margin = shares[label] - np.delete(shares, label, axis=0).max(axis=0)
        field = np.minimum(margin, density).astype(np.float32)
        if as_clouds:  # Close the surfaces at the walls of the box.
            field[[0, -1]] = field[:, [0, -1]] = field[:, :, [0, -1]] = -1
        fields[label] = _smooth_field(_upsample_field(field))
    return fields


def extract_surfaces(fields: dict[int, Floats], upsample: bool) -> list[Surface]:
    surfaces = [
        _extract_surface(label, _upsample_field(field) if upsample else field)
        for label, field in fields.items()
    ]
    return [surface for surface in surfaces if len(surface.areas)]


def _smooth_field(field: Floats) -> Floats:
    for _ in range(3):
        field = blur_array(field, range(3))
    return field


def _estimate_density(training: Floats, steps: Floats) -> Floats:
    """Return a log-density clipped to [-1, 1], positive where some class is dense enough."""
    densities = []
    for label in set(training[:, -2].tolist()):
        members = training[training[:, -2] == label, :3]
        differences = members[:: 1 + len(members) // 30].T[:, :, None] - members.T[:, None, :]
        distances = np.sort(np.linalg.norm(np.ascontiguousarray(differences), axis=0), axis=1)
        bandwidth = np.clip(0.7 * distances[:, min(4, len(members) - 1)].mean(), 0.5, 1.3)
        # A 3-D Gaussian is the product of one Gaussian per axis.
        x, y, z = np.exp(-(((members.T[:, :, None] - steps) / bandwidth) ** 2) / 2).astype(
            np.float32
        )
        density = np.einsum("nij,nk->ijk", x[:, :, None] * y[:, None, :], z)
        densities.append(density * density.sum() / (density**2).sum())  # 1 is typical.
    return np.asarray(np.clip(np.log(np.max(densities, axis=0) / 0.7 + 1e-9), -1, 1))


def blur_array(values: Floats, axes: range) -> Floats:
    """Convolve `values` with the kernel [1, 2, 1] / 4 along each of `axes`."""
    for axis in axes:
        rows = values.swapaxes(0, axis)
        blurred = 2 * rows
        blurred[1:] += rows[:-1]
        blurred[:-1] += rows[1:]
        blurred[0] += rows[0]
        blurred[-1] += rows[-1]
        blurred *= 0.25
        values = blurred.swapaxes(0, axis)
    return values


def _upsample_field(field: Floats) -> Floats:
    """Insert the mean between adjacent samples, along all three axes."""
    for _ in range(3):
        upsampled = np.empty((2 * len(field) - 1, *field.shape[1:]), field.dtype)
        upsampled[::2], upsampled[1::2] = field, (field[:-1] + field[1:]) / 2
        field = upsampled.transpose(1, 2, 0)
    return np.ascontiguousarray(field)


def _extract_surface(label: int, field: Floats) -> Surface:
    """Return a patch for each sign change of `field` between adjacent samples."""
    side, values = len(field), field.ravel()
    step, strides = 2 * MAX_COORDINATE / (side - 1), np.array([side * side, side, 1])
    positions, normals, areas = [], [], []
    for axis in range(3):
        changes = np.diff(field > 0, axis=axis)
        cells = np.column_stack(np.unravel_index(np.flatnonzero(changes), changes.shape))
        ends = np.array([cells, cells + np.eye(3, dtype=int)[axis]])
        indices = (ends * strides).sum(axis=-1)
        before, after = values[indices]
        t = (before / (before - after))[:, None]
        below, above = indices[..., None] - (ends > 0) * strides, indices[..., None]
        above = above + (ends < side - 1) * strides
        slopes = (values[below] - values[above]) * strides / (above - below)
        slope = (1 - t) * slopes[0] + t * slopes[1]
        normal = slope / np.maximum(np.linalg.norm(slope, axis=1, keepdims=True), 1e-12)
        positions.append((ends[0] + t * (ends[1] - ends[0])) * step - MAX_COORDINATE)
        normals.append(normal)
        # An oblique surface is crossed along all three axes. These weights sum to its area.
        areas.append(step**2 * np.abs(normal[:, axis]))
    # Column-major order, since rendering reads whole columns.
    arrays = (np.asfortranarray(np.concatenate(p), np.float32) for p in (positions, normals, areas))
    return Surface(label, *arrays)
