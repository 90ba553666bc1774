"""The feature plot, marks and scores that the tabs share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.pets import CAT, Pets
from pyml.evaluation.scores import diagnosis, score_figure
from pyml.lab import Run
from pyml.labs.split.faces import draw_discs, draw_faces
from pyml.plane.regions import regions
from pyml.scene import Axis, Block, Mark, Note, Plot, Raster, Rects, Text, Words

FEATURE_MAX = 10  # Both features range from 0 to this value.
FACE_RADIUS = 0.25
TICKS = [0, 2, 4, 6, 8, 10]
SPECIES = ["cat", "dog"]
MAX_ACCURACY = 0.9  # The classes overlap, which limits the accuracy on unseen samples.


def make_feature_plot(run: Run, model: Any, marks: Sequence[Mark], **options: Any) -> Plot:
    background, _ = regions(run, model, area=(0, 0, FEATURE_MAX, FEATURE_MAX))
    frame = Rects(0, 0, FEATURE_MAX, FEATURE_MAX, opacity=0, outline="faint")
    layers: list[Mark] = [*map(_fade_mark, background), frame, *marks]
    x, y = (Axis(0, FEATURE_MAX, Text(name), ticks=TICKS) for name in ("weight", "snout"))
    return Plot(layers, x, y, Text("field"), aspect=1, keep_aspect=True, **options)


def _fade_mark(mark: Any) -> Any:
    """Lower the contrast of a decision region mark, so that the faces stand out."""
    return replace(mark, opacity=0.45) if isinstance(mark, Raster) else replace(mark, width=2)


def find_errors(model: Any, pets: Pets) -> np.ndarray:
    return np.asarray(model.predict(pets.X) != pets.y) if len(pets.y) else np.zeros(0, dtype=bool)


def count_correct(model: Any, pets: Pets) -> int:
    return int((~find_errors(model, pets)).sum())


def draw_pets(pets: Pets, centres: Floats, radius: float, is_linked: bool = False) -> list[Mark]:
    """Return faces with tooltips that give their feature values."""
    tips = [
        Text(f"tip.{SPECIES[label]}", weight=weight, snout=snout)
        for (weight, snout), label in zip(pets.X.tolist(), pets.y.tolist(), strict=True)
    ]
    links = [f"pet-{row}" for row in range(len(tips))] if is_linked else None
    return draw_faces(centres, pets.y, radius, tip=tips, link=links)


def draw_rings(centres: Floats, radius: float) -> list[Mark]:
    return [draw_discs(centres, radius * scale, opacity=0, outline="ink") for scale in (1.5, 1.56)]


def draw_results(run: Run, model: Any, pets: Pets, is_linked: bool = False) -> list[Mark]:
    """Return the faces, with a ring around each misclassified sample."""
    faces = run.cached(draw_pets, pets, pets.X, FACE_RADIUS, is_linked)
    return [*faces, *draw_rings(pets.X[find_errors(model, pets)], FACE_RADIUS)]


def count_baseline(training: Pets, pets: Pets) -> int:
    """Return how many of `pets` belong to the majority class of `training`."""
    return int((pets.y == np.bincount(training.y).argmax()).sum())


def make_score_blocks(label: Words, model: Any, training: Pets, pets: Pets) -> list[Block]:
    correct_count = count_correct(model, pets)
    return score_figure(label, correct_count, len(pets.y), count_baseline(training, pets))


def diagnose_fit(model: Any, training: Pets, held_out: Pets) -> Note:
    training_accuracy = count_correct(model, training) / len(training.y)
    baseline = count_baseline(training, training) / len(training.y)
    correct_count, total = count_correct(model, held_out), len(held_out.y)
    return diagnosis(training_accuracy, correct_count / total, baseline, MAX_ACCURACY, cases=total)


def make_one_class_notice(training: Pets) -> Note | None:
    cat_count = (training.y == CAT).sum()
    return Note(Text("one_class"), "notice") if cat_count in (0, len(training.y)) else None
