"""The margin and the support vectors of one binary classifier in the plane."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_CLASS_COUNT, MAX_COORDINATE
from pyml.lab import Run
from pyml.plane.regions import make_grid_points, regions
from pyml.scene import Contours, Dots, Mark, Segments, get_class_tones, quantize_opacity

DENSE_VECTOR_COUNT = 150  # More support vectors get a coarser grid and smaller rings.


def get_points_name(run: Run) -> str:
    return "lift_points" if run["mode"] == "lift" else "points"


def get_support_rows(run: Run) -> Ints:
    """Return the row indices, among all points, of the binary classifier's support vectors."""
    training = np.flatnonzero(run[get_points_name(run)][:, 3] == 0)
    return np.asarray(training[run.output["duel"]["support"]])


def is_linear(run: Run) -> bool:
    return run.output["svm"] is run.model and run.model.kernel == "linear"


def compute_normal(binary: dict[str, Any]) -> Floats:
    """Return a linear kernel's feature weights: the weighted sum of the support vectors."""
    return np.asarray(binary["weights"] @ binary["vectors"])


class BinaryModel(NamedTuple):
    """Predicts with the experiment's `decision_values`, which skips scikit-learn's slow checks."""

    experiment: Any
    model: Any
    binary: dict[str, Any]

    def predict_shares(self, X: Floats) -> Floats:
        """Return class shares of shape (len(X), class_count), which approach 0.5 in the margin."""
        shares = np.zeros((len(X), MAX_CLASS_COUNT))
        score = np.tanh(self.experiment.decision_values(self.model, self.binary, X) / 2)
        shares[:, self.binary["classes"]] = np.column_stack([1 - score, 1 + score]) / 2
        return shares


def make_plane_marks(run: Run) -> tuple[list[Mark], bool]:
    """Return the marks, and whether they were sampled on a coarse grid."""
    binary = run.output.get("duel")
    if binary is not None and len(run.output["svm"].classes_) == 2:
        model = BinaryModel(run.experiment, run.model, binary)
        background, is_rough = regions(run, model, BinaryModel.predict_shares)
    else:
        background, is_rough = regions(run, run.model)
    if binary is None:
        return background, is_rough
    marks = [replace(m, tone="ink") if isinstance(m, Contours) else m for m in background]
    is_dense = run.output["support_vectors"] > DENSE_VECTOR_COUNT
    if is_linear(run):
        marks += _make_linear_margin(binary)
    else:
        grid_size = (25 if is_rough else 65) if is_dense else (33 if is_rough else 97)
        marks += run.cached(_make_kernel_margin, run.experiment, run.model, binary, grid_size)
    rows = get_support_rows(run)
    rings = Dots(
        *run[get_points_name(run)][rows, :2].T,
        size=6 if is_dense else 9,
        opacity=0.4 if is_dense else None,
        hollow=True,
        link=[f"point-{row}" for row in rows.tolist()],
    )
    return [*marks, rings], is_rough


def _make_linear_margin(binary: dict[str, Any]) -> list[Mark]:
    weights = compute_normal(binary)
    length = np.hypot(*weights)
    if length < 1e-6:
        return []
    centres = np.outer(np.array([-1, 1]) - binary["bias"], weights) / length**2
    direction = 2 * MAX_COORDINATE * np.array([-weights[1], weights[0]]) / length
    tones = get_class_tones(binary["classes"])
    return [Segments(*(centres - direction).T, *(centres + direction).T, tone=tones, dashed=True)]


def _make_kernel_margin(
    experiment: Any, model: Any, binary: dict[str, Any], size: int
) -> list[Mark]:
    values = experiment.decision_values(model, binary, make_grid_points(size)).reshape(size, size)
    # A coarse grid needs a wide range, so that adjacent samples are not both clipped.
    value_range = 250 / size
    corners = -MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE
    return [
        Contours(
            quantize_opacity(0.5 + (values - level) / value_range), *corners, tone=tone, dashed=True
        )
        for level, tone in zip((-1, 1), get_class_tones(binary["classes"]), strict=True)
    ]
