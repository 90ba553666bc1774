"""The query's neighbours, and the aggregation of their labels or targets."""

import math

from pyml.lab import Run
from pyml.plane.neighbours import (
    Neighbours,
    get_neighbours,
    make_class_vote_blocks,
    make_vote_blocks,
)
from pyml.scene import Block, Note, Num, Text


def get_query_neighbours(run: Run) -> Neighbours:
    if run["mode"] == "regression":
        return get_neighbours(run["samples"], run["place"][:1], run)
    return get_neighbours(run["points"], run["query"], run)


def is_tie(run: Run) -> bool:
    return run["mode"] == "classification" and get_query_neighbours(run).is_tie()


def make_prediction_blocks(run: Run) -> list[Block]:
    neighbours = get_query_neighbours(run)
    if not len(neighbours.rows):
        return [Note(Text("plane.no_points" if run.model is None else "no_vote"), "empty")]
    if run["mode"] == "classification":
        return make_class_vote_blocks(run, neighbours)
    targets, weights, prediction = (
        neighbours.rows[:, 1],
        neighbours.weights,
        run.output["prediction"],
    )
    values = [Num(target, ".2f") for target in targets]
    distances = [Text("distance.line", distance=distance) for distance in neighbours.distances]
    total, weight_sum = targets @ weights, weights.sum()
    mean = Text("vote.mean", total=total, says=weight_sum, answer=prediction)
    if not (weight_sum and math.isclose(total / weight_sum, prediction, abs_tol=1e-9)):
        mean = Text("vote.edited_mean", answer=prediction)
    return make_vote_blocks(run, neighbours, Text("vote.y"), values, distances, mean)
