import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Column,
    Dots,
    Figure,
    Figures,
    Labels,
    LaneEditor,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Presets,
    Rects,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
    Working,
)

LANES = [0.26, 0.62]
MAX_DOT_COUNT = 300
MAX_PAIR_COUNT = 900


def view(run: Run) -> Scene:
    output = run.output
    strip_panel = Panel(Text("strip.title"), [_plot_scores(run)], grow=1.55, first=True)
    matrix_title = Text("matrix.title", threshold=output["threshold"])
    matrix_panel = Panel(matrix_title, _make_confusion_blocks(run))
    curve_panel = Panel(Text("curve.title"), [_plot_curve(run)], grow=1.55, first=True)
    pair_panel = Panel(Text("pairs.title"), _make_pair_blocks(run))
    auc = Figure(Text("auc"), Num(output["auc"], ".3f"))
    gini_working = Text("gini_working", auc=output["auc"], gini=output["gini"])
    return Scene(
        stage=Column([Row([strip_panel, matrix_panel], grow=0.6), Row([curve_panel, pair_panel])]),
        side=[
            Figures([auc, Figure(Text("gini"), Num(output["gini"], "+.1%"))]),
            Working([gini_working if output["curve"] else Text("gini_formula")]),
            Buttons(
                [
                    Button(Cell(Text("add_blue"), tone="blue"), action="add_blue"),
                    Button(Cell(Text("add_red"), tone="red"), action="add_red"),
                    Button(Text("delete"), action="delete", disabled=not len(run["scores"])),
                ],
                label=Text("points"),
            ),
            Presets(),
            Note(Text("how")),
            Note(Text("matrix.key")),
        ],
        facts=_collect_facts(run),
    )


def _collect_facts(run: Run) -> dict[str, Words]:
    """Return the lesson's placeholders. Sentences get a fallback if a class has no points."""
    numbers = {name: run.output[name] for name in ("auc", "gini", "tpr", "fpr", "threshold")}
    has_curve = numbers["auc"] is not None
    return numbers | {
        name: Text(f"here.{name}", **numbers) if has_curve else Text("here.unknown")
        for name in ("rates", "area")
    }


def _plot_scores(run: Run) -> Block:
    scores, threshold = run["scores"], run.output["threshold"]
    if len(scores) > MAX_DOT_COUNT:
        return Note(Text("strip.too_many", limit=MAX_DOT_COUNT), "empty")
    low, high = scores.min(initial=0), scores.max(initial=1)
    names = [Text("blue"), Text("red")]
    return Plot(
        [
            Rects([low, threshold], 0, [threshold, high], 1, tone=["blue", "red"], opacity=0.07),
            Segments(low, LANES, high, LANES, tone=["blue", "red"], opacity=0.3),
            Segments(threshold, 0, threshold, 1, tone="accent", width=2),
            Labels(
                threshold,
                1,
                [Text("strip.called_blue"), Text("strip.called_red")],
                anchor=["end", "start"],
                dx=[-8, 8],
                dy=11,
                tone=["blue", "red"],
                room=[threshold - low, high - threshold],
                bold=True,
            ),
        ],
        Axis(low, high, Text("score")),
        Axis(0, 1),
        Text("strip.description", count=len(scores), threshold=threshold),
        inputs=[LaneEditor("scores", "labels", "selected", LANES, names)],
        aspect=2,
        pad=(0, 12, 0, 12),
    )


def _plot_curve(run: Run) -> Block:
    output = run.output
    if output["curve"] is None:
        return _describe_missing_class(run)
    thresholds, fpr, tpr = output["curve"]
    x, y, auc = output["fpr"], output["tpr"], output["auc"]
    marks: list[Mark] = [
        Line([*fpr, 1], [*tpr, 0], tone="accent", fill=0.13, width=0),
        Line([0, 1], [0, 1], tone="muted", dashed=True, width=1),
        Labels(0.5, 0.5, [Text("curve.guessing")], anchor="start", dx=8, dy=8, tone="muted"),
        Segments([0, x], [y, 0], x, y, tone="accent", width=1),
        Line(fpr, tpr, width=2.5),
    ]
    if len(run["scores"]) <= MAX_DOT_COUNT:
        point_groups = [np.flatnonzero(run["scores"] == score).tolist() for score in thresholds[1:]]
        marks.append(
            Dots(
                fpr[1:],
                tpr[1:],
                size=3.5,
                link=[" ".join(f"point-{point}" for point in points) for points in point_groups],
                # An edited curve may have thresholds that are no point's score.
                sets=[{"selected": points[0]} if points else None for points in point_groups],
                tip=[Text("threshold_is", threshold=score) for score in thresholds[1:]],
            )
        )
    marks += [
        Dots(x, y, tone="accent", size=7.5),
        Labels(0.97, 0.07, [Text("curve.auc", auc=auc)], anchor="end", bold=True, halo=True)
        if auc >= 0.5
        else Labels(0.03, 0.93, [Text("curve.auc", auc=auc)], anchor="start", bold=True),
    ]
    return Plot(
        marks,
        Axis(0, 1, Text("curve.x"), ticks=[0, 0.5, 1], format=".0%"),
        Axis(0, 1, Text("curve.y"), ticks=[0, 0.5, 1], format=".0%"),
        Text("curve.description", auc=auc, tpr=y, fpr=x),
        aspect=1,
        keep_aspect=True,
        cover=True,
    )


