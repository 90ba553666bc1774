"""The vote table and the plot of score by k, shared by the nearest-neighbour labs.

Points may have any number of features, followed by class and held out. The labs define the texts
`vote.*` and `distance.*`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms.knn import Metric, NearestNeighbours, distances_between
from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_CLASS_COUNT
from pyml.lab import Run
from pyml.plane.origin import get_class_name
from pyml.plane.regions import predict_class_shares
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Dots,
    Labels,
    Line,
    Mark,
    Num,
    Plot,
    Rects,
    Table,
    Text,
    Words,
    Working,
)

AXIS_PLACEHOLDERS = ("across", "up", "high")
NORM_ORDERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
# Offsets from the query, near and far, at which a distance function is compared with the norms.
PROBE_OFFSETS = np.array([[0.1, -0.2, 0.3], [-1.3, 0.7, 0.4], [2, 5, -3], [-9, -6, -8]])


class Neighbours(NamedTuple):
    """The query's neighbours, nearest first."""

    rows: Floats
    indices: Ints  # Into all points.
    distances: Floats
    weights: Floats  # Vote weights, not normalised.
    votes: dict[int, float]  # The total of each class that has a neighbour or a vote.
    # The standard metric that gives these distances. None for another, edited formula.
    metric: str | None

    @property
    def labels(self) -> Ints:
        return self.rows[:, -2].astype(int)

    @property
    def links(self) -> list[str]:
        return [f"point-{index}" for index in self.indices]

    @property
    def radius(self) -> float:
        """The largest finite distance, or 0 without one."""
        return max(filter(math.isfinite, self.distances.tolist()), default=0.0)

    def is_tie(self) -> bool:
        return len(self.list_leading_classes()) > 1

    def list_leading_classes(self) -> list[int]:
        maximum = max(self.votes.values(), default=0)
        return [c for c, total in self.votes.items() if math.isclose(total, maximum, rel_tol=1e-12)]


def get_neighbours(points: Floats, query: Floats, run: Run) -> Neighbours:
    entries = run.output["neighbours"]
    indices = np.array([entry["index"] for entry in entries], dtype=int)
    distances = np.array([entry["distance"] for entry in entries])
    if not entries:
        return Neighbours(points[:0], indices, distances, distances, {}, run["metric"])
    return run.cached(_collect_neighbours, run.model, points, query, indices, distances)


def _collect_neighbours(
    model: Any, points: Floats, query: Floats, training_indices: Ints, distances: Floats
) -> Neighbours:
    indices = np.flatnonzero(points[:, -1] == 0)[training_indices]
    weights, votes = model.compute_weights(distances[None]), {}
    if isinstance(model, NearestNeighbours):
        labels = model.class_indices_[training_indices]
        totals = model.sum_votes(labels[:, None], weights)[:, 0].tolist()
        votes = {
            int(model.classes_[index]): total
            for index, total in enumerate(totals)
            if total or index in labels
        }
    metric = _identify_metric(model.metric, query, points[indices, : len(query)], distances)
    return Neighbours(points[indices], indices, distances, weights[:, 0], votes, metric)


def measure_distances(run: Run, query: Floats, points: Floats) -> Floats:
    """Return the model's distance from `query` to each row of `points`."""
    (distances,) = distances_between(query[None], points, run.model.metric)
    return np.asarray(distances)


def _identify_metric(
    metric: Metric, query: Floats, neighbours: Floats, distances: Floats
) -> str | None:
    """Return the name of the norm that gives `distances`, and agrees with `metric` on probes."""
    probes = query + PROBE_OFFSETS[:, : len(query)]
    actual = np.append(distances, distances_between(query[None], probes, metric))
    differences = np.vstack([neighbours, probes]) - query
    for name in (metric, *NORM_ORDERS):
        expected = np.linalg.norm(differences, NORM_ORDERS[name], axis=1)
        if np.abs(actual - expected).max() < 1e-9:
            return name
    return None


