"""The query's posterior: prior times likelihoods, as a table and as stacked bars."""

import math
from typing import Any

import numpy as np

from pyml.algorithms.gaussian_bayes import normalize_log_scores
from pyml.arrays import Floats, Ints
from pyml.datasets.points import select_subset
from pyml.lab import Run
from pyml.plane.origin import get_class_name
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Cell,
    Labels,
    Mark,
    Note,
    Num,
    Plot,
    Rects,
    Table,
    Text,
    Words,
    Working,
    get_class_tones,
)

STAGES = ("prior", "first", "both")
MIN_EVIDENCE = 1e-300


def _make_class_cell(label: int, words: Words) -> Cell:
    return Cell(words, tone=CLASS_TONES[label], link=f"class-{label}")


def _format_significant(value: float) -> Words:
    """Keep four significant digits at any magnitude, so that quotients can be recalculated."""
    if not 0 < value < 1e-4:
        return Num(value, ".4g")
    mantissa, exponent = f"{value:.3e}".split("e-")
    return [Num(float(mantissa), ".3f"), f"E−{int(exponent)}"]


def _format_prior(model: Any, index: int, y: Ints) -> Words:
    """Return the prior of class `index` as a fraction, or as a decimal if an edit changed it."""
    count, total = int(np.sum(y == model.classes_[index])), len(y)
    if model.equal_priors:
        count, total = 1, len(model.classes_)
    if total and math.isclose(model.priors_[index], count / total):
        return [Num(count), "/", Num(total)]
    return Num(model.priors_[index], ".3g")


def make_parameter_table(model: Any, points: Floats) -> Table:
    _, y = select_subset(points, held_out=False)

    def make_row(index: int, label: int) -> list[Words]:
        gaussians = []
        for feature, std in enumerate(model.spreads_[index]):
            text = Text("learnt.bell", mean=model.means_[index, feature], spread=std)
            gaussians.append(Cell(text, link=f"bell-{label}-{feature}"))
        return [_make_class_cell(label, _format_prior(model, index, y)), *gaussians]

    header = [Text("working.prior"), "x₁: μ ± σ", "x₂: μ ± σ"]
    return Table(header, [make_row(index, label) for index, label in enumerate(model.classes_)])


def _format_factors(terms: dict[str, Any], separator: str) -> Words:
    label = terms["class"]
    likelihoods = [
        [separator, Cell(Num(density, ".3g"), link=f"bell-{label}-{feature}")]
        for feature, density in enumerate(terms["likelihoods"])
    ]
    return [_make_class_cell(label, Num(terms["prior"], ".3g")), *likelihoods]


def _make_product_row(terms: dict[str, Any], is_predicted: bool) -> list[Words]:
    product = Cell(["=\xa0", Num(terms["product"], ".3g")], strong=is_predicted)
    return [_format_factors(terms, "\xa0·\xa0"), product]


def _follows_bayes_theorem(classes: list[dict[str, Any]], log_products: Floats) -> bool:
    """Return whether the model's probabilities are the normalised products."""
    expected = np.exp(log_products - np.logaddexp.reduce(log_products))
    actual = np.array([terms["probability"] for terms in classes])
    return bool(np.abs(actual - expected).max() < 1e-6)


def _make_edited_blocks(run: Run) -> list[Block]:
    """Return the inputs and results of an edited `predict_proba`, without a formula."""
    rows: list[list[Words]] = [
        [_format_factors(terms, ";\xa0"), Num(terms["probability"], ".0%")]
        for terms in run.output["classes"]
    ]
    winner = get_class_name(run, run.output["prediction"])
    header = [Text("working.inputs"), Text("working.probability")]
    return [Table(header, rows), Note(Text("working.edited", winner=winner))]


def make_posterior_blocks(run: Run) -> list[Block]:
    model, classes, prediction = run.model, run.output["classes"], run.output["prediction"]
    log_factors = np.vstack([np.log(model.priors_), model.log_likelihoods(run["query"][None])[0].T])
    log_products = log_factors.cumsum(axis=0)  # A row for each of STAGES.
    if prediction not in model.classes_ or not _follows_bayes_theorem(classes, log_products[-1]):
        return _make_edited_blocks(run)
    rows = [_make_product_row(terms, terms["class"] == prediction) for terms in classes]
    header = [Text("working.factors"), Text("working.product")]
    predicted = next(terms for terms in classes if terms["class"] == prediction)
    evidence = sum(terms["product"] for terms in classes)
    lines = [
        Text("working.sum", total=_format_significant(evidence)),
        Text(
            "working.share" if evidence > MIN_EVIDENCE else "working.tiny",
            winner=get_class_name(run, prediction),
            product=_format_significant(predicted["product"]),
            total=_format_significant(evidence),
            share=predicted["probability"],
        ),
    ]
    return [Table(header, rows), Working(lines), _make_posterior_plot(run, log_products)]


def _make_posterior_plot(run: Run, log_products: Floats) -> Plot:
    model = run.model
    links = [f"class-{label}" for label in model.classes_]
    tones = get_class_tones(model.classes_)
    names = [get_class_name(run, label) for label in model.classes_]
    marks: list[Mark] = []
    for row, posteriors in enumerate(normalize_log_scores(log_products)):
        ends = posteriors.cumsum()
        labels = [Num(posterior, ".0%") for posterior in posteriors]
        bounds = ends - posteriors, row + 0.1, ends, row + 0.9
        tips: list[Words] = [[name, " ", text] for name, text in zip(names, labels, strict=True)]
        marks += [
            Rects(*bounds, tone=tones, opacity=0.45, outline="paper", link=links, tip=tips),
            Labels(ends - posteriors / 2, row + 0.5, labels, room=0.9 * posteriors, bold=row == 2),
        ]
    y_axis = Axis(3, 0, ticks=[0.5, 1.5, 2.5], labels=[Text(f"stage.{name}") for name in STAGES])
    return Plot(marks, Axis(0, 1), y_axis, Text("stage.description"), aspect=2.8)
