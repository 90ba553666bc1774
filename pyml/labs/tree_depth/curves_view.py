"""The tabs that plot scores: by depth, by forest size, on the test set, and over many splits."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from pyml.evaluation.digit_images import count_majority_class, make_image_grid
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.scores import diagnosis, score_figure
from pyml.evaluation.seal import make_score_row, seal_blocks
from pyml.lab import Run
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Column,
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
    Rects,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Working,
)

Scores = Mapping[str, float]

TONES = {"train": "muted", "cv": "accent", "test": "ink"}
TABLE_DEPTHS = [1, 2, 3, 5, 8, 10, 15, 20]
SAMPLE_COUNT = 12


def get_scores(run: Run, depth: int) -> Scores:
    """Return the scores at `depth`, which are empty until it has been trained."""
    return next((scores for scores in run.output["depths"] if scores["depth"] == depth), {})


def make_score_blocks(run: Run, scores: Scores, subset: str) -> list[Block]:
    """Show the score of `subset`, "cv" or "test", as a count with its confidence interval."""
    label = Text(f"curve.{subset}")
    if not 0 <= scores.get(subset, -1) <= 1:  # Not trained yet, or edited to be no share.
        return [Figures([Figure(label, "?")]), Note("", lines=2)]
    labels = run.experiment.y[run.model["test" if subset == "test" else "training"]]
    correct_count = round(scores[subset] * len(labels))
    return score_figure(label, correct_count, len(labels), count_majority_class(labels))


def make_curves_scene(run: Run) -> Scene:
    panels = [
        Panel(
            Text("curves.title"), [_plot_depth_scores(run, ["train", "cv"])], grow=3.2, first=True
        ),
        Panel(Text("samples.title", depth=run["depth"]), [_plot_samples(run)]),
    ]
    blocks = _make_diagnosis_blocks(run, get_scores(run, run["depth"]))
    return Scene(Column(panels), [Controls(["depth"]), *blocks, Controls(["seed"])])


def make_forest_scene(run: Run) -> Scene:
    forests, sizes = run.output["forest"], run.experiment.FOREST_SIZES
    marks = _make_curve_marks(forests, "trees", ["train", "cv"])
    if run.output["depths"]:
        best = max(scores["cv"] for scores in run.output["depths"])
        label = Text("forest.best_tree", score=best)
        marks += [
            Line([1, sizes[-1]], [best, best], tone="ink", dashed=True, width=1.5),
            Labels(sizes[-1], best, [label], anchor="end", dy=14, size=13),
        ]
    plot = Plot(
        marks,
        Axis(0.9, 1.1 * sizes[-1], Text("forest.size"), ticks=[1, 3, 10, 50, 200], log=True),
        Axis(0.6, 1.03, Text("luck.accuracy"), ticks=[0.6, 0.7, 0.8, 0.9, 1], format=".0%"),
        Text("forest.title"),
    )
    latest = forests[-1] if forests else {}
    size = Figures([Figure(Text("forest.size"), Num(latest.get("trees", 0)))])
    panel = Panel(Text("forest.title"), [plot, Note(Text("forest.note"))])
    return Scene(panel, [size, *_make_diagnosis_blocks(run, latest)])


def make_test_scene(run: Run) -> Scene:
    make_row = partial(make_score_row, run)
    size = run.experiment.FOREST_SIZES[-1]
    forest: Scores = next((row for row in run.output["forest"] if row["trees"] == size), {})
    # The selected depth replaces the nearest row, so that the table keeps its size.
    nearest = min(TABLE_DEPTHS, key=lambda depth: abs(depth - run["depth"]))
    rows = [
        make_row(Cell(Num(run["depth"]), tint="accent", strong=True), get_scores(run, run["depth"]))
        if depth == nearest
        else make_row(Num(depth), get_scores(run, depth))
        for depth in TABLE_DEPTHS
    ]
    header = [Text("value.depth"), Text("table.train"), Text("table.cv"), Text("score.test")]
    table = Table(header, [*rows, make_row(Text("option.mode.forest"), forest)])
    plot = _plot_depth_scores(run, ["cv", "test"] if run["open_test"] else ["cv"])
    plot_panel = Panel(Text("test.title"), [plot], grow=1.9, first=True)
    table_panel = Panel(Text("table.title"), [table, Note(Text("table.note"))])
    return Scene(
        Row([plot_panel, table_panel]),
        [
            Controls(["depth"]),
            *make_score_blocks(run, get_scores(run, run["depth"]), "test"),
            *seal_blocks(run, len(run.model["test"])),
        ],
    )


def make_repeats_scene(run: Run) -> Scene:
    names = {str(depth): Text("depth", depth=depth) for depth in run.experiment.LUCK_DEPTHS}
    panel = luck_panel(run, run.models["luck"], names, offer=100, domain=(0.7, 0.92))
    return Scene(panel, [Controls(["seed"]), *seal_blocks(run, len(run.model["test"]))])


def _compute_baseline(run: Run) -> float:
    labels = run.experiment.y[run.model["training"]]
    return count_majority_class(labels) / len(labels)


def _make_diagnosis_blocks(run: Run, scores: Scores) -> list[Block]:
    train, cv = scores.get("train"), scores.get("cv")
    gap = scores["train"] - scores["cv"] if scores else None
    return [
        *make_score_blocks(run, scores, "cv"),
        Working([Text("gap.training", train=train), Text("gap.sum", train=train, cv=cv, gap=gap)]),
        diagnosis(train or 0, cv, _compute_baseline(run)),
    ]


def _make_curve_marks(rows: Sequence[Scores], x_key: str, subsets: Sequence[str]) -> list[Mark]:
    """Return a labelled line per subset, and the area between "train" and "cv"."""
    if not rows:
        return []
    x = np.array([scores[x_key] for scores in rows])
    y = {subset: np.array([scores[subset] for scores in rows]) for subset in subsets}
    marks: list[Mark] = []
    if "train" in subsets:
        polygon = np.r_[x, x[::-1]], np.r_[y["train"], y["cv"][::-1]]
        marks.append(Line(*polygon, tone="orange", width=0, fill=0.16))
    for subset in subsets:
        tone, name = TONES[subset], Text(f"curve.{subset}")
        anchor = "end" if len(rows) > 4 else "start"
        marks += [
            Line(x, y[subset], tone=tone, width=2.5, dashed=subset == "train"),
            Dots(x, y[subset], tone=tone, size=3),
            Labels(
                x[-1], y[subset][-1], [name], tone=tone, anchor=anchor, size=13, bold=True,
                dy=18 if subset == "cv" else -13,
            ),
        ]  # fmt: skip
    return marks


def _plot_depth_scores(run: Run, subsets: Sequence[str]) -> Plot:
    depths, depth, baseline = np.array(run.experiment.DEPTHS), run["depth"], _compute_baseline(run)
    marks = [
        Line([0.5, depths[-1] + 0.5], [baseline] * 2, tone="muted", dashed=True, width=1),
        Labels(depths[-1], baseline, [Text("curve.baseline")], tone="muted", anchor="end", dy=-10),
        *_make_curve_marks(run.output["depths"], "depth", subsets),
    ]
    if (scores := get_scores(run, depth)) and "train" in subsets:
        train, cv = scores["train"], scores["cv"]
        label = Text("gap.label", gap=train - cv)
        is_deep = depth > 12  # The label then goes inside the gap, clear of the curve labels.
        marks += [
            Segments(depth, cv, depth, train, tone="orange", width=5),
            Labels(
                depth, (train + cv) / 2 if is_deep else cv, [label], tone="orange", bold=True,
                halo=True, size=13, anchor="end" if is_deep else "start", dx=-8 if is_deep else 8,
                dy=0 if is_deep else 14,
            ),
        ]  # fmt: skip
    columns = Rects(
        depths - 0.5, 0, depths + 0.5, 1.08, tone="accent", opacity=0.08 * (depths == depth),
        sets=[{"depth": value} for value in depths.tolist()],
        tip=[Text("depth", depth=value) for value in depths.tolist()],
    )  # fmt: skip
    return Plot(
        [*marks, columns],
        Axis(0.5, depths[-1] + 0.5, Text("value.depth"), ticks=[1, 5, 10, 15, 20]),
        Axis(0, 1.08, Text("luck.accuracy"), ticks=[0, 0.2, 0.4, 0.6, 0.8, 1], format=".0%"),
        Text("curves.description"),
        aspect=1.1,
        cover=True,
    )


def _plot_samples(run: Run) -> Plot:
    images, report = run.model["training"][:SAMPLE_COUNT], run.models["trees"].get(run["depth"])
    digits = run.experiment.y[images]
    predicted = report["held_out"][images] if report else digits
    captions = [str(digit) if report else "?" for digit in predicted]
    tips = [Text("samples.tip", digit=digit) for digit in digits]
    title = Text("samples.title", depth=run["depth"])
    pixels = run.experiment.X[images]
    return make_image_grid(
        pixels, (1, SAMPLE_COUNT), title, [captions], predicted != digits, tip=tips
    )
