"""Panels for the terms of one distance, and for the ranking of the nearest neighbours."""

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.dragons import CATEGORIES, NAMES
from pyml.lab import Run
from pyml.labs.features.chart import LINKS, NUMERIC_FEATURES, TONES, format_number, make_heading
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Table,
    Text,
    Words,
    Working,
)

RANK_COUNT = 5


def get_scales(run: Run) -> Floats | None:
    """Return the divisor of each column's differences. None if an edited scaler has none."""
    X, query = run.output["X"], run.output["new"]
    if not run.model.scaler:
        return np.ones(len(query))
    scales = np.asarray(getattr(run.model.scaler, "scale_", 1.0)) * np.ones(len(query))
    if run.output["terms"].shape != X.shape:
        return None
    is_linear = np.allclose(run.output["terms"] * scales**2, (query - X) ** 2, atol=0)
    return scales if is_linear else None


def _is_standardised(run: Run, scales: Floats | None) -> bool:
    """Return whether `scales` are the standard deviations, as the texts say."""
    if not run["standardise"] or scales is None:
        return False
    X = run.output["X"]
    return bool((np.isclose(scales, X.std(axis=0)) | (np.ptp(X, axis=0) == 0)).all())


def _get_column_names(run: Run) -> list[Words]:
    names: list[Words] = [make_heading(run, feature) for feature in NUMERIC_FEATURES]
    for column, categories in CATEGORIES.items() if run["all_features"] else ():
        coding = run[f"{column}_coding"]
        width = len(run.experiment.CODINGS[coding](categories, categories)[0])
        if coding == "one_hot" and width == len(categories):
            names += [[Text(f"option.{column}.{category}"), "?"] for category in categories]
        else:
            names += [Text(f"heading.{column}")] * width
    return names


def make_distance_panel(run: Run, row: int, scales: Floats | None) -> Panel:
    terms, total = run.output["terms"][row], run.output["terms"][row].sum()
    kind = "standardised" if run["standardise"] else "plain"
    query, neighbour = run.output["new"], run.output["X"][row]
    is_standardised = _is_standardised(run, scales)
    if scales is None:  # Show the differences of the transformed values.
        query = run.model.scaler.transform(query[None])[0]
        neighbour = run.model.scaler.transform(run.output["X"])[row]
        kind, scales = "plain", np.ones(len(query))
    columns = _get_column_names(run), query, neighbour, scales, terms
    rows = [
        [
            name,
            Text(f"term.{kind}", a=format_number(a), b=format_number(b), spread=Num(scale, ".4g")),
            Cell(format_number(term), tint="accent", strength=0.7 * term / total if total else 0),
        ]
        # Not strict: an edited experiment may have a different number of columns.
        for name, a, b, scale, term in zip(*columns, strict=False)
    ]
    header = [Text("distance.feature"), Text(f"distance.{kind}_gap", name=NAMES[row]), "="]
    summands = [[" + " * (index > 0), format_number(term)] for index, term in enumerate(terms)]
    distance = format_number(run.output["distances"][row])
    blocks: list[Block] = [
        Table(header, rows, scroll=len(rows) > 4 or None),
        Working([Text("distance.sum", terms=summands, distance=distance)]),
    ]
    title = Text("distance.title", name=Cell(NAMES[row], tone=TONES[row], link=LINKS[row]))
    note = Note(_describe_distance(run, terms, is_standardised), lines=3)
    return Panel(title, [*blocks, note], grow=1.9, first=True)


def _describe_distance(run: Run, terms: Floats, is_standardised: bool) -> Text:
    nearest, second = np.sort(run.output["distances"])[:2]
    if np.isclose(nearest, second, rtol=1e-9) and run["rank"] <= 2:
        return Text("distance.tie")
    if not terms.any():
        return Text("distance.same")
    if is_standardised:
        return Text("distance.standardised")
    largest = int(terms.argmax())
    name = _get_column_names(run)[largest]
    return Text("distance.largest", name=name, share=terms[largest] / terms.sum())


def make_ranking_panel(run: Run, order: list[int]) -> Panel:
    rows, y = order[:RANK_COUNT], np.arange(RANK_COUNT)
    distances = run.output["distances"][rows]
    names, links, tones = ([column[row] for row in rows] for column in (NAMES, LINKS, TONES))
    lengths = distances / (distances.max() or 1)
    opacities = np.where(y == run["rank"] - 1, 0.35, 0.13)
    updates = [{"rank": rank} for rank in range(1, RANK_COUNT + 1)]
    marks: list[Mark] = [
        Rects(0, y - 0.42, lengths, y + 0.42, tone="accent", opacity=opacities, corner=3),
        Dots(0.07, y, tone=tones, size=4.5, link=links),
        Labels(0.14, y, names, anchor="start", link=links),
        Labels(0.98, y, [*map(format_number, distances)], anchor="end", link=links),
        Rects(0, y - 0.5, 1, y + 0.5, opacity=0, link=links, sets=updates, tip=names),
    ]
    title = Text("distance.ranking")
    return Panel(title, [Plot(marks, Axis(0, 1), Axis(RANK_COUNT - 0.5, -0.5), title, aspect=1.2)])