def _describe_missing_class(run: Run) -> Note:
    labels = run["labels"]
    missing = "both" if not len(labels) else "blue" if labels[0] == 1 else "red"
    return Note(Text(f"curve.missing_{missing}"), "empty")


def _make_pair_blocks(run: Run) -> list[Block]:
    pairs = run.output["pairs"]
    if pairs is None:
        return [Note(Text("pairs.none"), "empty")]
    total = sum(pairs.values())
    too_many = Note(Text("pairs.too_many", total=total), "empty")
    formula = Text("pairs.working", **pairs, total=total, auc=run.output["auc"])
    share = (pairs["right"] + pairs["tied"] / 2) / (total or np.nan)
    if not abs(share - run.output["auc"]) < 1e-9:
        formula = Text("edited.pairs", **pairs, total=total, share=share)
    working = Working([Text("pairs.counts", **pairs), formula])
    return [_plot_pairs(run) if total <= MAX_PAIR_COUNT else too_many, working]


def _plot_pairs(run: Run) -> Plot:
    """Plot all (blue, red) pairs by descending score; the concordant ones form the ROC area."""
    scores = run["scores"]
    order = np.argsort(-scores, kind="stable")
    blues, reds = (order[run["labels"][order] == label] for label in (0, 1))
    columns, rows = np.indices((len(blues), len(reds))).reshape(2, -1)
    blue, red = blues[columns], reds[rows]
    outcomes = (1 + np.sign(scores[red] - scores[blue])).astype(int).tolist()
    size = min(5, 60 / max(len(blues), len(reds)))
    return Plot(
        [
            Rects(
                columns + 0.04,
                rows + 0.04,
                columns + 0.96,
                rows + 0.96,
                tone=[("muted", "accent", "accent")[outcome] for outcome in outcomes],
                opacity=[(0.1, 0.17, 0.34)[outcome] for outcome in outcomes],
                corner=3,
                link=[
                    f"point-{b}+point-{r} point-{b} point-{r}"
                    for b, r in zip(blue, red, strict=True)
                ],
                tip=[
                    Text(f"pairs.{('wrong', 'tied', 'right')[outcome]}", red=r, blue=b)
                    for outcome, r, b in zip(outcomes, scores[red], scores[blue], strict=True)
                ],
            ),
            Labels(
                columns + 0.5,
                rows + 0.5,
                ["×½✓"[outcome] for outcome in outcomes],
                room=0.5 if len(reds) < 14 else 0,
            ),
            *(
                Dots(x, y, tone=tone, size=size, link=[f"point-{point}" for point in points])
                for x, y, tone, points in [
                    (np.arange(len(blues)) + 0.5, -0.05 * len(reds), "blue", blues),
                    (-0.05 * len(blues), np.arange(len(reds)) + 0.5, "red", reds),
                ]
            ),
        ],
        Axis(-0.1 * len(blues), len(blues), Text("pairs.x"), ticks=[]),
        Axis(-0.1 * len(reds), len(reds), Text("pairs.y"), ticks=[]),
        Text("pairs.counts", **run.output["pairs"]),
        aspect=1,
        keep_aspect=True,
    )


def _select_highest(scores: Floats, mask: np.ndarray, count: int) -> np.ndarray:
    """Return the part of `mask` that has the `count` highest scores, ties included."""
    if not 0 < count < mask.sum():
        return np.asarray(mask & (count > 0))
    return np.asarray(mask & (scores >= np.partition(scores[mask], -count)[-count]))


def _make_confusion_blocks(run: Run) -> list[Block]:
    output, counts = run.output, run.output["confusion"]
    is_red = run["labels"] == 1
    predicted_red = _select_highest(run["scores"], is_red, counts["tp"])
    predicted_red |= _select_highest(run["scores"], ~is_red, counts["fp"])

    def make_cell(name: str, mask: np.ndarray) -> Cell:
        points = "+".join(f"point-{point}" for point in np.flatnonzero(mask)[:MAX_DOT_COUNT])
        text = Text(f"matrix.{name}", count=counts[name])
        return Cell(text, tint="orange" if name[0] == "f" else None, link=points or None)

    red_row = [make_cell("fn", is_red & ~predicted_red), make_cell("tp", is_red & predicted_red)]
    blue_row = [make_cell("tn", ~is_red & ~predicted_red), make_cell("fp", ~is_red & predicted_red)]
    header = ["", Text("matrix.called_blue"), Text("matrix.called_red")]
    rows = [
        [Cell(Text("matrix.is_red"), tone="red"), *red_row],
        [Cell(Text("matrix.is_blue"), tone="blue"), *blue_row],
    ]
    rates = [
        [Text(f"matrix.{rate}"), " ", Text(f"matrix.{rate}_working", **counts, rate=output[rate])]
        for rate in ("tpr", "fpr")
    ]
    return [Table(header, rows), Working(rates)]
