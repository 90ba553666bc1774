"""Gradient descent: each line is a point on the loss surface."""

from functools import cache
from itertools import islice

import numpy as np

from pyml.algorithms.least_squares import LinearModel, gradient_descent, mean_squared_error
from pyml.arrays import Floats
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.lab import Run
from pyml.labs.linear_regression.common_view import (
    get_line,
    get_training_data,
    make_curve,
    make_empty_note,
    make_samples_panel,
    make_side_blocks,
    make_training_squares,
)
from pyml.labs.linear_regression.inspection import (
    is_loss_squared,
    is_straight_line,
    make_loss_text,
)
from pyml.plane.linear_boundary import is_close, make_step_working
from pyml.scene import (
    Axis,
    Contours,
    Controls,
    Dots,
    Handles,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Plot,
    Raster,
    Row,
    Scene,
    Segments,
    Text,
    quantize_opacity,
)

SLOPES, INTERCEPTS = np.linspace(-2.5, 2.5, 81), np.linspace(-5, 5, 61)
BOUNDS = SLOPES[0], INTERCEPTS[0], SLOPES[-1], INTERCEPTS[-1]
LEVELS = tuple(np.arange(20.5, 255, 24).tolist())


@cache  # An edit imports this module again.
def _is_loss_quadratic() -> bool:
    return is_loss_squared() and is_straight_line(LinearModel([0.7], 0.3))


def compute_loss_surface(x: Floats, y: Floats) -> Floats:
    """Return the mean loss for each intercept (rows) and slope (columns).

    The MSE of a straight line is expanded to avoid a loop. Other losses get a coarser grid.
    """
    if not _is_loss_quadratic():
        rows = [[LinearModel([m], b) for m in SLOPES[::2]] for b in INTERCEPTS[::2]]
        X = x[:, None]
        return np.array([[mean_squared_error(y, line.predict(X)) for line in row] for row in rows])
    slope, intercept = SLOPES, INTERCEPTS[:, None]
    covariance = np.mean((x - x.mean()) * (y - y.mean()))
    variance = y.var() - 2 * slope * covariance + slope**2 * x.var()
    return np.asarray(variance + (y.mean() - slope * x.mean() - intercept) ** 2)


def classify_descent(run: Run) -> str:
    """Classify the descent up to the current step as "diverges", "arrives" or "crawls"."""
    x, y, _ = get_training_data(run)
    losses = [mean_squared_error(y, line.predict(x[:, None])) for line in run.history["step"][-2:]]
    # With a small enough rate, every step lowers the loss. Once it rises, it keeps rising.
    if losses[-1] > losses[0] + 1e-9:
        return "diverges"
    best = run.output["least_squares"]["scores"]["training"]
    return "arrives" if losses[-1] < best + 0.01 else "crawls"


def make_descent_scene(run: Run) -> Scene:
    line = make_curve(run.output["shown"], "accent")
    path = _get_path(run)
    history = [_make_history_lines(path)] if is_straight_line(run.output["shown"]) else []
    marks: list[Mark] = [*history, *make_training_squares(run), line]
    side = [*make_side_blocks(run), Controls(["step", "rate"])]
    surface = make_empty_note()
    if run.model is not None:
        marks.append(make_curve(run.model, "ink", dashed=True))
        rule, current = Text("descent.rule"), path[-1]
        gradient = _compute_gradient(run, run.output["shown"])
        updated = _compute_next_line(run, gradient)
        surface = [
            _plot_loss_surface(run, path, updated),
            make_step_working(rule, ["m", "b"], current, run["rate"], gradient, updated),
        ]
        if not is_loss_squared():
            side.append(Note(Text("edited.formula")))
        elif is_close(updated, current - run["rate"] * gradient):
            side.append(_make_status_note(run))
    surface_panel = Panel(Text("descent.title"), surface, first=True)
    return Scene(Row([make_samples_panel(run, marks, grow=1), surface_panel]), side)


def _make_status_note(run: Run) -> Note:
    state = classify_descent(run)
    is_running = state == "crawls" and len(run.history["step"]) <= run.experiment.STEPS
    message = Text(f"descent.{'under_way' if is_running else state}")
    return Note(message, "notice" if state == "diverges" else "plain")


def _get_path(run: Run) -> Floats:
    """Return the slope and intercept after each step, with shape (step_count + 1, 2)."""
    return np.array([get_line(line) for line in run.history["step"]])


def _make_history_lines(path: Floats) -> Segments:
    slopes, intercepts = path.T
    left, right = intercepts - MAX_COORDINATE * slopes, intercepts + MAX_COORDINATE * slopes
    return Segments(
        -MAX_COORDINATE, left, MAX_COORDINATE, right, tone="muted", width=1, opacity=0.3
    )


def _make_contours(x: Floats, y: Floats) -> list[Mark]:
    losses = compute_loss_surface(x, y)
    if not np.isfinite(losses).all():
        return []
    # The square root spaces the contours evenly around the minimum.
    height = np.sqrt((losses - losses.min()) / max(float(np.ptp(losses)), 1e-9))
    coarse, fine = quantize_opacity(height[::2, ::2]), quantize_opacity(height)
    return [
        Raster(coarse, *BOUNDS, tone="accent", opacity=0.6, smooth=True),
        Contours(fine, *BOUNDS, levels=LEVELS, tone="accent", opacity=0.45, width=1),
    ]


def _plot_loss_surface(run: Run, path: Floats, updated: Floats) -> Plot:
    x, y, _ = get_training_data(run)
    marks = [
        *run.cached(_make_contours, x, y),
        Line(*path.T, tone="ink", width=1.5),
        Dots(*path.T, tone="ink", size=2.5),
        Dots(*path[-1], tone="accent", size=7),
    ]
    if np.abs(updated - path[-1]).max() > 0.1:
        marks.append(Segments(*path[-1], *updated, tone="accent", width=3, arrow=True))
    if best := get_line(run.model):
        marks += [
            Dots(*best, shape="cross", size=6),
            Labels(*best, [make_loss_text("least_squares")], dy=-18, bold=True, halo=True),
        ]
    return Plot(
        marks,
        Axis(SLOPES[0], SLOPES[-1], Text("slope"), ticks=[-2, -1, 0, 1, 2]),
        Axis(INTERCEPTS[0], INTERCEPTS[-1], Text("intercept"), ticks=[-4, -2, 0, 2, 4]),
        make_loss_text("descent.description"),
        inputs=[Handles("start", Text("descent.start"), text="S")],
        aspect=1.1,
        clip=True,
    )


def _compute_gradient(run: Run, model: LinearModel) -> Floats:
    x, y, _ = get_training_data(run)
    return np.append(*model.gradient(x[:, None], y))


def _compute_next_line(run: Run, gradient: Floats) -> Floats:
    """Return the slope and intercept after the next step.

    An edited descent may have state, such as momentum, so it is repeated from the start, unless
    its latest step after the first was a plain gradient step.
    """
    models, rate = run.history["step"], run["rate"]
    if len(models) > 2:
        previous, current = np.array([get_line(model) for model in models[-2:]])
        if is_close(current, previous - rate * _compute_gradient(run, models[-2])):
            return np.asarray(current - rate * gradient)
    x, y, _ = get_training_data(run)
    *_, last = islice(gradient_descent(models[0], x[:, None], y, rate), len(models) + 1)
    return np.array(get_line(last))
