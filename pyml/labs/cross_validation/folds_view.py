"""The validation samples of each fold, and the predictions of that fold's model."""

from typing import Any

import numpy as np

from pyml.evaluation.scores import score_figure
from pyml.lab import Run
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Raster,
    Rects,
    Row,
    Scene,
    Text,
    Working,
    get_class_tones,
    quantize_opacity,
)

MAX_FOLD_COUNT = 10
SPECIES = ["setosa", "versicolor", "virginica"]
LEFT, BOTTOM, RIGHT, TOP = 4.1, 1.8, 8.1, 4.6
PIXEL_SIZE = 0.05  # Sepals are measured to 0.1 cm, so a tree's thresholds fall between the pixels.


def make_folds_scene(run: Run) -> Scene:
    count = len(run.model["rounds"])
    k = len(run.model["splits"])
    title = Text("folds.round", number=count, k=k) if count else Text("folds.before")
    blocks: list[Block] = [_plot_folds(run), _make_working(run)]
    folds = Panel(Text("folds.title"), blocks, grow=1.15, first=True)
    sepals = Panel(title, [_plot_sepals(run), Note(_describe_fold(run), lines=3)])
    controls = Controls(["fold", "k", "depth", "stratify", "shuffle"])
    seed = Controls(["seed"] if run["shuffle"] else [])
    return Scene(Row([folds, sepals]), [controls, *_make_score_blocks(run), seed])


def _plot_folds(run: Run) -> Plot:
    """Plot one row per fold, with all samples in the order of the data set."""
    y, rounds = run.experiment.y, run.model["rounds"]
    held_out = [samples for _, samples in run.model["splits"]]
    rows = np.arange(len(held_out))
    samples = np.concatenate(held_out)
    sample_rows = np.repeat(rows, [len(fold) for fold in held_out])
    edges = np.r_[0, np.bincount(y).cumsum()]
    band, band_row = np.indices((len(SPECIES), len(rows))).reshape(2, -1)
    counts = [
        Text("score.count", right=fold["is_right"].sum(), total=len(fold["is_right"]))
        for fold in rounds
    ] + ["?"] * (len(rows) - len(rounds))
    is_current = rows == len(rounds) - 1
    names = [Text("folds.name", number=row + 1) for row in rows]
    marks: list[Mark] = [
        Rects(
            edges[band],
            band_row - 0.34,
            edges[band + 1],
            band_row + 0.34,
            tone=get_class_tones(band),
            opacity=0.16,
        ),
        Rects(
            samples,
            sample_rows - 0.34,
            samples + 1,
            sample_rows + 0.34,
            tone=get_class_tones(y[samples]),
            opacity=np.where(sample_rows < len(rounds), 1, 0.35),
        ),
        Labels((edges[:-1] + edges[1:]) / 2, -0.5, SPECIES, dy=-9),
        Labels(-2, rows, [Num(row + 1) for row in rows], anchor="end", dx=-5, bold=is_current),
        Labels(len(y) + 2, rows, counts, anchor="start", dx=5, bold=is_current),
        Rects(
            -1.5,
            rows - 0.45,
            len(y) + 1.5,
            rows + 0.45,
            tone="accent",
            opacity=0,
            outline=["ink" if has_outline else None for has_outline in is_current],
            corner=5,
            sets=[{"fold": row + 1} if row < MAX_FOLD_COUNT else None for row in rows.tolist()],
            tip=names,
        ),
    ]
    return Plot(
        marks,
        Axis(-2, len(y) + 2),
        Axis(len(rows) - 0.5, -0.5),
        Text("folds.title"),
        pad=(20, 72, 0, 22),
        cover=True,
    )


def _make_working(run: Run) -> Working:
    rounds = run.model["rounds"]
    if not rounds:
        return Working([Text("folds.waiting")], reserve=3)
    terms = " + ".join(f"{fold['is_right'].sum()}/{len(fold['is_right'])}" for fold in rounds)
    mean = Text("folds.mean", terms=terms, rounds=len(rounds), mean=run.output["mean"])
    return Working([mean, Text("folds.spread", points=100 * run.output["spread"])], reserve=3)


def _make_score_blocks(run: Run) -> list[Block]:
    rounds, label = run.model["rounds"], Text("folds.total")
    if not rounds:
        return [Figures([Figure(label, Num(None))]), Note("", lines=2)]
    is_correct = np.concatenate([fold["is_right"] for fold in rounds])
    if not _has_scored_held_out_rows(run):
        score = Text("score.count", right=is_correct.sum(), total=len(is_correct))
        return [Figures([Figure(Text("folds.other_total"), score)]), Note("", lines=2)]
    baseline = sum(fold["baseline"] for fold in rounds)
    return score_figure(label, int(is_correct.sum()), len(is_correct), baseline)


def _has_scored_held_out_rows(run: Run) -> bool:
    """Return whether each round has one result per held-out row. Edited code may score others."""
    pairs = zip(run.model["rounds"], run.model["splits"], strict=False)
    return all(len(fold["is_right"]) == len(held_out) for fold, (_, held_out) in pairs)


def _describe_fold(run: Run) -> Text:
    rounds = run.model["rounds"]
    if not rounds:
        return Text("folds.start")
    y, fitted = run.experiment.y, rounds[-1]["fitted"]
    training, held_out = run.model["splits"][len(rounds) - 1]
    fit_count = fitted.tree_.n_node_samples[0] if hasattr(fitted, "tree_") else len(training)
    if unseen := np.setdiff1d(y[held_out], getattr(fitted, "classes_", y[training])).tolist():
        return Text("folds.unseen", species=SPECIES[unseen[0]])
    if fit_count != len(training) or not _has_scored_held_out_rows(run):
        return Text("folds.other_rows", fitted=fit_count, scored=len(rounds[-1]["is_right"]))
    return Text("folds.key", training=len(training), held_out=len(held_out))


def _plot_sepals(run: Run) -> Plot:
    X, y, rounds = run.experiment.X, run.experiment.y, run.model["rounds"]
    marks: list[Mark] = [Dots(*X.T, tone=get_class_tones(y), size=4)]
    if rounds:
        training, held_out = run.model["splits"][len(rounds) - 1]
        errors = held_out[~rounds[-1]["is_right"]] if _has_scored_held_out_rows(run) else []
        marks = [
            *run.cached(_make_region_marks, rounds[-1]["fitted"]),
            Dots(*X[training].T, tone=get_class_tones(y[training]), size=3, opacity=0.55),
            Dots(*X[held_out].T, tone=get_class_tones(y[held_out]), size=5, hollow=True),
            Dots(*X[errors].T, tone="ink", size=9.5, hollow=True),
        ]
    return Plot(
        marks,
        Axis(LEFT, RIGHT, Text("folds.length")),
        Axis(BOTTOM, TOP, Text("folds.width")),
        Text("folds.description"),
    )


def _make_region_marks(fitted: Any) -> list[Mark]:
    x, y = np.meshgrid(
        np.arange(LEFT + PIXEL_SIZE / 2, RIGHT, PIXEL_SIZE),
        np.arange(BOTTOM + PIXEL_SIZE / 2, TOP, PIXEL_SIZE),
    )
    predictions = fitted.predict(np.column_stack([x.ravel(), y.ravel()])).reshape(y.shape)
    box = LEFT, BOTTOM, RIGHT, TOP
    return [
        Raster(quantize_opacity(0.16 * (predictions == label)), *box, tone=CLASS_TONES[label])
        for label in np.unique(predictions)
    ]
