"""The steps tab. Odd steps assign points to centres, and even steps update the centres."""

import math

import numpy as np

from pyml.algorithms.k_means import Clustering
from pyml.algorithms.k_means_steps import assign_labels, squared_distance
from pyml.arrays import Floats, Ints
from pyml.lab import Run
from pyml.labs.k_means.marks import (
    draw_assignments,
    draw_centres,
    draw_trajectories,
    draw_voronoi_cells,
    get_link,
    make_centre_cell,
)
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Controls,
    Dots,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Segments,
    Table,
    Text,
    Words,
    Working,
)


def _get_history(run: Run) -> list[Clustering]:
    return run.history["step"][1:]


def _find_reassigned(run: Run) -> Ints:
    """Return the indices of the points whose label the current step has set or changed."""
    *previous, current = _get_history(run)
    return np.flatnonzero(current.labels != (previous[-1].labels if previous else -1))


def _get_step_kind(run: Run) -> str:
    step = len(_get_history(run))
    if step < 2:
        return ("place", "first")[step]
    return "move" if step % 2 == 0 else "assign" if len(_find_reassigned(run)) else "done"


def _select_example(run: Run) -> int:
    """Return the reassigned point farthest from its centre, so that no centre covers it."""
    reassigned, distances = _find_reassigned(run), run.model.squared_distances(run["points"][:, :2])
    return int(reassigned[distances[reassigned].argmax()])


def draw_step(run: Run) -> list[Mark]:
    X, states, kind = run["points"][:, :2], _get_history(run), _get_step_kind(run)
    current = states[-1]
    # The Voronoi cells change only in assignment steps.
    marks = draw_voronoi_cells(states[-2 if kind == "move" else -1].centres)
    marks += draw_assignments(X, current)
    if kind == "assign":
        marks.append(Dots(*X[_find_reassigned(run)].T, tone="ink", size=9, opacity=0.15))
    if kind in ("first", "assign"):
        x, y = X[_select_example(run)]
        links = [get_link(index) for index in range(len(current.centres))]
        marks += [
            Segments(x, y, *current.centres.T, tone="ink", width=1, dashed=True, link=links),
            Dots(x, y, tone="ink", size=10, hollow=True, front=True),
        ]
    if kind != "first":
        marks += draw_trajectories([state.centres for state in states])
        marks += draw_centres(current.centres)
    return marks


def make_step_panels(run: Run) -> list[Block]:
    kind = _get_step_kind(run)
    count = len(_find_reassigned(run)) if kind == "assign" else 0
    description = Text(f"step.{kind}" if len(run["points"]) else "plane.no_points", count=count)
    if kind in ("move", "done") and not _has_mean_centres(run):
        description, table = (
            Text(f"edited.{kind}"),
            _make_position_table(run.model.centres, "edited.position"),
        )
    elif kind == "place":
        table = _make_position_table(run["centres"], "table.start")
    else:
        table = (_make_mean_table if kind in ("move", "done") else _make_distance_table)(run)
    blocks: list[Block] = [Controls(["step"]), Note(description, lines=2), table]
    return [
        Panel(Text(f"step_title.{kind}"), blocks, grow=1.8, first=True),
        Panel(Text("inertia_by_step"), [_make_inertia_plot(run), Working([_format_inertia(run)])]),
    ]


def _has_mean_centres(run: Run) -> bool:
    """Return whether the table of means describes the centres; an edited update may differ."""
    *_, previous, current = _get_history(run)
    is_member = current.labels == np.arange(len(current.centres))[:, None]
    counts = is_member.sum(axis=1, keepdims=True)
    means = is_member @ run["points"][:, :2] / np.maximum(counts, 1)
    expected = np.where(counts > 0, means, previous.centres)
    return bool((abs(current.centres - expected) < 1e-9).all())


def _make_position_table(centres: Floats, header_key: str) -> Table:
    positions = enumerate(centres.tolist())
    rows = [[make_centre_cell(index), Text("table.place", x=x, y=y)] for index, (x, y) in positions]
    return Table([Text("table.centre"), Text(header_key)], rows, scroll=True)


def _make_distance_table(run: Run) -> Table:
    centres, point = run.model.centres, run["points"][_select_example(run), :2]
    nearest = assign_labels(point[None], centres)[0]
    rows = []
    differences = point - centres
    results = np.asarray(squared_distance(*differences.T), dtype=float).tolist()
    for index, ((dx, dy), squared) in enumerate(zip(differences.tolist(), results, strict=True)):
        calculation = Text("edited.distance", dx=dx, dy=dy, squared=squared)
        if math.isclose(squared, dx * dx + dy * dy):
            calculation = Text("table.squared", across=abs(dx), up=abs(dy), squared=squared)
        tint = "accent" if index == nearest else None
        rows.append([make_centre_cell(index), Cell(calculation, tint=tint, link=get_link(index))])
    return Table([Text("table.centre"), Text("table.distance")], rows, scroll=True)


def _make_mean_table(run: Run) -> Table:
    rows = []
    for index, centre in enumerate(run.model.centres.tolist()):
        members = run["points"][run.model.labels == index, :2]
        spec = ".1f" if len(members) < 100 else ".0f"  # Precise enough, and fits on one line.
        means = [
            Text("table.mean", total=Num(total, spec), size=len(members), mean=mean)
            if len(members)
            else Text("table.stays", place=mean)
            for total, mean in zip(members.sum(axis=0).tolist(), centre, strict=True)
        ]
        cells = [Cell(mean, link=get_link(index)) for mean in means]
        rows.append([make_centre_cell(index), *cells])
    return Table(["", "Σ x₁ / n", "Σ x₂ / n"], rows, scroll=True)


def _format_inertia(run: Run) -> Words:
    if run.model is None:
        return Text("no_inertia")
    squared = run.model.squared_distances(run["points"][:, :2])
    inertias = np.bincount(run.model.labels, squared, minlength=len(run.model.centres))
    terms = [
        [" + " if index else "", Cell(Num(inertia, ".1f"), link=get_link(index))]
        for index, inertia in enumerate(inertias.tolist())
    ]
    return Text("inertia_sum", terms=terms, total=run.output["shown"]["inertia"])


def _make_inertia_plot(run: Run) -> Plot:
    X = run["points"][:, :2]
    inertias = np.array([state.inertia(X) for state in _get_history(run)])
    steps = np.arange(1, len(inertias) + 1)
    ratios = (inertias / max(run.output["with_one_centre"] or 0, 1e-9)).clip(max=1)
    kinds = [("move", "assign")[step % 2] for step in steps.tolist()]
    tips = [
        Text("step_tip", kind=Text(f"step_title.{kind}"), inertia=inertia)
        for kind, inertia in zip(kinds, inertias.tolist(), strict=True)
    ]
    updates = [{"step": step} for step in steps.tolist()]
    marks = [
        Line(steps, ratios, tone="accent"),
        Dots(steps, ratios, tone="accent", size=4, hollow=steps % 2 == 1, tip=tips, sets=updates),
    ]
    x = Axis(0, 12 * max(math.ceil(run.last_steps.get("step", 0) / 12), 1), format="d")
    x.ticks = np.linspace(0, x.end, 5).tolist()
    y = Axis(0, 1, ticks=[0, 0.5, 1], format=".0%")
    return Plot(marks, x, y, Text("inertia_by_step"), aspect=2.4)
