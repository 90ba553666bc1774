"""The tabs for model selection: cross-validation, then grid search and the test."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml.evaluation.lanes import lanes_plot, spread_marks
from pyml.evaluation.scores import score_figure
from pyml.evaluation.seal import face_down, seal_blocks
from pyml.lab import Run
from pyml.labs.own_data.confidence import compute_test_interval
from pyml.labs.own_data.controls import make_placeholder
from pyml.labs.own_data.formatting import (
    format_params,
    format_score,
    get_metric_title,
    get_model_title,
    join_words,
    truncate,
)
from pyml.labs.own_data.split_summary import (
    describe_random_score,
    describe_split,
    describe_split_kind,
    get_split_kind,
)
from pyml.labs.own_data.values import MODELS
from pyml.scene import (
    Axis,
    Block,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Note,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Text,
    Words,
    Working,
)
from pyml.scene.forms import Form, Select


def make_comparison_scene(run: Run) -> Scene:
    scores, choice = run.output["scores"], run.models["choice"]
    names = list(dict.fromkeys([*MODELS, *scores]))  # Edited code may have more.
    titles = [_get_title(run, name) for name in names]
    folds = [scores.get(name, {}).get("folds", []) for name in names]
    selectable = {name for name in MODELS if "cv" in scores.get(name, ())}
    sets = [{"algorithm": name} if name in selectable else None for name in names]
    random_folds = None
    if get_split_kind(run) != "random":
        random_folds = [run.models["random_scores"].get(name, []) for name in names]
    selected = names.index(choice) if choice else None
    plot = _make_fold_plot(run, folds, selected, sets, titles, random_folds)
    indices = [index for index, name in enumerate(names) if "skipped" in scores.get(name, ())]
    texts = [describe_skip(scores[names[index]]) for index in indices]
    reasons = Labels(plot.x.start, indices, texts, anchor="start", dx=8, tone="muted", halo=True)
    plot.marks = [*plot.marks, reasons]
    is_over_budget = any("seconds" in score for score in scores.values())
    has_budget = is_over_budget or run["budget"] != run.lab.get_param("budget").default
    mean = _format_mean(run, _get_title(run, choice), scores[choice]["folds"]) if choice else None
    metric_note = Text(f"metric_note.{run.models['split'].metric}")
    notes = [Text("compare.key"), metric_note, *describe_split(run)]
    reason = describe_split_kind(run)
    title = Text("compare.title", target=truncate(run["target"]))
    return Scene(
        Panel(title, [plot, Working([mean or Text("computing")], reserve=1)]),
        [
            Note(describe_comparison(run), lines=3 if reason else 4),
            Note([reason, " ", describe_random_score(run) or ""], "notice") if reason else None,
            Controls(["budget", "seed"] if has_budget else ["seed"]),
            Form([*map(Note, notes)], wide=True),
        ],
    )


def describe_skip(entry: dict[str, Any]) -> Text:
    return Text(f"skipped.{entry['skipped']}", seconds=entry.get("seconds"))


def describe_comparison(run: Run) -> Words:
    """Name the best model, and those whose mean score is within two standard errors of it."""
    if not run.models["comparison"]["done"]:
        return Text("computing")
    folds = run.models["comparison"]["scores"]
    best = run.experiment.best_of(folds)

    differences = {name: np.subtract(folds[best], folds[name]) for name in folds if name != best}
    # Five folds give a noisy standard deviation, so use the median over all other models.
    std = np.median([values.std(ddof=1) for values in differences.values()] or 0)
    # The folds share training rows, so the usual standard error would be too small.
    fold_count = len(folds[best])
    standard_error = std * np.sqrt(1 / fold_count + 1 / (fold_count - 1))

    def is_tied(name: str) -> bool:
        return name == best or bool(differences[name].mean() <= 2 * standard_error)

    if "baseline" in folds and is_tied("baseline"):
        return Text("compare.nothing")
    if np.mean(folds[best]) <= 0:
        return Text("compare.below_zero")
    means = {name: round(float(np.mean(scores)), 3) for name, scores in folds.items()}  # As shown.
    leaders = [_get_title(run, name) for name in folds if means[name] == means[best]]
    close = [_get_title(run, name) for name in folds if means[name] < means[best] and is_tied(name)]
    key, score = "compare.tie" if leaders[1:] else "compare.best", np.mean(folds[best])
    summary = Text(key, model=join_words(leaders), score=format_score(run, score))
    return [summary, " ", Text("compare.close", models=join_words(close))] if close else summary


def make_test_scene(run: Run) -> Scene:
    split, search = run.models["split"], run.models["search"]
    seal = seal_blocks(run, len(split.test), presets=False)
    if not run["looks"] and not run["open_test"]:
        seal[0] = Note(Text("test.untouched", count=len(split.test)))
    title = Text("test.open" if run["open_test"] else "test.sealed")
    search_panel = Panel(Text("search.title"), _make_search_blocks(run), grow=1.7)
    return Scene(
        Row([search_panel, Panel(title, _make_test_blocks(run))]),
        [
            make_model_select(run),
            *(seal if "best" in search or run["open_test"] else seal[:1]),
            Note(reason) if (reason := describe_split_kind(run)) else None,
            Note([Text("search.key"), " ", Text("compare.key")]),
        ],
    )


def make_model_select(run: Run) -> Select:
    available = [name for name in MODELS if name not in run.models["comparison"]["skipped"]]
    choice = run.models["choice"]
    best = Text("best")
    if choice and run["algorithm"] not in available:
        best = Text("best_is", model=_get_title(run, choice))
    texts = [best, *(_get_title(run, name) for name in available)]
    return Select(Text("value.algorithm"), "algorithm", ["best", *available], "best", texts=texts)


def _get_title(run: Run, name: str) -> Words:
    return get_model_title(run, name) if name in MODELS else truncate(name, 14)


def _make_search_blocks(run: Run) -> list[Block]:
    search = run.models["search"]
    if not search["candidates"]:
        return [make_placeholder()]
    titles = list(map(format_params, search["candidates"]))
    folds = [search["scores"].get(index, []) for index in range(len(titles))]
    plot = _make_fold_plot(run, folds, search.get("best"), None, titles)
    if "best" not in search:
        return [plot, Working([Text("computing")], reserve=2)]
    best_title = Text("search.winner", settings=titles[search["best"]])
    return [plot, Working([_format_mean(run, best_title, folds[search["best"]])], reserve=2)]


def _make_test_blocks(run: Run) -> list[Block]:
    split, tuned = run.models["split"], run.output["search"]
    test_count = len(split.test)
    if not run["open_test"]:
        cards = face_down(test_count, Text("test.sealed"))
        return [cards, Note(Text("test.waiting", count=test_count), lines=3)]
    if not tuned:
        return [make_placeholder()]
    low, high = compute_test_interval(run)
    scores = np.array([tuned["test_baseline"], tuned["cv"], tuned["test"]])
    axis = _make_score_axis(run)
    names = [Text("model.baseline"), Text("test.cv"), Text("score.test")]
    labels = [[name, ": ", format_score(run, x)] for name, x in zip(names, scores, strict=True)]
    start, end = max(low, axis.start), max(high, axis.start)
    marks = [
        Segments(start, 2, end, 2, tone="accent", width=8, opacity=0.3),
        Dots(scores.clip(axis.start), [0, 1, 2], tone=["muted", "ink", "accent"], size=7),
    ]
    plot = lanes_plot(labels, axis, marks, join_words(labels), chosen=2)
    if split.metric == "accuracy" and get_split_kind(run) == "random":
        correct, baseline = (round(tuned[key] * test_count) for key in ("test", "test_baseline"))
        return [*score_figure(Text("test.right"), correct, test_count, baseline), plot]
    figures = [Figure(get_metric_title(run), format_score(run, tuned["test"]))]
    interval = Text("test.interval", low=format_score(run, low), high=format_score(run, high))
    return [Figures(figures), Note(interval), plot]


def _format_mean(run: Run, title: Words, folds: Sequence[float]) -> Text:
    terms = join_words((format_score(run, score) for score in folds), " + ")
    mean = format_score(run, float(np.mean(folds)))
    return Text("mean", of=title, terms=terms, folds=len(folds), mean=mean)


def _make_score_axis(run: Run) -> Axis:
    """Start just below the baseline, which is known before training, so the axis is stable."""
    split = run.models["split"]
    if get_split_kind(run) != "random":  # A fold's score can then be far below the baseline.
        start, spec = (0.0, ".0%") if split.classes else (-1.0, "g")
        ticks = [start, (start + 1) / 2, 1]
        return Axis(start, 1.02, get_metric_title(run), ticks=ticks, format=spec)
    if not split.classes:
        return Axis(-0.2, 1.02, get_metric_title(run), format=".1f")
    is_balanced = split.metric == "balanced_accuracy"
    baseline = 1 / len(split.classes) if is_balanced else np.bincount(split.y).max() / len(split.y)
    start = max(np.floor(baseline * 10 - 0.7) / 10, 0)
    return Axis(start, 1.01, get_metric_title(run), format=".0%")


def _make_fold_plot(
    run: Run,
    folds: list[list[float]],
    selected: int | None,
    sets: Any,
    titles: list[Words],
    random_folds: list[list[float]] | None = None,
) -> Plot:
    """Plot a lane of fold scores per model (selectable through `sets`) or per candidate."""
    axis, fold_count = _make_score_axis(run), len(run.models["split"].folds)

    def format_means(lanes: list[list[float]]) -> list[Words]:
        return [
            format_score(run, round(float(np.mean(scores)), 7)) if len(scores) >= fold_count else ""
            for scores in lanes
        ]

    columns = [(Text("lanes.mean"), format_means(folds))]
    if random_folds:
        columns.append((Text("split.random_mean"), format_means(random_folds)))
    return lanes_plot(
        titles, axis, spread_marks(folds, axis, at_least=fold_count), Text("compare.key"),
        columns, selected, names_beside=bool(sets),
        sets=sets, tip=titles if sets else None,
    )  # fmt: skip
