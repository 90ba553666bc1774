"""The tab that shows the grid search's candidates."""

from typing import Any

import numpy as np

from pyml.lab import Run
from pyml.labs.iris.model_view import format_cv_mean
from pyml.labs.iris.models import MAX_CANDIDATE_INDEX
from pyml.scene import (
    Axis,
    Block,
    Controls,
    Figure,
    Figures,
    Labels,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Scene,
    Text,
    Words,
)


def find_best_candidates(search: Any) -> list[int]:
    """Return the index of the best candidate, then those of the candidates tied with it."""
    tied = np.flatnonzero(np.isclose(search.cv_results_["mean_test_score"], search.best_score_))
    return [search.best_index_, *tied[tied != search.best_index_].tolist()]


def make_scene(run: Run) -> Scene:
    search = run.model.get("search")
    side: list[Block] = [Controls(["seed"]), Note(Text("search.note"))]
    if search is None:
        return Scene(Panel(Text("search.title"), [Note(Text("computing"), "empty")]), side)

    results = search.cv_results_
    best, *tied = find_best_candidates(search)
    selected = run["candidate"] if run["candidate"] in range(len(results["params"])) else best
    folds = np.array([results[f"split{i}_test_score"][selected] for i in range(search.n_splits_)])
    # The search does not keep its folds. Their sizes are known only for an integer `cv`.
    parts = np.array_split(run.model["training"], search.cv) if isinstance(search.cv, int) else []
    working = format_cv_mean(folds, [len(part) for part in parts])
    working.lines = [[_format_candidate(results["params"][selected]), ": ", *working.lines]]
    figures = Figures([Figure(Text("search.best"), Num(search.best_score_, ".1%"))])
    text = Text("search.winner", candidate=_format_candidate(search.best_params_), tied=len(tied))
    panel = Panel(Text("search.title"), [_plot_grid(search, selected, text), working])
    return Scene(panel, [*side, figures, Note(text)])


def _get_row_params(params: dict[str, Any]) -> dict[str, Any]:
    """Return the hyperparameters other than C, which has the grid's columns."""
    return {name.removeprefix("svc__"): value for name, value in params.items() if name != "svc__C"}


def _format_kernel(params: dict[str, Any]) -> Words:
    row = _get_row_params(params)
    if row.keys() == {"kernel", "gamma"} and row["kernel"] == "rbf":
        return Text("search.rbf", gamma=row["gamma"])
    terms = (str(value) if name == "kernel" else f"{name} = {value}" for name, value in row.items())
    return ", ".join(terms) or "SVM"


def _format_candidate(params: dict[str, Any]) -> Words:
    if "svc__C" not in params:
        return _format_kernel(params)
    return Text("search.candidate", kernel=_format_kernel(params), c=params["svc__C"])


def _plot_grid(search: Any, selected: int, description: Text) -> Plot:
    candidates, means = search.cv_results_["params"], search.cv_results_["mean_test_score"]
    c_values = list(dict.fromkeys(params.get("svc__C") for params in candidates))
    row_keys = [repr(_get_row_params(params)) for params in candidates]
    kernels = dict(zip(row_keys, map(_format_kernel, candidates), strict=True))
    x = np.array([c_values.index(params.get("svc__C")) for params in candidates])
    y = np.array([list(kernels).index(key) for key in row_keys])
    is_best = np.arange(len(means)) == search.best_index_
    sets = [{"candidate": i} if i <= MAX_CANDIDATE_INDEX else None for i in range(len(means))]
    c_labels = [Num(c, "g") for c in c_values]
    return Plot(
        [
            Rects(x - 0.5, y - 0.5, x + 0.5, y + 0.5, tone="paper"),
            Rects(
                x - 0.48,
                y - 0.46,
                x + 0.48,
                y + 0.46,
                tone="accent",
                opacity=(0.04 + 0.46 * ((means - 0.8) / 0.2).clip(0) ** 2).round(2),
                outline=["ink" if index == selected else None for index in range(len(means))],
                corner=8,
                sets=sets,
                tip=[_format_candidate(params) for params in candidates],
            ),
            Labels(x, y, [Num(mean, ".1%") for mean in means], size=15, bold=is_best),
            Labels(x[is_best], y[is_best], [Text("search.star")], dy=19, size=11),
        ],
        Axis(-0.5, len(c_values) - 0.5, "C", ticks=range(len(c_values)), labels=c_labels),
        Axis(len(kernels) - 0.5, -0.5, ticks=range(len(kernels)), labels=list(kernels.values())),
        description,
        aspect=1,
    )
