"""The table tab: each row is a point, and each numeric column is an axis."""

import numpy as np

from pyml.datasets.dragons import FIRE, HOME, LABELS, NAMES
from pyml.lab import Run
from pyml.labs.features.chart import (
    CLASS_NAMES,
    LINKS,
    MAX_SPAN,
    MAX_WEIGHT,
    NUMERIC_FEATURES,
    QUERY_LINK,
    TONES,
    get_unit_factors,
    make_chart,
    make_class_cell,
    make_heading,
)
from pyml.labs.features.dragon_outline import compute_outline
from pyml.scene import (
    Block,
    Cell,
    Dots,
    Figure,
    Figures,
    Handles,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
)

FEATURES = (*NUMERIC_FEATURES, "fire", "home")
COLUMNS = ("name", *FEATURES, "label")


def make_table_scene(run: Run) -> Scene:
    chart_panel = Panel(Text("table.points"), [_make_dragon_chart(run)])
    stage = Row([chart_panel, Panel(Text("table.rows"), [_make_table(run)])])
    side: list[Block] = [
        Figures([Figure(Text("table.cases"), Num(len(NAMES)), link="column-name")]),
        Note(Text("table.about_rows")),
        Figures([Figure(Text("table.features"), Num(len(FEATURES)), link="features")]),
        Note(Text("table.about_columns")),
        Figures([Figure(Text("table.label"), [make_class_cell(0), "\u2002", make_class_cell(1)])]),
        Note(Text("table.about_label")),
    ]
    return Scene(stage, side)


def _format_size(run: Run, size: list[float]) -> list[Num]:
    return [
        Num(value * factor, ".1f" if factor == 1 else "d")
        for value, factor in zip(size, get_unit_factors(run).tolist(), strict=True)
    ]


def _make_dragon_chart(run: Run) -> Plot:
    spans, weights = run["sizes"].T
    x, y = run["query"]
    marks: list[Mark] = [
        Line(*compute_outline(*size).T, tone=tone, fill=0.16, width=1, opacity=0.6, link=link)
        for size, tone, link in zip(run["sizes"].tolist(), TONES, LINKS, strict=True)
    ]
    # A rug plot of each column on its axis.
    for name, xy in [("span", (spans, 0)), ("weight", (0, weights))]:
        marks.append(
            Dots(*xy, tone=TONES, size=3, link=[f"{link} column-{name}" for link in LINKS])
        )
    span, weight = (
        [value, "\xa0", run[f"{name}_unit"]]
        for name, value in zip(NUMERIC_FEATURES, _format_size(run, [x, y]), strict=True)
    )
    caption = Text("table.reading", span=span, weight=weight)
    marks += [
        Segments(x, y, np.array([x, 0]), np.array([0, y]), tone="accent", dashed=True),
        # Above the chart, where no dragon can cover it.
        Labels(MAX_SPAN / 2, MAX_WEIGHT, [caption], dy=-14, tone="accent", bold=True),
    ]
    handles = Handles("sizes", Text("dragon"), tone=TONES, snap=0.1)
    plot = make_chart(run, marks, [handles], label_dy=25)
    plot.cover, plot.pad = True, (24, 10, 2, 2)
    return plot


def _make_row(entries: list[Words], link: str, tint: str | None = None) -> list[Cell]:
    return [
        Cell(entry, link=f"{link} column-{name}{' features' * (name in FEATURES)}", tint=tint)
        for name, entry in zip(COLUMNS, entries, strict=True)
    ]


def _make_table(run: Run) -> Table:
    def format_features(size: list[float], fire: str, home: str) -> list[Words]:
        return [*_format_size(run, size), Text(f"option.fire.{fire}"), Text(f"option.home.{home}")]

    dragons = zip(NAMES, run["sizes"].tolist(), FIRE, HOME, LABELS.tolist(), LINKS, strict=True)
    rows = [
        _make_row(
            [name, *format_features(size, fire, home), Text(f"answer.{CLASS_NAMES[label]}")], link
        )
        for name, size, fire, home, label, link in dragons
    ]
    for row, tone in zip(rows, TONES, strict=True):
        row[-1].tint, row[-1].strength = tone, 0.55
    query_row = [Text("new"), *format_features(run["query"], run["fire"], run["home"]), "?"]
    header = [
        Cell(
            make_heading(run, name) if name in NUMERIC_FEATURES else Text(f"heading.{name}"),
            link=f"column-{name}",
        )
        for name in COLUMNS
    ]
    return Table(header, [*rows, _make_row(query_row, QUERY_LINK, "accent")])
