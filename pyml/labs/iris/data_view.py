"""The first two tabs: the scatter matrix, and the train/test split."""

import numpy as np

from pyml.arrays import Floats, Ints
from pyml.lab import Run
from pyml.labs.iris.models import get_shown_model
from pyml.labs.iris.plotting import FEATURES, SPECIES, make_cell, make_dots, make_ring, plot_petals
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Column,
    Controls,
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
    Table,
    Text,
    Working,
)

RANGES = np.array([[4, 8.2], [1.8, 4.6], [0.5, 7.3], [-0.15, 2.75]])
TICKS = [[5, 6, 7], [2, 3, 4], [2, 4, 6], [0, 1, 2]]
PADDING = 0.03


def make_data_scene(run: Run) -> Scene:
    X, y, flower = run.experiment.X, run.experiment.y, run["flower"]
    positions = _scale_to_cells(X[flower])
    columns, rows = np.nonzero(~np.eye(4, dtype=bool))
    ticks = [_scale_to_cells(np.array(TICKS[i], float)[:, None])[:, i] for i in range(4)]
    labels = [str(tick) for values in TICKS for tick in values]
    y_ticks = np.concatenate([tick + 3 - 2 * index for index, tick in enumerate(ticks)])
    marks: list[Mark] = [
        *run.cached(_make_scatter_matrix, X, y),
        make_ring(positions[columns], positions[rows] + 3 - 2 * rows, 7),
        Labels(np.concatenate(ticks), 0, labels, dy=8, size=11, tone="muted"),
        Labels(0, y_ticks, labels, dx=-6, size=11, tone="muted"),
    ]
    description = Text("matrix.description")
    matrix = Plot(marks, Axis(0, 4), Axis(0, 4), description, aspect=1, pad=(0, 0, 18, 16))
    counts = [[make_cell(label), Num(int((y == label).sum()))] for label in range(3)]
    header = [Text("flower", number=flower + 1, species=make_cell(y[flower])), "cm"]
    cells = [[name, Num(value, ".1f")] for name, value in zip(FEATURES, X[flower], strict=True)]
    tables = Table([Text("species"), Text("flowers")], counts), Table(header, cells)
    return Scene(Panel(Text("matrix.title"), [matrix]), [*tables, Note(Text("matrix.note"))])


def _scale_to_cells(measurements: Floats) -> Floats:
    """Scale feature i into the interval [i, i + 1], its cell of the scatter matrix."""
    fractions = (measurements - RANGES[:, 0]) / (RANGES[:, 1] - RANGES[:, 0])
    return np.asarray((np.arange(4) + PADDING + fractions * (1 - 2 * PADDING)).round(3))


def _make_scatter_matrix(X: Floats, y: Ints) -> list[Mark]:
    positions, indices = _scale_to_cells(X), np.arange(len(y))
    columns, rows = np.indices((4, 4)).reshape(2, -1)
    bounds = columns + PADDING / 2, rows + PADDING, columns + 1 - PADDING / 2, rows + 1 - PADDING
    marks: list[Mark] = [Rects(*bounds, tone="well", opacity=0.6, corner=6)]
    off_diagonal = ~np.eye(4, dtype=bool)
    xs = np.concatenate([positions[:, column] for column, _ in np.argwhere(off_diagonal)])
    ys = np.concatenate([positions[:, row] + 3 - 2 * row for _, row in np.argwhere(off_diagonal)])
    marks.append(make_dots(y, np.tile(indices, 12), xs, ys, size=2.5, opacity=0.8))
    for feature in range(4):
        grid = np.linspace(feature + PADDING, feature + 1 - PADDING, 40)
        # Kernel density estimate: one Gaussian kernel per flower.
        kernels = np.exp(-(((grid[:, None] - positions[:, feature]) / 0.06) ** 2))
        heights = np.array([kernels[:, y == label].sum(axis=1) for label in range(3)])
        baseline = 3 - feature + 2 * PADDING
        for tone, height in zip(CLASS_TONES, 0.62 * heights / heights.max(), strict=False):
            outline = np.r_[grid[0], grid, grid[-1]], baseline + np.r_[0, height, 0]
            marks.append(Line(*outline, tone=tone, fill=0.2, width=1.2))
    x_titles, y_titles = np.arange(4) + 0.5, 4 - np.arange(4) - PADDING
    return [*marks, Labels(x_titles, y_titles, FEATURES, dy=11, size=10.5, bold=True)]


def make_split_scene(run: Run) -> Scene:
    X, y, flower = run.experiment.X, run.experiment.y, run["flower"]
    indices = np.arange(len(y))
    is_test = np.isin(indices, run.model["test"])
    scatter = plot_petals(run, indices, [make_ring(*X[flower, 2:])], hollow=is_test)
    counts = {"training": len(run.model["training"]), "test": len(run.model["test"])}
    titles = {
        name: Text(f"split.{name}", count=count, share=count / len(y))
        for name, count in counts.items()
    }
    is_training = np.isin(indices, run.model["training"])
    training_panel = Panel(titles["training"], [_plot_subset(run, is_training)], grow=1.7)
    test_panel = Panel(titles["test"], [_plot_subset(run, is_test)])
    scatter_panel = Panel(Text("split.title"), [scatter, _explain_scaling(run)], grow=1.5)
    return Scene(
        Row([Column([training_panel, test_panel]), scatter_panel]),
        [Controls(["seed"]), Note(Text("split.note"))],
    )


def _explain_scaling(run: Run) -> Working:
    """Show what the pipeline passes to its classifier, as a formula if that is a z-score."""
    X, number = run.experiment.X, run["flower"] + 1
    values, training = X[run["flower"]], X[run.model["training"]]
    model = run.model["pipelines"][get_shown_model(run)]
    has_transformers = len(getattr(model, "steps", ())) > 1
    scaled = model[:-1].transform(values[None])[0] if has_transformers else values
    if scaled.shape != values.shape:
        return Working([Text("split.other_features", number=number, count=scaled.shape[-1])])
    mean, std = training.mean(axis=0), training.std(axis=0)
    is_z_score = np.allclose(scaled, (values - mean) / std)
    heading, key = ("scaling", "scaled") if is_z_score else ("transforming", "transformed")
    lines = [
        Text(f"split.{key}", measure=name, value=value, mean=m, spread=s, z=z)
        for name, value, m, s, z in zip(FEATURES, values, mean, std, scaled, strict=True)
    ]
    return Working([Text(f"split.{heading}", number=number), *lines])


def _plot_subset(run: Run, is_member: np.ndarray) -> Plot:
    """Plot the flowers that the mask `is_member` selects, stacked by species."""
    y, indices = run.experiment.y, np.flatnonzero(is_member)
    rank = np.concatenate([np.arange((y[indices] == label).sum()) for label in range(3)])
    xs, ys = y[indices] * 6 + rank % 5, rank // 5
    is_test = indices[0] in run.model["test"]
    names = [f"{(y[indices] == label).sum()} {SPECIES[label]}" for label in range(3)]
    is_selected = indices == run["flower"]
    return Plot(
        [
            make_dots(y, indices, xs, ys, size=5.5, hollow=is_test),
            make_ring(xs[is_selected], ys[is_selected], 10),
            Labels([2, 8, 14], -0.6, names, dy=8, tone="muted"),
        ],
        Axis(-0.7, 16.7),
        Axis(-0.6, ys.max() + 0.6),
        ", ".join(names),
        aspect=17.4 / (ys.max() + 2),
        pad=(0, 0, 18, 0),
    )
