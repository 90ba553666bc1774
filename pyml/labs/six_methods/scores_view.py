"""The tabs that compare methods: by cross-validation and time, on the test set, over splits."""

from typing import Any

import numpy as np

from pyml.evaluation.digit_images import count_majority_class, make_image_grid
from pyml.evaluation.lanes import (
    HEADING_HEIGHT,
    exam_marks,
    lanes_plot,
    make_mean_column,
    make_test_column,
    spread_marks,
)
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.scores import diagnosis
from pyml.evaluation.seal import (
    get_choice,
    make_choice_blocks,
    make_score_row,
    seal_blocks,
    select_visible_scores,
)
from pyml.lab import Run
from pyml.labs.six_methods.methods import (
    format_method,
    get_choosable_scores,
    get_method,
    get_predictions,
    get_scores,
    list_methods,
    select_method,
)
from pyml.labs.six_methods.mistakes_view import make_score_blocks
from pyml.scene import (
    Axis,
    Column,
    Controls,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Table,
    Text,
)

MIN_SCORE = 0.75
SCORE_AXIS = Axis(MIN_SCORE, 1.005, Text("luck.accuracy"), ticks=[0.8, 0.9, 1], format=".0%")
MIN_SECONDS, MAX_SECONDS = 1e-4, 30
TIME_AXIS = Axis(
    MIN_SECONDS, MAX_SECONDS, Text("time.axis"), ticks=[0.001, 0.1, 10], format=".3g", log=True
)
SAMPLE_COUNT = 9


def make_compare_scene(run: Run) -> Scene:
    method, y = get_method(run), run.experiment.y
    images, predicted = get_predictions(run, is_test=False)
    is_wrong = predicted != y[images]
    title = Text("compare.mistakes", method=format_method(method))
    captions = [f"{a}→{b}" for a, b in zip(y[images][is_wrong], predicted[is_wrong], strict=True)]
    pixels = run.experiment.PIXELS[images[is_wrong]]
    samples = make_image_grid(pixels, (1, SAMPLE_COUNT), title, [captions])
    plots = [
        Panel(Text("compare.title"), [_plot_fold_scores(run)], grow=1.25, first=True),
        Panel(Text("time.title"), [_plot_times(run)]),
    ]
    scores, training = get_scores(run, method), y[run.model["training"]]
    baseline = count_majority_class(training) / len(training)
    return Scene(
        Column([Row(plots, grow=3.8), Panel(title, [samples])]),
        [
            *make_score_blocks(run, is_test=False),
            Note(Text("compare.train", score=scores.get("train"))),
            diagnosis(scores.get("train", 0), scores.get("cv"), baseline),
            Controls(["boosting", "seed"]),
            Note(Text("time.note")),
        ],
    )


def make_test_scene(run: Run) -> Scene:
    labels = run.experiment.y[run.model["test"]]
    methods = list_methods(run)
    scores = {name: select_visible_scores(run, name, get_scores(run, name)) for name in methods}
    results = list(scores.values())
    rows = [make_score_row(run, format_method(method), scores[method]) for method in scores]
    table = Table(["", Text("test.train"), Text("test.cv"), Text("score.test")], rows)
    marks = exam_marks(results, len(labels), SCORE_AXIS)
    title = Text("test.title")
    plot = _plot_lanes(run, SCORE_AXIS, marks, title, columns=[make_test_column(results)])
    legend = Note(Text("test.key", right=count_majority_class(labels), total=len(labels)))
    return Scene(
        Panel(title, [plot, legend]),
        [
            table if run["open_test"] and not run["chosen"] else None,
            *make_choice_blocks(run, len(labels), get_choosable_scores(run)),
        ],
    )


def make_repeats_scene(run: Run) -> Scene:
    methods = run.experiment.contestants(run["slow_too"], run["boosting"])
    names = {method: format_method(method) for method in list_methods(run) if method in methods}
    panel = luck_panel(run, run.models["luck"], names, offer=30, domain=(MIN_SCORE, 1))
    return Scene(panel, [Controls(["slow_too", "seed"]), *seal_blocks(run, len(run.model["test"]))])


def _plot_fold_scores(run: Run) -> Plot:
    folds = [run.output["reports"].get(method, {}).get("folds", []) for method in list_methods(run)]
    means = [get_scores(run, method).get("cv") for method in list_methods(run)]
    deviations = [
        Num(None if mean is None else np.std(scores, ddof=1), ".1%")
        for mean, scores in zip(means, folds, strict=True)
    ]
    columns = [make_mean_column(means), (Text("compare.spread"), deviations)]
    marks = spread_marks(folds, SCORE_AXIS, at_least=run.experiment.FOLDS)
    plot = _plot_lanes(run, SCORE_AXIS, marks, Text("compare.title"), columns=columns)
    plot.cover = True
    return plot


def _plot_times(run: Run) -> Plot:
    marks: list[Mark] = []
    for row, method in enumerate(list_methods(run)):
        times = run.output["reports"].get(method, {}).get("seconds", {})
        for (phase, seconds), top in zip(times.items(), (row - 0.38, row + 0.02), strict=False):
            end = min(max(seconds, 1.2 * MIN_SECONDS), MAX_SECONDS)
            tone = "orange" if phase == "fit" else "muted"
            duration = _format_duration(seconds)
            is_long = end > 0.06  # The label does not fit beyond the bar.
            marks += [
                Rects(MIN_SECONDS, top, end, top + 0.36, tone=tone, opacity=0.45, corner=2),
                Labels(
                    end, top + 0.18, [Text(f"time.{phase}", time=duration)], size=11,
                    anchor="end" if is_long else "start", dx=-4 if is_long else 4,
                ),
            ]  # fmt: skip
    plot = _plot_lanes(run, TIME_AXIS, marks, Text("time.title"), names_beside=True)
    plot.pad = (HEADING_HEIGHT, 2, 2, 2)  # Aligns the lanes with those of the score plot.
    return plot


def _format_duration(seconds: float) -> Text:
    if seconds >= 1:
        return Text("time.s", time=seconds)
    return Text("time.ms", time=round(1000 * seconds, 1 if seconds < 0.01 else 0))


def _plot_lanes(run: Run, axis: Axis, marks: list[Mark], title: Text, **layout: Any) -> Plot:
    """Plot one lane per method. A tap on a lane selects its method."""
    methods = list_methods(run)
    is_for_test = run["mode"] == "test" and bool(run["chosen"] or not run["open_test"])
    names = [format_method(method) for method in methods]
    value_names = ["method", "chosen"] if is_for_test else ["method"]
    sets = [select_method(name, *value_names) for name in methods]
    selected = get_choice(run, get_choosable_scores(run)) if is_for_test else get_method(run)
    index = methods.index(selected) if selected in methods else None
    return lanes_plot(
        names, axis, marks, title, chosen=index, sets=sets, tip=names, link=methods, **layout
    )
