"""Score lookup, number formatting, and the function and capacity plots that the tabs share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.datasets.noisy_wave import true_function
from pyml.lab import Run
from pyml.plane.data import data_drawers
from pyml.scene import (
    Axis,
    Block,
    Controls,
    Dots,
    Input,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Plot,
    PointEditor,
    Rects,
    Segments,
    Text,
    Words,
)

Scores = Sequence[Mapping[str, Any]]

HYPERPARAMETERS = {"polynomial": "degree", "knn": "k"}
ERROR_TONES = {"train_mse": "ink", "cv_mse": "accent", "test_mse": "orange"}
# For each tone: the marker shape, and its legend symbol.
SYMBOLS = {
    "ink": ("square", "■"),
    "accent": ("circle", "●"),
    "orange": ("diamond", "◆"),
    "muted": (None, "—"),
}
CURVE_X = np.linspace(0, 1, 301)
CLIP_LIMIT = 50  # Browsers render huge shapes badly, and these are outside the plot anyway.
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
EDITOR = PointEditor("sample", classes=0, validation=False)


def get_model_index(run: Run) -> int:
    return int(run[HYPERPARAMETERS[run["family"]]]) - 1


def get_family_scores(run: Run) -> Scores:
    scores: Scores = run.output["degrees" if run["family"] == "polynomial" else "neighbours"]
    return scores


def get_model_scores(run: Run) -> Mapping[str, Any]:
    return get_family_scores(run)[get_model_index(run)]


def find_best_setting(scores: Scores, metric: str) -> int | None:
    """Return the degree, or k, that minimises `metric`; None without scores."""
    return int(np.argmin([row[metric] for row in scores])) + 1 if scores else None


def format_model_name(family: str, setting: int | None) -> Text:
    return Text(f"name.{family}", setting=setting)


def get_model_name(run: Run) -> Text:
    return format_model_name(run["family"], get_model_index(run) + 1)


def format_error(error: float) -> Words:
    if not 10_000 <= error < np.inf:
        return Num(error, ".3f" if error < 10 else ".1f")
    mantissa, exponent = f"{error:.1e}".split("e")
    return [Num(float(mantissa), ".1f"), "·10", str(int(exponent)).translate(SUPERSCRIPT)]


def format_sum(terms: Sequence[Words]) -> Words:
    return [part for term in terms for part in (" + ", term)][1:]


def predict_y(run: Run, family: str, x: Floats) -> Floats:
    return np.asarray(run.model[family]["predict"](x)[run[HYPERPARAMETERS[family]] - 1])


def make_fitted_curve(run: Run, family: str) -> Line:
    y = predict_y(run, family, CURVE_X).clip(-CLIP_LIMIT, CLIP_LIMIT)
    return Line(CURVE_X, y, tone="accent", width=3)


def plot_function(
    marks: Sequence[Mark], name: Words, inputs: Sequence[Input] | None = None, tone: str = "accent"
) -> Plot:
    """Plot `marks` beneath the true function. `name` labels the solid curve."""
    x, legend_y = CURVE_X[::5], np.array([1.82, 1.58])
    tones = [tone, "muted"]
    names: list[Words] = [name, Text("truth")]
    return Plot(
        [
            *marks,
            Line(x, true_function(x), tone="muted", width=2, dashed=True),
            Segments(0.22, legend_y, 0.3, legend_y, tone=tones, width=[3, 2], dashed=[False, True]),
            Labels(0.32, legend_y, names, tone=tones, anchor="start", bold=True, halo=True),
        ],
        Axis(0, 1, "x"),
        Axis(-2, 2, "y", ticks=[-2, -1, 0, 1, 2]),
        Text("function_description", name=name),
        inputs=inputs,
        aspect=1.1,
    )


def make_error_curve(errors: Floats, tone: str, span: tuple[float, float]) -> list[Mark]:
    """Return the error curve. Errors outside `span` get no dot, and the line leaves the plot."""
    settings = np.arange(1, len(errors) + 1)
    is_inside = (errors >= span[0]) & (errors <= span[1])
    return [
        Line(settings, errors.clip(span[0] / 1e4, span[1] * 1e4), tone=tone, width=2.5),
        Dots(settings[is_inside], errors[is_inside], tone=tone, size=3.5, shape=SYMBOLS[tone][0]),
    ]


def make_legend(names: Mapping[str, str], run: Run, top: float) -> Labels:
    """Place the legend in the top corner at low capacity, the only one that no curve crosses."""
    return Labels(
        1 if run["family"] == "polynomial" else run.experiment.HIGHEST,
        top,
        [[SYMBOLS[tone][1], " ", Text(key)] for key, tone in names.items()],
        tone=list(names.values()),
        dy=12 + 17 * np.arange(len(names)),
        anchor="start",
        bold=True,
        halo=True,
    )


def plot_by_capacity(run: Run, marks: Sequence[Mark], span: tuple[float, float]) -> Plot:
    """Capacity increases to the right, so the k axis is reversed. A tap selects a model."""
    family = run["family"]
    settings = np.arange(1, run.experiment.HIGHEST + 1)
    ends = (0.5, len(settings) + 0.5)
    columns = Rects(
        settings - 0.5,
        span[0],
        settings + 0.5,
        span[1],
        tone="accent",
        opacity=0.12 * (settings == get_model_index(run) + 1),
        sets=[{HYPERPARAMETERS[family]: setting} for setting in settings.tolist()],
        tip=[format_model_name(family, setting) for setting in settings.tolist()],
    )
    start, end = ends if family == "polynomial" else ends[::-1]
    return Plot(
        [*marks, columns],
        Axis(start, end, Text(f"axis.{family}"), ticks=settings[::2].tolist()),
        Axis(*span, Text("axis.error"), log=True, format="g"),
        Text("capacity_description"),
        aspect=1.1,
    )


def plot_errors(run: Run, metrics: Sequence[str], span: tuple[float, float]) -> Plot:
    """Plot `metrics` by capacity, and the baseline's value of the last metric."""
    scores = get_family_scores(run)
    tones = {f"score_name.{metric}": ERROR_TONES[metric] for metric in metrics}
    marks: list[Mark] = [make_legend(tones, run, span[1])]
    if scores:
        baseline = np.clip(run.output["baseline"][metrics[-1]], *span)
        best = find_best_setting(scores, "cv_mse")
        min_error = np.clip(min(row["cv_mse"] for row in scores), *span)
        x, label = len(scores) if run["family"] == "polynomial" else 1, Text("plane.baseline")
        marks += [
            Segments(0, baseline, len(scores) + 1, baseline, tone="muted", dashed=True),
            Labels(x, baseline, [label], tone="muted", anchor="end", dy=-9, halo=True),
            Dots(best, min_error, tone="accent", size=8, hollow=True),
        ]
        for metric in metrics:
            errors = np.array([row[metric] for row in scores])
            marks += make_error_curve(errors, ERROR_TONES[metric], span)
    return plot_by_capacity(run, marks, span)


def make_data_drawer(run: Run) -> Block:
    return data_drawers(run, ["size", "noise", "seed"], "sample", split=None)


def make_model_controls(run: Run) -> Controls:
    names = ["degree", "penalty"] if run["family"] == "polynomial" else ["k"]
    return Controls(["family", *names])


def make_too_few_note(run: Run) -> Note:
    return Note(Text("too_few", least=run.experiment.FOLDS), "notice")
