from functools import partial
from typing import Any

import numpy as np

from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.knn.vote import get_query_neighbours, make_prediction_blocks
from pyml.plane.data import data_drawers
from pyml.plane.level_sets import draw_level_set
from pyml.plane.neighbours import (
    NORM_ORDERS,
    Neighbours,
    measure_distances,
    plot_score_by_k,
    predict_shares_with_tie_break,
)
from pyml.plane.panels import QUERY, make_error_blocks, plane_panel, score_blocks
from pyml.plane.regions import regions
from pyml.scene import (
    Axis,
    Block,
    Column,
    Controls,
    Dots,
    Handles,
    Line,
    Mark,
    Note,
    Panel,
    PointEditor,
    Rects,
    Row,
    Scene,
    Segments,
    Text,
    get_class_tones,
)


def make_scene(run: Run) -> Scene:
    make_view = _make_regression_view if run["mode"] == "regression" else _make_classification_view
    plane, side, is_rough = make_view(run)
    vote = Panel(Text("vote.title", k=run["k"]), make_prediction_blocks(run), grow=1.45, first=True)
    details = Column([vote, Panel(Text(f"curve.{run['mode']}"), [_make_score_plot(run)])])
    max_score = max(run.models["curves"].get("validation", []), default=None)
    facts = {"k": run["k"], "highest": max_score, **run.output["scores"]}
    return Scene(Row([plane, details]), side, facts, is_rough)


def _make_classification_view(run: Run) -> tuple[Panel, list[Block], bool]:
    background, is_rough = regions(run, run.model, predict_shares_with_tie_break)
    neighbours = get_query_neighbours(run)
    x, y = run["query"]
    marks = list(background)
    if len(neighbours.rows):
        tones = get_class_tones(neighbours.labels)
        marks += [
            *_draw_neighbourhood(run, neighbours),
            Segments(x, y, *neighbours.rows[:, :2].T, tone=tones, width=2, link=neighbours.links),
        ]
    side = [
        data_drawers(run),
        *score_blocks(run["points"], run.output["scores"]),
        Controls(["k", "metric", "weighted"]),
    ]
    return plane_panel(run, Text("picture.classification"), marks, [QUERY]), side, is_rough


def _draw_neighbourhood(run: Run, neighbours: Neighbours) -> list[Mark]:
    if neighbours.metric is None:
        return draw_level_set(partial(measure_distances, run, run["query"]), neighbours.radius)
    angles = np.linspace(0, 2 * np.pi, 65)
    directions = np.array([np.cos(angles), np.sin(angles)])
    lengths = np.linalg.norm(directions, NORM_ORDERS[neighbours.metric], axis=0)
    (x, y), (dx, dy) = run["query"], neighbours.radius * directions / lengths
    return [Line(x + dx, y + dy, tone="accent", fill=0.1)]


def _find_intervals(run: Run, neighbours: Neighbours) -> tuple[Any, Any]:
    """Return the left and right ends of the x that lie within the neighbours' radius."""
    query, radius = run["place"][:1], neighbours.radius
    if neighbours.metric:
        return query[0] - radius, query[0] + radius
    x = np.linspace(-MAX_COORDINATE, MAX_COORDINATE, 1001)
    is_inside = measure_distances(run, query, x[:, None]) <= radius
    edges = np.flatnonzero(np.diff(is_inside, prepend=False, append=False))
    return x[edges[::2]], x[edges[1::2] - 1]


def _make_prediction_line(model: Any) -> Line:
    x = np.linspace(-MAX_COORDINATE, MAX_COORDINATE, 400)
    return Line(x, model.predict(x[:, None]), tone="accent", width=2.5)


def _make_regression_view(run: Run) -> tuple[Panel, list[Block], bool]:
    neighbours = get_query_neighbours(run)
    x, prediction = run["place"][0], run.output["prediction"]
    marks: list[Mark] = [
        Segments(x, -MAX_COORDINATE, x, MAX_COORDINATE, tone="accent", dashed=True)
    ]
    if run.model is not None:
        left, right = _find_intervals(run, neighbours)
        line = run.cached(_make_prediction_line, run.model)
        marks.append(
            Rects(left, -MAX_COORDINATE, right, MAX_COORDINATE, tone="accent", opacity=0.1)
        )
        if np.isfinite(prediction):
            ends, links = neighbours.rows[:, :2].T, neighbours.links
            segments = Segments(x, prediction, *ends, tone="muted", link=links)
            marks += [segments, line, Dots(x, prediction, tone="accent", size=7)]
        else:
            marks.append(line)
    side: list[Block] = [
        data_drawers(run, ["curve", "size", "noise"], "samples", "split_samples"),
        *make_error_blocks(run["samples"], run.output["scores"]),
        Controls(["k", "weighted"]),
    ]
    handle = Handles("place", Text("query_x"), text="?", along="x")
    editor = PointEditor("samples", classes=0)
    title = Text("picture.regression")
    return plane_panel(run, title, marks, [handle], editor, ("x", "y")), side, False


def _make_score_plot(run: Run) -> Block:
    if run.model is not None and not run.models["curves"]:
        return Note(Text("no_curve"), "empty")
    if run["mode"] == "regression":
        axis = Axis(0, 4, ticks=[0, 2, 4])
    else:
        axis = Axis(0.5, 1, ticks=[0.5, 0.75, 1], format=".0%")
    curves, max_k = run.models["curves"], run.experiment.LARGEST_K
    return plot_score_by_k(curves, run["k"], max_k, axis, Text(f"curve.{run['mode']}"))
