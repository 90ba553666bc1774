"""The tab that explains the tuned model: errors, feature importance and partial dependence."""

from typing import Any

import numpy as np

from pyml.lab import Run
from pyml.labs.own_data.compare_view import make_model_select
from pyml.labs.own_data.controls import make_column_select, make_placeholder
from pyml.labs.own_data.formatting import (
    format_class,
    format_score,
    format_value,
    get_metric_title,
    truncate,
)
from pyml.labs.own_data.plotting import (
    LEGEND_SPACE,
    format_target,
    get_class_tone,
    get_date_unit,
    make_axis,
    make_date_axis,
    make_legend,
    sample_indices,
)
from pyml.labs.own_data.rules_view import make_rules_panel
from pyml.labs.own_data.subgroups_view import make_subgroup_panel, make_subgroup_select
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Cell,
    Chips,
    Controls,
    Dots,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Text,
    Words,
    Working,
)
from pyml.scene.forms import Sheet

MAX_BAR_COUNT = 10
MAX_ERROR_COUNT = 15
DAYS_PER_YEAR = 365.2425


def make_scene(run: Run) -> Scene:
    aspect, explanation = run["aspect"], run.models["explanation"]
    side: list[Block] = [Controls(["aspect"])]
    if aspect == "tree":
        return Scene(
            make_rules_panel(run, run.models["rules"]), [*side, Note(Text("explain.tree"))]
        )
    side.append(make_model_select(run))
    if not explanation:
        return Scene(Panel(Text(f"option.aspect.{aspect}"), [make_placeholder()]), side)
    if aspect == "influence" and (dependence := run.models["dependence"]):
        names = list(explanation["importance"])
        side.append(make_column_select(run, "feature", names, dependence["feature"]))
    if aspect == "subgroups":
        side.append(make_subgroup_select(run))
    source_key = "explain.test" if run["open_test"] else "explain.folds"
    views = {
        "errors": _plot_errors,
        "influence": _plot_importance,
        "worst": _list_worst_errors,
        "subgroups": make_subgroup_panel,
    }
    note = Note(Text(source_key, count=len(explanation["rows"])))
    return Scene(views[aspect](run), [*side, note])


def _plot_errors(run: Run) -> Block:
    split, explanation = run.models["split"], run.models["explanation"]
    y, predicted = split.y[explanation["rows"]], explanation["predicted"]
    if split.classes:
        confusion_panel = run.cached(_make_confusion_panel, split, y, predicted)
        return Row([confusion_panel, _make_roc_panel(split, explanation["roc"])])
    sample, target = sample_indices(len(y)), truncate(run["target"])
    values = np.r_[y[sample], predicted[sample]]
    build_axis = make_date_axis if get_date_unit(split) else make_axis
    x_axis = build_axis(values, Text("errors.predicted_of", target=target))
    y_axis = build_axis(values, Text("errors.true_of", target=target))
    errors = (y - predicted) * (DAYS_PER_YEAR if get_date_unit(split) else 1)
    residuals = errors[sample]
    limits = [x_axis.start, x_axis.end]
    style: dict[str, Any] = {"tone": "accent", "opacity": 0.55, "size": 4}
    diagonal, zero = (Line(limits, ys, tone="muted", dashed=True) for ys in (limits, [0, 0]))
    marks: list[Mark] = [diagonal, Dots(predicted[sample], y[sample], **style)]
    parity_plot = Plot(marks, x_axis, y_axis, Text("errors.agreement"), aspect=1)
    marks = [zero, Dots(predicted[sample], residuals, **style)]
    y_axis = make_axis(np.r_[residuals, -residuals], Text("errors.residual"))
    residual_plot = Plot(marks, x_axis, y_axis, Text("errors.residuals"), aspect=1)
    mae = format_value(np.abs(errors).mean(), 3)
    mae = Text("errors.days", days=mae) if get_date_unit(split) else mae
    mae_text = Text("errors.typical", error=mae, target=target)
    parity_panel = Panel(Text("errors.agreement"), [parity_plot, Note(mae_text, lines=2)])
    note = Note(Text("errors.pattern"), lines=2)
    return Row([parity_panel, Panel(Text("errors.residuals"), [residual_plot, note])])


