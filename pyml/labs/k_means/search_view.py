"""The elbow and starts tabs: the inertia for every k, and for many initialisations."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.algorithms.k_means import plus_plus_start, sample_random_centres
from pyml.arrays import Floats
from pyml.execution.cache import is_equal
from pyml.lab import Run
from pyml.labs.k_means.marks import MAX_K
from pyml.scene import Axis, Block, Dots, Labels, Line, Note, Num, Panel, Plot, Rects, Text, Working

START_COUNT = 24
MAX_OPTIMAL_RATIO = 1.02  # An inertia up to this multiple of the minimum counts as optimal.
MAX_RATIO = 5


class DeferredSearch:
    """Caches a slow search, and returns its stale result while the run is interactive."""

    def __init__(self, search: Callable[..., Any]) -> None:
        self._search = search
        self._arguments: Any = None

    def get_result(self, run: Run, *arguments: Any) -> tuple[Any, bool]:
        """Return the search result, and whether it is stale."""
        is_stale = not is_equal(self._arguments, arguments)
        if is_stale and (self._arguments is None or not run.is_interactive):
            self._result = self._search(run.experiment, *arguments)
            self._arguments, is_stale = arguments, False
        return self._result, is_stale


def _compute_inertias(experiment: Any, X: Floats) -> Floats:
    return np.array([experiment.best_of_several(X, k).inertia(X) for k in range(1, MAX_K + 1)])


def make_elbow_panels(run: Run) -> tuple[list[Block], bool]:
    search = run.cached(DeferredSearch, _compute_inertias)
    inertias, is_rough = search.get_result(run, run["points"][:, :2])
    ks, selected_k = np.arange(1, MAX_K + 1), len(run["centres"])
    ratios = inertias / max(inertias[0], 1e-9)
    tips = [Text("elbow.tip", k=k, inertia=inertias[k - 1]) for k in ks.tolist()]
    updates = [{"k": k, "centres": None} for k in ks.tolist()]
    opacities = 0.14 * (ks == selected_k)
    has_label = ks % 2 == selected_k % 2  # Only every second label fits.
    labels = [Num(inertia, ".0f") for inertia in inertias[has_label]]
    label_xy = ks[has_label], ratios[has_label]
    marks = [
        Rects(ks - 0.5, 0, ks + 0.5, 1.1, tone="accent", opacity=opacities, sets=updates, tip=tips),
        Line(ks, ratios, tone="accent", width=2.5),
        Dots(ks, ratios, tone="accent", size=np.where(ks == selected_k, 7, 4)),
        Labels(*label_xy, labels, anchor="start", dy=-15, halo=True, room=1.9),
    ]
    x = Axis(0.5, MAX_K + 0.5, "k", ticks=ks.tolist())
    y = Axis(0, 1.1, Text("elbow.share"), ticks=[0, 0.25, 0.5, 0.75, 1], format=".0%")
    reductions = [_format_reduction(inertias, k) for k in (selected_k, selected_k + 1)]
    plot = Plot(marks, x, y, Text("elbow.title"), aspect=1.2, pad=(2, 8, 2, 2))
    return [Panel(Text("elbow.title"), [plot, Working(reductions)], first=True)], is_rough


def _format_reduction(inertias: Floats, k: int) -> Text:
    if not 1 < k <= len(inertias):
        return Text("elbow.first" if k == 1 else "elbow.last")
    before, after = inertias[k - 2 : k]
    return Text("elbow.saving", k=k, before=before, after=after, saving=before - after)


def _run_initialisations(
    experiment: Any, X: Floats, k: int
) -> dict[str, tuple[list[Floats], Floats]]:
    """Return the initial centres and final inertias for each initialisation method."""
    results = {}
    for method, initialize in [("random", sample_random_centres), ("plus_plus", plus_plus_start)]:
        fits = experiment.from_many_starts(X, k, initialize, START_COUNT)
        starts, clusterings = zip(*fits, strict=True)
        inertias = np.array([clustering.inertia(X) for clustering in clusterings])
        results[method] = list(starts), inertias
    return results


def make_start_panels(run: Run) -> tuple[list[Block], bool]:
    search = run.cached(DeferredSearch, _run_initialisations)
    results, is_rough = search.get_result(run, run["points"][:, :2], len(run["centres"]))
    minimum = min(inertias.min() for _, inertias in results.values())
    panels: list[Block] = []
    for method, (starts, inertias) in results.items():
        ratios = (inertias + 1e-9) / (minimum + 1e-9)
        is_optimal = ratios <= MAX_OPTIMAL_RATIO
        x, tones = np.arange(START_COUNT), np.where(is_optimal, "accent", "muted")
        opacities = 0.2 * np.array([is_equal(start, run["centres"]) for start in starts])
        updates = [{"centres": start} for start in starts]
        tips = [Text("starts.tip", inertia=inertia) for inertia in inertias.tolist()]
        marks = [
            Rects(x + 0.1, 0, x + 0.9, ratios.clip(max=MAX_RATIO), tone=tones, corner=2),
            Rects(x, 0, x + 1, MAX_RATIO, tone="accent", opacity=opacities, sets=updates, tip=tips),
        ]
        ticks = [0, 1, 3, MAX_RATIO]
        labels = ["0", *(f"{tick} ×" for tick in ticks[1:])]
        y = Axis(0, MAX_RATIO, Text("inertia"), ticks=ticks, labels=labels)
        plot = Plot(marks, Axis(0, START_COUNT), y, Text(f"starts.{method}"), aspect=2.4)
        summary = Text("starts.tally", good=int(is_optimal.sum()), all=START_COUNT, lowest=minimum)
        panels.append(Panel(Text(f"starts.{method}"), [plot, Note(summary, lines=2)], first=True))
    return panels, is_rough
