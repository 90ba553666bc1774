"""Parts that the tabs share: the strip plot, the threshold handle and the confusion matrix."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml.evaluation.lanes import GOLDEN_RATIO
from pyml.lab import Run
from pyml.scene import (
    Axis,
    Cell,
    Dots,
    Handles,
    Labels,
    Num,
    Plot,
    Rects,
    Segments,
    Table,
    Text,
    get_class_tones,
)

OUTCOMES = ["fn", "tp", "tn", "fp"]  # The strip plot's quadrants, in row-major order.


def set_threshold(threshold: float) -> dict[str, Any]:
    return {"threshold": float(threshold)}


def make_handle() -> Handles:
    return Handles("threshold", Text("threshold"), along="x", at=0, text="↔")


def make_strip_plot(run: Run, subset: str) -> Plot:
    """Plot scores, malignant above benign. The quadrants match the confusion matrix's cells."""
    labels, scores = run.model["scored"][subset]
    counts, threshold = run.output["scores"][subset], run.output["threshold"]
    rank = np.lexsort((scores, labels)).argsort()
    heights = (2 * labels - 1) * (0.14 + 0.54 * (rank * GOLDEN_RATIO % 1))
    outcomes = 2 * (1 - labels) + (scores >= threshold)
    # With an edited alarm rule, the threshold line may no longer separate the outcomes.
    has_quadrants = np.bincount(outcomes, minlength=4).tolist() == [counts[key] for key in OUTCOMES]
    links = [OUTCOMES[outcome] for outcome in outcomes.tolist()]
    left, right = -0.02, 1.02
    return Plot(
        [
            Rects(
                [left, threshold] * 2,
                [0.02, 0.02, -0.02, -0.02],
                [threshold, right] * 2,
                [1, 1, -1, -1],
                tone=["orange", "well", "well", "orange"] if has_quadrants else "well",
                opacity=[0.16, 0.6, 0.6, 0.16] if has_quadrants else 0.6,
                link=OUTCOMES if has_quadrants else None,
            ),
            Dots(
                scores,
                heights.round(3),
                tone=get_class_tones(labels),
                size=4,
                link=links if has_quadrants else None,
            ),
            Segments(threshold, -1, threshold, 1, tone="accent", width=2.5),
            Labels(
                [left, right] * 2,
                [0.87, 0.87, -0.87, -0.87],
                [Text(f"outcome.{name}", count=counts[name]) for name in OUTCOMES],
                anchor=["start", "end"] * 2,
                dx=[6, -6] * 2,
                bold=True,
                halo=True,
            ),
        ],
        Axis(left, right, Text("strip.axis"), ticks=[0, 0.25, 0.5, 0.75, 1], format="g"),
        Axis(-1, 1),
        Text("strip.description", **counts),
        inputs=[make_handle()] if subset == "validation" else None,
        aspect=1.5,
        cover=subset == "validation",
    )


def make_confusion_table(counts: Mapping[str, Any], spec: str = "d") -> Table:
    def make_cell(name: str) -> Cell:
        text = [Text(f"matrix.{name}"), " ", Num(counts[name], spec)]
        return Cell(text, tint="orange" if name[0] == "f" else None, link=name)

    return Table(
        ["", Text("matrix.clear"), Text("matrix.alarm")],
        [
            [Cell(Text("matrix.malignant"), tone="red"), make_cell("fn"), make_cell("tp")],
            [Cell(Text("matrix.benign"), tone="blue"), make_cell("tn"), make_cell("fp")],
        ],
    )
