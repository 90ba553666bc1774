"""Parametric and non-parametric models: what each stores, and how it predicts."""

import numpy as np

from pyml.algorithms.knn import NearestNeighboursRegressor
from pyml.algorithms.polynomials import Polynomials, compute_basis
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.polynomial.common_view import (
    EDITOR,
    HYPERPARAMETERS,
    format_error,
    format_model_name,
    format_sum,
    make_data_drawer,
    make_fitted_curve,
    make_too_few_note,
    plot_function,
    predict_y,
)
from pyml.scene import (
    Column,
    Controls,
    Dots,
    Handles,
    Mark,
    Note,
    Num,
    Panel,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
)

QUERY_Y = -1.75  # The y at which the query handle slides.


def make_family_scene(run: Run) -> Scene:
    left, weighted_sum = _explain_family(run, "polynomial")
    right, mean = _explain_family(run, "knn")
    working = Panel(
        Text("kinds.working", x=run["query"][0].clip(0, 1)),
        [Row([Column([Note(weighted_sum, lines=4)], grow=2.2), Note(mean)])],
        grow=0,
    )
    return Scene(
        Column([Row([left, right]), working]),
        [
            make_data_drawer(run),
            Controls(["degree", "k"]),
            _make_comparison(run) if run.model else make_too_few_note(run),
            Note(Text("kinds.note")),
        ],
    )


def _explain_family(run: Run, family: str) -> tuple[Panel, Words]:
    marks: list[Mark] = []
    working: Words = ""
    if run.model:
        x = run["query"][:1].clip(0, 1)
        prediction = predict_y(run, family, x)
        explain = _explain_polynomial if family == "polynomial" else _explain_knn
        marks, terms = explain(run, x)
        k = int(min(run["k"], len(run["sample"])))
        working = Text(f"kinds.{family}_working", terms=terms, k=k, y=prediction[0])
        if terms is None:
            working = Text("edited.working", x=x[0], y=prediction[0], degree=run["degree"])
        marks += [
            Segments(x, run["query"][1], x, prediction.clip(-2, 2), tone="accent", width=1),
            make_fitted_curve(run, family),
            Dots(x, prediction.clip(-2, 2), tone="accent", size=7, hollow=True, front=True),
        ]
    query = Handles("query", Text("kinds.query"), text="?", along="x")
    name = format_model_name(family, run[HYPERPARAMETERS[family]])
    plot = plot_function(marks, name, [EDITOR, query])
    return Panel(Text(f"kinds.{family}"), [plot], first=True), working


def _explain_polynomial(run: Run, x: Floats) -> tuple[list[Mark], Words]:
    """The terms are None unless they sum to the model's prediction."""
    degree = run["degree"]
    # An edited experiment may use a model without polynomial weights.
    model = getattr(run.model["polynomial"]["predict"], "__self__", None)
    if not isinstance(model, Polynomials):
        return [], None
    basis = compute_basis(x, degree)[0]
    weights = np.append(model.weights_[degree - 1], np.zeros(len(basis)))[: len(basis)]
    error = abs(weights @ basis - predict_y(run, "polynomial", x)[0])
    if not error <= 1e-9 * np.abs(weights * basis).sum():
        return [], None
    pairs = zip(weights, basis, strict=True)
    return [], format_sum([[_format_factor(w), "·", _format_factor(v, ".3f")] for w, v in pairs])


def _explain_knn(run: Run, x: Floats) -> tuple[list[Mark], Words]:
    x_train, y_train = run["sample"][:, :2].T
    nearest = NearestNeighboursRegressor(run["k"]).fit(x_train, y_train).kneighbors(x)[1][0]
    rings = Dots(x_train[nearest], y_train[nearest], tone="orange", size=9, hollow=True)
    return [rings], format_sum([_format_factor(value) for value in y_train[nearest]])


def _format_factor(value: float, spec: str = ".2f") -> Words:
    return ["(", Num(value, spec), ")"] if value < 0 else Num(value, spec)


def _make_comparison(run: Run) -> Table:
    scores = run.output["degrees"][run["degree"] - 1], run.output["neighbours"][run["k"] - 1]
    return Table(
        ["", Text("option.family.polynomial"), Text("option.family.knn")],
        [
            [Text("kinds.stored"), Num(run["degree"] + 1), Num(2 * len(run["sample"]))],
            *(
                [Text(f"short.{metric}"), *(format_error(row[metric]) for row in scores)]
                for metric in ("train_mse", "cv_mse")
            ),
        ],
    )
