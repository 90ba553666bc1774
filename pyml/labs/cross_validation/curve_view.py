"""The learning curve: training and validation scores by training set size."""

from typing import Any

import numpy as np

from pyml.evaluation.scores import diagnosis
from pyml.lab import Run
from pyml.scene import (
    Axis,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Scene,
    Segments,
    Text,
)

STYLES = {"train": ("muted", -16), "cv": ("accent", 18)}  # The tone and the label's y offset.


def make_curve_scene(run: Run) -> Scene:
    y, points = run.experiment.y, run.models["curve"]
    baseline = np.bincount(y).max() / len(y)
    marks: list[Mark] = [
        Segments(0, baseline, len(y), baseline, tone="muted", dashed=True),
        Labels(len(y), baseline, [Text("plane.baseline")], anchor="end", dx=-6, dy=-11),
    ]
    if points:
        marks += [mark for name in STYLES for mark in _make_curve_marks(run, name)]
    plot = Plot(
        marks,
        Axis(0, len(y), Text("curve.size")),
        Axis(0.2, 1.05, Text("luck.accuracy"), format=".0%"),
        Text("curve.title"),
    )
    is_complete = len(points) == len(run.experiment.SHARES)
    last: Any = run.output["curve"][-1] if is_complete else {"train": None, "cv": None}
    return Scene(
        Panel(Text("curve.title"), [plot, Note(Text("curve.key", k=len(run.model["splits"])))]),
        [
            Controls(["depth", "k", "seed"]),
            Figures([Figure(Text(f"curve.{name}"), Num(last[name], ".1%")) for name in STYLES]),
            diagnosis(last["train"], last["cv"], baseline, run.experiment.BEST_POSSIBLE),
        ],
    )


def _make_curve_marks(run: Run, name: str) -> list[Mark]:
    tone, dy = STYLES[name]
    sizes = np.array([point["size"] for point in run.models["curve"]])
    scores = np.array([point[name] for point in run.models["curve"]])
    means, deviations = scores.mean(axis=1), scores.std(axis=1)
    band = np.r_[means + deviations, (means - deviations)[::-1]].clip(0.2, 1)
    tips = [Text("curve.tip", size=n, score=mean) for n, mean in zip(sizes, means, strict=True)]
    return [
        Line(np.r_[sizes, sizes[::-1]], band, tone=tone, fill=0.12, width=0),
        Line(sizes, means, tone=tone, width=3, dashed=name == "train"),
        Dots(sizes, means, tone=tone, size=4.5, tip=tips),
        Labels(
            sizes[-1], means[-1], [Text(f"curve.{name}")], dy=dy, tone=tone, bold=True, halo=True
        ),
    ]
