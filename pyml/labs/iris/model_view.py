"""The tabs that evaluate the four models: cross-validation, the test and repeated splits."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.evaluation.lanes import (
    Columns,
    exam_marks,
    lanes_plot,
    make_mean_column,
    make_test_column,
    spread_marks,
)
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.scores import diagnosis
from pyml.evaluation.seal import (
    face_down,
    get_choice,
    make_choice_blocks,
    make_score_row,
    seal_blocks,
    select_visible_scores,
)
from pyml.lab import Run, Values
from pyml.labs.iris.models import MODELS, get_shown_model
from pyml.labs.iris.plotting import make_ring, plot_petals
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Controls,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Row,
    Scene,
    Table,
    Text,
    Words,
    Working,
)


def make_comparison_scene(run: Run) -> Scene:
    scores, selected = run.output["scores"], get_shown_model(run)
    folds = [folds["test_score"] for folds in run.model["folds"].values()]
    axis = _make_score_axis(min([0.8, *(values.min() for values in folds)]))
    means = make_mean_column([score["cv"] for score in scores.values()])
    title = Text("compare.title")
    plot = _plot_scores(run, scores, axis, spread_marks(folds, axis), title, [means])
    rows = [
        [_get_title(name), Num(score["train"], ".1%"), Cell(Num(score["cv"], ".1%"), strong=True)]
        for name, score in scores.items()
    ]
    error_panel = Panel(Text("compare.mistakes", model=_get_title(selected)), _plot_cv_errors(run))
    train_count = len(run.model["training"])
    return Scene(
        Row([Panel(title, [plot, Note(Text("compare.key"))], main=True), error_panel]),
        [
            Table([Text("model"), Text("compare.train"), Text("compare.cv")], rows),
            Controls(["shown", "seed"]),
            diagnosis(scores[selected]["train"], scores[selected]["cv"], 1 / 3, cases=train_count),
            Note(Text("compare.note")),
        ],
    )


def format_cv_mean(fold_scores: Floats, fold_sizes: Sequence[int]) -> Working:
    """Write the scores as fractions if each is a count out of its fold's size, else as decimals."""
    counts = fold_scores * fold_sizes if fold_sizes else None
    formula: Words
    if counts is not None and np.allclose(counts, counts.round()):
        pairs = zip(counts, fold_sizes, strict=True)
        formula = " + ".join(f"{count:.0f}/{size}" for count, size in pairs)
    else:
        formula = [part for score in fold_scores for part in (" + ", Num(score, ".2%"))][1:]
    return Working([Text("mean", terms=formula, count=len(fold_scores), mean=fold_scores.mean())])


def _plot_cv_errors(run: Run) -> list[Block]:
    training, folds = run.model["training"], run.model["folds"].get(get_shown_model(run))
    if folds is None:
        return [plot_petals(run, training, []), Working([Text("computing")])]
    held_out = [training[indices] for indices in folds["indices"]["test"]]
    pairs = zip(folds["estimator"], held_out, strict=True)
    errors = np.concatenate([_find_errors(run, fitted, indices) for fitted, indices in pairs])
    return [
        plot_petals(run, training, [make_ring(*run.experiment.X[errors, 2:].T)]),
        format_cv_mean(folds["test_score"], [len(indices) for indices in held_out]),
    ]


def make_test_scene(run: Run) -> Scene:
    test_count = len(run.model["test"])
    results = {**run.output["scores"], "search": run.output["search"] or {}}
    results = {name: select_visible_scores(run, name, scores) for name, scores in results.items()}
    axis, title = _make_score_axis(0.6), Text("test.title")
    scores = list(results.values())
    marks = exam_marks(scores, test_count, axis)
    plot = _plot_scores(run, results, axis, marks, title, [make_test_column(scores)])
    majority_count = int(np.unique_counts(run.experiment.y[run.model["test"]]).counts.max())
    legend = Note(Text("test.key", right=majority_count, total=test_count), lines=3)
    rows = [make_score_row(run, _get_title(name), score) for name, score in results.items()]
    header = ["", Text("test.train"), Text("test.cv"), Text("score.test")]
    return Scene(
        Row([Panel(title, [plot, legend], grow=1.2, main=True), _make_test_panel(run)]),
        [
            Table(header, rows) if run["open_test"] and not run["chosen"] else None,
            *make_choice_blocks(run, test_count, _select_choosable(results)),
        ],
    )


def _make_test_panel(run: Run) -> Panel:
    test = run.model["test"]
    if not run["open_test"]:
        title, message = Text("test.sealed_title"), Text("test.sealed", count=len(test))
        return Panel(title, [face_down(len(test), title), Note(message, lines=3)])
    model = run["chosen"] or get_shown_model(run)
    fitted = {**run.model["pipelines"], "search": run.model.get("search")}.get(model)
    errors = test[:0] if fitted is None else _find_errors(run, fitted, test)
    scatter = plot_petals(run, test, [make_ring(*run.experiment.X[errors, 2:].T)])
    return Panel(Text("test.mistakes", model=_get_title(model)), [scatter])


def make_repeats_scene(run: Run) -> Scene:
    names = {name: _get_title(name) for name in run.output["scores"]}
    panel = luck_panel(run, run.models["luck"], names, offer=100, domain=(0.8, 1.005))
    return Scene(panel, [Controls(["seed"]), *seal_blocks(run, len(run.model["test"]))])


def _get_title(model: str) -> Words:
    if model in MODELS:
        return Text(f"option.shown.{model}")
    return Text("tuned") if model == "search" else model


def _select_choosable(scores: Values) -> dict[str, Any]:
    return {name: score for name, score in scores.items() if name in (*MODELS, "search")}


def _find_errors(run: Run, fitted: Any, indices: Ints) -> Ints:
    errors: Ints = indices[fitted.predict(run.experiment.X[indices]) != run.experiment.y[indices]]
    return errors


def _make_score_axis(min_score: float) -> Axis:
    start = np.floor(min_score * 10) / 10
    ticks = np.arange(start, 1.01, 0.1).round(1).tolist()
    return Axis(start, 1.01, Text("accuracy"), ticks=ticks, format=".0%")


def _plot_scores(
    run: Run, scores: Values, axis: Axis, marks: list[Mark], title: Text, columns: Columns
) -> Plot:
    """Plot a lane per model. Tapping it shows the model's errors or selects it for the test."""
    models, selected = list(scores), get_shown_model(run)
    names = [_get_title(model) for model in models]
    sets = [{"shown": model} if model in MODELS else None for model in models]
    if run["stage"] == "test" and (run["chosen"] or not run["open_test"]):
        choosable = _select_choosable(scores)
        sets = [{"chosen": model} if model in choosable else None for model in models]
        selected = get_choice(run, choosable)
    lane_index = models.index(selected) if selected in models else None
    return lanes_plot(names, axis, marks, title, columns, lane_index, sets=sets, tip=names)