def _make_confusion_panel(split: Any, y: Any, predicted: Any) -> Panel:
    size = len(split.classes)
    counts = np.bincount(y * size + predicted, minlength=size**2).reshape(size, size)
    rows, columns = np.nonzero(counts + (size <= 8))
    fractions = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))[rows, columns]
    names = [format_class(value, 14) for value in split.classes]
    cell_counts = counts[rows, columns].tolist()
    tips = [
        Text("errors.cell", count=count, true=names[row], predicted=names[column])
        for count, row, column in zip(cell_counts, rows, columns, strict=True)
    ]
    marks = [
        Rects(
            columns - 0.48, rows - 0.48, columns + 0.48, rows + 0.48, corner=6,
            tone=np.where(rows == columns, "accent", "orange").tolist(),
            opacity=(0.05 + 0.4 * fractions**0.5).round(2), tip=tips if size > 4 else None,
        ),
        Labels(columns, rows, list(map(Num, cell_counts)), size=16 if size <= 4 else 11, room=1),
    ]  # fmt: skip
    ticks = range(0, size, -(-size // 16))
    short_names = [truncate(names[tick], max(25 // len(ticks), 3)) for tick in ticks]
    x_axis = Axis(-0.5, size - 0.5, Text("errors.predicted"), ticks=ticks, labels=short_names)
    y_axis = Axis(size - 0.5, -0.5, Text("errors.true"), ticks=ticks, labels=names[:: ticks.step])
    correct = counts.trace()
    accuracy = Text("errors.right", right=int(correct), total=len(y), share=correct / len(y))
    plot = Plot(marks, x_axis, y_axis, accuracy, aspect=1, keep_aspect=True)
    return Panel(Text("errors.confusion"), [plot, Working([accuracy])])


def _make_roc_panel(split: Any, curves: list[Any]) -> Panel:
    """Plot the minority class's curve if there are two classes, or else one per class colour."""
    minority = int(np.bincount(split.y[split.training]).argmin())
    labels = [minority] if len(curves) == 2 else range(min(len(curves), len(CLASS_TONES)))
    marks: list[Mark] = [Line([0, 1], [0, 1], tone="muted", dashed=True, width=1)]
    legend = []
    for label in labels:
        fpr, tpr, auc = curves[label]
        if np.isnan(auc):  # The held-out rows lack the class, or have no other.
            continue
        indices = np.searchsorted(fpr + tpr, np.linspace(0, 2, 120))
        indices = np.unique(indices.clip(0, len(tpr) - 1))
        line = fpr[indices].round(3), tpr[indices].round(3)
        marks.append(Line(*line, tone=get_class_tone(label), width=2.5, link=f"class-{label}"))
        name = Text("errors.area", name=format_class(split.classes[label], 14), area=round(auc, 7))
        legend.append([Cell(name, tone=get_class_tone(label), link=f"class-{label}"), LEGEND_SPACE])
    x = Axis(0, 1, Text("errors.false_alarms"), ticks=[0, 0.5, 1], format=".0%")
    y = Axis(0, 1, Text("errors.hits"), ticks=[0, 0.5, 1], format=".0%")
    plot = Plot(marks, x, y, Text("errors.roc"), aspect=1, keep_aspect=True)
    return Panel(Text("errors.roc"), [plot, Chips(legend)])


def _rank_features(run: Run) -> list[str]:
    """Return the features evaluated so far, by descending importance."""
    importance = run.models["explanation"].get("importance", {})
    return sorted(importance, key=lambda name: -importance[name])


def _plot_importance(run: Run) -> Block:
    importance, dependence = run.models["explanation"]["importance"], run.models["dependence"]
    names = _rank_features(run)[:MAX_BAR_COUNT]
    losses, rows = np.array([importance[name] for name in names]), np.arange(len(names))
    bar_count = min(run.models["split"].X.shape[1], MAX_BAR_COUNT)
    low, high = min(losses.min(initial=0), 0), max(losses.max(initial=0), 0.01)
    texts = [[truncate(name, 42), ": ", format_score(run, importance[name])] for name in names]
    marks = [
        Rects(0, rows + 0.02, losses, rows + 0.36, tone="accent", opacity=0.7, corner=3),
        Labels(0, rows, texts, anchor="start", dx=3, dy=-9, halo=True),
        Rects(
            low, rows - 0.5, 1.05 * high, rows + 0.5, tone="accent",
            opacity=[0.1 * (name == dependence.get("feature")) for name in names],
            sets=[{"feature": name} for name in names], tip=[truncate(name, 80) for name in names],
        ),
    ]  # fmt: skip
    title = Text("influence.loss", metric=get_metric_title(run))
    spec = ".0%" if run.models["split"].classes and high > 0.05 else "g"
    x = Axis(low, 1.05 * high, title, format=spec)
    y = Axis(max(bar_count, 4) - 0.5, -0.5)
    bars = Plot(marks, x, y, Text("influence.importance"), aspect=0.85)
    panel = Panel(Text("influence.importance"), [bars, Note(Text("influence.shuffled"), lines=3)])
    blocks: list[Block | None] = _plot_dependence(run) if dependence else [make_placeholder()]
    return Row([panel, Panel(Text("influence.dependence"), blocks)])


def _plot_dependence(run: Run) -> list[Block | None]:
    split, dependence = run.models["split"], run.models["dependence"]
    grid, means, name = dependence["grid"], dependence["means"], truncate(dependence["feature"], 40)
    is_category = grid.dtype == object
    if is_category:
        labels = [truncate(value or "–", max(40 // len(grid), 4)) for value in grid]
        grid = np.arange(len(grid))
        x = Axis(-0.5, len(grid) - 0.5, name, ticks=grid.tolist(), labels=labels)
    else:
        is_date = run["source"].column(dependence["feature"]).kind == "date"
        x = (make_date_axis if is_date else make_axis)(grid, name)
    marks: list[Mark] = []
    for label, curve in enumerate(means.T[: len(CLASS_TONES)]):
        tone = get_class_tone(label) if split.classes else "accent"
        marks += [] if is_category else [Line(grid, curve, tone=tone, width=2.5)]
        marks.append(Dots(grid, curve, tone=tone, size=7 if is_category else 3.5))
    if split.classes:
        has_proba = hasattr(run.models["final"], "predict_proba")
        y = Axis(0, 1, Text("influence.chance" if has_proba else "influence.share"), format=".0%")
    else:
        # The axis covers the target's 10 % to 90 % quantiles, so that a small effect looks small.
        deciles = np.quantile(split.y[split.training], [0.1, 0.9])
        title = Text("errors.predicted_of", target=truncate(run["target"]))
        build_axis = make_date_axis if get_date_unit(split) else make_axis
        y = build_axis(np.r_[means.ravel(), deciles], title)
    note = Text("influence.as_if", name=name)
    return [make_legend(split), Plot(marks, x, y, note), Note(note, lines=3)]


def _list_worst_errors(run: Run) -> Block:
    split, explanation = run.models["split"], run.models["explanation"]
    y, predicted = split.y[explanation["rows"]], explanation["predicted"]
    if split.classes:
        indices = np.arange(len(y))
        errors = explanation["strengths"][indices, predicted] - explanation["strengths"][indices, y]
    else:
        errors = np.abs(y - predicted)
    order = np.argsort(-errors, kind="stable")
    worst = order[(y != predicted)[order]][:MAX_ERROR_COUNT]
    if not len(worst):
        return Panel(Text("worst.title"), [Note(Text("worst.none"), "empty")])
    findings = run["findings"]
    names = [name for name in findings if findings[name].reason in ("names", "identifier", "group")]
    columns = list(dict.fromkeys([*names[:1], *_rank_features(run), *split.X]))[:8]
    rows: list[list[Words]] = []
    for index in worst:
        row = split.X.index[explanation["rows"][index]]
        targets = [format_target(split, y[index]), format_target(split, predicted[index])]
        cells = map(format_value, run["frame"].loc[row, columns])
        rows.append([str(run["source"].lines[row]), *targets, *cells])
    header = [Text("line"), Text("errors.true"), Text("errors.predicted"), *map(truncate, columns)]
    note = Note(Text("worst.sure" if split.classes else "worst.far"))
    return Panel(Text("worst.title"), [Sheet(header, rows), note])
