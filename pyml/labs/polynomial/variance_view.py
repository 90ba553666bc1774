"""The decomposition of the error into bias², variance and noise, from many refits."""

import numpy as np

from pyml.lab import Run
from pyml.labs.polynomial.common_view import (
    CLIP_LIMIT,
    format_error,
    get_model_index,
    get_model_name,
    make_error_curve,
    make_legend,
    make_model_controls,
    plot_by_capacity,
    plot_function,
)
from pyml.scene import Cell, Controls, Line, Mark, Note, Panel, Plot, Row, Scene, Table, Text

MAX_CURVE_COUNT = 40
Y_RANGE = (0.0002, 100)
TONES = {"total": "ink", "bias": "orange", "variance": "accent", "noise": "muted"}


def get_components(run: Run) -> dict[str, float]:
    index = get_model_index(run)
    return {name: errors[index] for name, errors in run.models["redraws"]["parts"].items()}


def find_largest_component(run: Run) -> str:
    components = get_components(run)
    return max(components, key=components.__getitem__)


def make_variance_scene(run: Run) -> Scene:
    redraws, components = run.models["redraws"], get_components(run)
    fit_count, total = len(redraws["fits"]), sum(components.values())
    numbers = {name: format_error(component) for name, component in components.items()}
    curve_count = min(fit_count, MAX_CURVE_COUNT)
    caption = Text("variance.key", count=fit_count, drawn=curve_count, size=run["size"])
    measured = format_error(redraws["measured"][get_model_index(run)])
    working = Text("variance.working", **numbers, total=format_error(total), measured=measured)
    shares = {name: component / (total or 1) for name, component in components.items()}
    rows = [
        [Text(f"part.{name}"), Cell(number, tint=TONES[name], strength=shares[name])]
        for name, number in numbers.items()
    ]
    title = Text("variance.title", name=get_model_name(run))
    panels = [
        Panel(title, [_plot_fits(run), Note(caption, lines=4)], grow=1.2, first=True),
        Panel(Text("variance.parts"), [_plot_components(run), Note(working, lines=4)]),
    ]
    return Scene(
        Row(panels),
        [
            Controls([*make_model_controls(run).names, "size", "noise"]),
            Table([], rows),
            Note(Text(f"largest.{find_largest_component(run)}"), lines=2),
        ],
        progress=fit_count / run.experiment.REDRAWS,
    )


def _plot_fits(run: Run) -> Plot:
    x, fits = run.experiment.GRID, run.models["redraws"]["fits"][:, get_model_index(run)]
    ranked, tail_count = np.sort(fits, axis=0).clip(-CLIP_LIMIT, CLIP_LIMIT), len(fits) // 20
    band = np.r_[x, x[::-1]], np.r_[ranked[tail_count], ranked[-1 - tail_count, ::-1]]
    marks: list[Mark] = [
        Line(*band, tone="accent", width=0, fill=0.12),
        *(
            Line(x, y, tone="accent", width=1, opacity=0.25)
            for y in fits[:MAX_CURVE_COUNT].clip(-CLIP_LIMIT, CLIP_LIMIT).round(3)
        ),
        Line(x, fits.mean(axis=0).clip(-CLIP_LIMIT, CLIP_LIMIT), tone="orange", width=3),
    ]
    return plot_function(marks, Text("variance.mean"), tone="orange")


def _plot_components(run: Run) -> Plot:
    redraws = run.models["redraws"]
    components = redraws["parts"]
    settings = np.arange(1, len(components["bias"]) + 1)
    # The mean of n fits has variance / n, which inflates the estimate of bias².
    is_significant = components["bias"] > 6 * components["variance"] / len(redraws["fits"])
    bias = components["bias"].clip(Y_RANGE[0] / 1e4, Y_RANGE[1] * 1e4)
    marks = [
        Line(settings, components["noise"].clip(Y_RANGE[0] / 10), tone=TONES["noise"]),
        Line(settings, bias, tone=TONES["bias"], width=1.5, dashed=True),
        *make_error_curve(np.where(is_significant, bias, np.nan), TONES["bias"], Y_RANGE),
        *make_error_curve(components["variance"], TONES["variance"], Y_RANGE),
        *make_error_curve(np.sum(list(components.values()), axis=0), TONES["total"], Y_RANGE),
        make_legend({f"part.{name}": tone for name, tone in TONES.items()}, run, Y_RANGE[1]),
    ]
    return plot_by_capacity(run, marks, Y_RANGE)