def predict_shares_with_tie_break(model: Any, X: Floats) -> Floats:
    if not isinstance(model, NearestNeighbours):
        return predict_class_shares(model, X)
    votes, winners = model.vote(*model.kneighbors(X))
    shares, rows = np.zeros((len(X), MAX_CLASS_COUNT)), np.arange(len(X))
    shares[:, model.classes_] = 0.9 * votes
    shares[rows, winners] += 0.1  # A tie gets the winner's colour.
    # An edited vote may give NaN or negative shares, or a winner without the largest one.
    is_valid = (votes >= 0) & (0.9 * votes < shares[rows, winners, None])
    if not is_valid.all():
        (invalid,) = np.nonzero(~is_valid.all(axis=1))
        shares[invalid] = np.eye(MAX_CLASS_COUNT)[winners[invalid]]
    return shares


def make_class_vote_blocks(run: Run, neighbours: Neighbours) -> list[Block]:
    key = f"distance.{neighbours.metric or 'edited'}"
    differences = np.abs(neighbours.rows[:, :-2] - run["query"])
    formulas = [
        Text(key, distance=distance, **dict(zip(AXIS_PLACEHOLDERS, row, strict=False)))
        for row, distance in zip(differences, neighbours.distances, strict=True)
    ]
    totals = [
        [get_class_name(run, label), "\xa0", _format_weight(run, total), "\u2003"]
        for label, total in neighbours.votes.items()
    ]
    summary = Text(
        "vote.winner" if find_tie_breaker(run, neighbours) is None else "vote.tie",
        tally=totals,
        winner=get_class_name(run, run.output["prediction"]),
    )
    names = [get_class_name(run, label) for label in neighbours.labels]
    return make_vote_blocks(run, neighbours, Text("vote.class"), names, formulas, summary)


def find_tie_breaker(run: Run, neighbours: Neighbours) -> int | None:
    """Return the rank of the nearest neighbour among tied classes, if its class has won."""
    leaders, labels = neighbours.list_leading_classes(), neighbours.labels.tolist()
    ranks = [rank for rank, label in enumerate(labels) if label in leaders]
    has_won = len(leaders) > 1 and ranks and labels[ranks[0]] == run.output["prediction"]
    return ranks[0] if has_won else None


def make_vote_blocks(
    run: Run,
    neighbours: Neighbours,
    heading: Words,
    targets: Sequence[Words],
    formulas: Sequence[Words],
    summary: Words,
) -> list[Block]:
    """Return a table of each neighbour's target, distance calculation and weight, and `summary`."""
    rows = [
        [Cell(target, link=link), Cell(formula, link=link), _format_weight(run, weight)]
        for target, formula, weight, link in zip(
            targets, formulas, neighbours.weights, neighbours.links, strict=True
        )
    ]
    table = Table([heading, Text("vote.distance"), Text("vote.say")], rows, scroll=True)
    warnings = [Text("vote.too_few", count=len(targets))] if len(targets) < run["k"] else []
    return [table, Working([summary, *warnings])]


def _format_weight(run: Run, weight: float) -> Num:
    return Num(weight, ".2f" if run["weighted"] or weight % 1 else "d")


def plot_score_by_k(
    curves: Mapping[str, Floats], k: int, max_k: int, axis: Axis, description: Words
) -> Plot:
    """Plot the training and validation `curves`, labelled above the plot. A tap sets k."""
    ks = np.arange(1, max_k + 1)
    sets, tips = [{"k": value} for value in ks.tolist()], [f"k = {value}" for value in ks]
    bounds = ks - 0.5, axis.start, ks + 0.5, axis.end
    marks: list[Mark] = [
        Rects(*bounds, tone="accent", opacity=0.14 * (ks == k), sets=sets, tip=tips)
    ]
    styles = [("muted", "- - ", 0.5, "start"), ("accent", "— ", max_k + 0.5, "end")]
    for index, (name, scores) in enumerate(curves.items()):
        tone, symbol, x, anchor = styles[index]
        clipped = np.fmin(scores, axis.end).clip(min=axis.start)  # An error of NaN is at the top.
        marks += [
            Line(ks, clipped, tone=tone, dashed=index == 0),
            Dots(k, clipped[k - 1], tone=tone, size=4),
            Labels(
                x, axis.end, [[symbol, Text(f"plane.{name}")]], anchor=anchor, dy=-14, tone=tone
            ),
        ]
    x_axis = Axis(0.5, max_k + 0.5, "k", ticks=[1, 10, 20, 30])
    return Plot(marks, x_axis, axis, description, aspect=1.7, pad=(24, 8, 2, 2))
