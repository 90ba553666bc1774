"""The tabs that evaluate the threshold on the test set, and the models on repeated splits."""

from typing import Any

from pyml.algorithms.interval import compute_wilson_interval
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.scores import counted, diagnosis, score_figure
from pyml.evaluation.seal import seal_blocks
from pyml.lab import Run
from pyml.labs.screening.formulas import get_fraction, matches_formula
from pyml.labs.screening.plotting import make_strip_plot
from pyml.scene import (
    Axis,
    Block,
    Column,
    Controls,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Text,
    Words,
)


def make_test_scene(run: Run) -> Scene:
    scores, test_count = run.output["scores"], len(run.model["scored"]["test"][0])
    subset = "test" if run["open_test"] else "validation"
    counts, total = scores[subset], len(run.model["scored"][subset][0])
    key = "final.strip" if run["open_test"] else "strip.title"
    title = Text(key, count=total, threshold=run.output["threshold"])
    correct, benign = counts["tp"] + counts["tn"], counts["tn"] + counts["fp"]
    intervals: list[Block] = [
        Panel(Text(f"final.{name}"), [_plot_intervals(scores.get(name))])
        for name in ("validation", "test")
    ]
    return Scene(
        Column([Panel(title, [make_strip_plot(run, subset)], first=True), Row(intervals)]),
        [
            Controls(["features"]),
            *score_figure(Text(f"final.right_{subset}"), correct, total, benign),
            *seal_blocks(run, test_count),
        ],
    )


def make_repeats_scene(run: Run) -> Scene:
    names = {name: Text(f"option.features.{name}") for name in run.experiment.COLUMNS}
    experiment, scored = run.experiment, run.model["scored"]
    training, validation = (
        experiment.with_measures(**experiment.confusion(scored[subset], 0.5))["accuracy"]
        for subset in ("train", "validation")
    )
    baseline = 1 - scored["validation"][0].mean()
    return Scene(
        luck_panel(run, run.models["luck"], names, offer=50, domain=(0.6, 1)),
        [
            Controls(["features", "seed"]),
            Note(Text("fit", training=training, validation=validation, baseline=baseline)),
            diagnosis(training, validation, baseline),
        ],
    )


def _plot_intervals(counts: dict[str, Any] | None) -> Plot:
    """Plot each metric with its Wilson interval. `counts` is None while the test set is sealed."""
    metrics = ["sensitivity", "specificity", "precision"]
    names = [Text(name) for name in metrics]
    marks: list[Mark] = [Labels(0, [0, 1, 2], names, anchor="start", dx=6, dy=-14, bold=True)]
    for row, metric in enumerate(metrics):
        correct, total = get_fraction(metric, counts) if counts else (0, 0)
        fallback = Text("final.no_alarm" if counts else "final.sealed")
        text: Words = counted(correct, total) if total else fallback
        if counts and not matches_formula(metric, counts):  # Only a proportion has this interval.
            text, total = Num(counts[metric], ".3g"), 0
        marks += [
            Segments(0, row, 1, row, tone="faint", width=1),
            Labels(1, row, [text], anchor="end", dy=-14, tone="ink" if total else "muted"),
        ]
        if total:
            low, high = compute_wilson_interval(correct, total)
            marks += [
                Segments(low, row, high, row, tone="accent", width=7, opacity=0.3),
                Dots(correct / total, row, tone="accent", size=5),
            ]
    axis = Axis(0, 1, ticks=[0, 0.5, 1], format=".0%")
    return Plot(marks, axis, Axis(2.3, -0.6), Text("final.description"), aspect=1.8)
