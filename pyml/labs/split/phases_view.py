"""The three phases: training, testing and prediction."""

import math
from typing import Any

import numpy as np

from pyml.datasets.pets import Pets
from pyml.evaluation.scores import format_accuracy
from pyml.evaluation.seal import seal_blocks
from pyml.lab import Run
from pyml.labs.split.faces import draw_discs, draw_faces
from pyml.labs.split.plots import (
    FACE_RADIUS,
    SPECIES,
    count_baseline,
    count_correct,
    diagnose_fit,
    draw_pets,
    draw_results,
    draw_rings,
    find_errors,
    make_feature_plot,
    make_one_class_notice,
    make_score_blocks,
)
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Controls,
    Dots,
    Handles,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Text,
    Words,
    Working,
    get_class_tones,
)

NEW_SAMPLE_COUNT = 40


def make_training_scene(run: Run) -> Scene:
    training, validation = (run.models["parts"][name] for name in ("training", "validation"))
    model = run.models["replay"]
    stored = getattr(model, "examples_", None)
    pending = training.X[len(training.X if stored is None else stored) :]
    overlay = draw_discs(pending, FACE_RADIUS * 1.45, tone="paper", opacity=0.65)
    plot = make_feature_plot(run, model, [*draw_results(run, model, training), overlay], cover=True)
    note = make_one_class_notice(training) or Note(Text(f"train.{run['learner']}"), lines=4)
    side: list[Block | None] = [
        Controls(["step", "learner"]),
        *make_score_blocks(Text("train.right"), model, training, training),
    ]
    if total := len(validation.y):
        correct_count = count_correct(model, validation)
        accuracy = format_accuracy(correct_count, total)
        baseline = Text("score.count", right=count_baseline(training, validation), total=total)
        is_done = len(run.history["step"]) - 1 == run.last_steps.get("step", run.experiment.STEPS)
        counts = {"right": correct_count, "total": total}
        side.append(Note(Text("train.validation", **counts, share=accuracy, baseline=baseline)))
        side.append(diagnose_fit(model, training, validation) if is_done else None)
    else:
        add_button = Button(Text("train.add"), sets={"validation_share": 0.2})
        side += [Note(Text("train.unchecked")), Buttons([add_button])]
    plot_panel = Panel(Text("train.title"), [plot], grow=1.7, first=True)
    curve_panel = Panel(Text("train.curve"), [_make_accuracy_plot(run), note])
    return Scene(Row([plot_panel, curve_panel]), side)


def _make_accuracy_plot(run: Run) -> Plot:
    states, step_count = run.history["step"], run.experiment.STEPS
    marks: list[Mark] = []
    for row, (name, tone) in enumerate([("training", "muted"), ("validation", "accent")]):
        pets = run.models["parts"][name]
        if len(pets.y):
            cached = run.cached(_make_accuracy_cache, pets, states[0])
            cached += [count_correct(state, pets) / len(pets.y) for state in states[len(cached) :]]
            scores = np.array(cached[: len(states)])
            steps = np.arange(len(scores))
            legend: list[Words] = [[("- - ", "— ")[row], Text(f"part.{name}")]]
            dy = -32 + 18 * row
            marks += [
                Line(steps, scores, tone=tone, width=2.5, dashed=name == "training"),
                Dots(len(steps) - 1, scores[-1], tone=tone),
                Labels(step_count, 0, legend, tone=tone, anchor="end", dy=dy, size=13, bold=True),
            ]
    x = Axis(0, step_count, Text("value.step"), format="d")
    y = Axis(0, 1, ticks=[0, 0.25, 0.5, 0.75, 1], format=".0%")
    return Plot(marks, x, y, Text("train.curve"))


def _make_accuracy_cache(pets: Pets, first_state: Any) -> list[float]:
    """Return an empty list that `run.cached` keeps per training, so each step is scored once."""
    return []


def make_test_scene(run: Run) -> Scene:
    training, test = (run.models["parts"][name] for name in ("training", "test"))
    test = test.take(test.y.argsort(kind="stable"))
    side: list[Block | None] = [Controls(["learner"]), *seal_blocks(run, len(test.y))]
    if run["open_test"]:
        marks = draw_results(run, run.model, test, is_linked=True)
        scores = make_score_blocks(Text("test.right"), run.model, training, test)
        outcome = [*scores, diagnose_fit(run.model, training, test)]
    else:
        marks = [Dots(*training.X.T, tone=get_class_tones(training.y), size=4, opacity=0.45)]
        outcome = [Note(Text("test.waiting"))]
    state = "open" if run["open_test"] else "sealed"
    plot_panel = Panel(Text(f"test.{state}"), [make_feature_plot(run, run.model, marks)], grow=1.7)
    grid_panel = Panel(Text("test.sheet"), [_make_test_grid(run, test), *outcome], first=True)
    return Scene(Row([plot_panel, grid_panel]), side)


def _make_test_grid(run: Run, test: Pets) -> Plot:
    count = len(test.y)
    column_count = max(math.ceil(math.sqrt(count)), 5)
    row, column = np.divmod(np.arange(count), column_count)
    centres, row_count = np.column_stack([column + 0.5, -row - 0.5]), int(row[-1]) + 1
    if run["open_test"]:
        errors = centres[find_errors(run.model, test)]
        marks = [*draw_pets(test, centres, 0.3, is_linked=True), *draw_rings(errors, 0.3)]
    else:
        marks = [
            draw_discs(centres, 0.38, tone="faint"),
            Labels(centres[:, 0], centres[:, 1], ["?"] * count, tone="muted", size=15, bold=True),
        ]
    x, y = Axis(0, column_count), Axis(-row_count, 0)
    return Plot(marks, x, y, Text("test.sheet"), aspect=column_count / row_count, keep_aspect=True)


def make_prediction_scene(run: Run) -> Scene:
    new_pets = run.experiment.NEWCOMERS[run["population"]].take(np.arange(NEW_SAMPLE_COUNT))
    predictions = run.model.predict(new_pets.X)
    if run["reveal"]:
        marks = draw_results(run, run.model, new_pets)
        training = run.models["parts"]["training"]
        outcome = make_score_blocks(Text("predict.right"), run.model, training, new_pets)
    else:
        x, y = new_pets.X.T
        marks = [
            Dots(x, y, tone=get_class_tones(predictions), size=10),
            Labels(x, y, ["?"] * len(predictions), tone="paper", size=12, bold=True),
        ]
        outcome = [Note(Text("predict.unknown"))]
    neighbour_marks, calculation = _explain_prediction(run)
    handle = Handles("query", Text("predict.query"), text="?", snap=0.1)
    plot = make_feature_plot(run, run.model, [*marks, *neighbour_marks], inputs=[handle])
    species = run.output["prediction"]
    title = Text(f"predict.{species}")
    face = draw_faces(np.zeros((1, 2)), np.array([SPECIES.index(species)]), 10)
    face_plot = Plot(face, Axis(-20, 20), Axis(-12, 14), title, aspect=40 / 26, keep_aspect=True)
    weight, snout = run["query"]
    features = Note(Text("predict.features", weight=weight, snout=snout))
    plot_panel = Panel(Text("predict.title"), [plot], grow=1.7, first=True)
    stage = Row([plot_panel, Panel(title, [face_plot, features, calculation], first=True)])
    return Scene(stage, [Controls(["learner", "population", "reveal"]), *outcome])


def _explain_prediction(run: Run) -> tuple[list[Mark], Working | None]:
    """Return marks and a calculation for the prediction of a linear or 1-NN model."""
    model, (weight, snout) = run.model, run["query"]
    species = run.output["prediction"]
    if hasattr(model, "coef_"):
        (w1, w2), bias = np.ravel(model.coef_), np.ravel(model.intercept_)[0]
        lines = [
            Text("why.weight", factor=w1, value=weight, term=w1 * weight),
            Text("why.snout", factor=w2, value=snout, term=w2 * snout),
            Text("why.bias", term=bias),
            Text(f"why.sum_{species}", total=w1 * weight + w2 * snout + bias),
        ]
        return [], Working(lines)
    if getattr(model, "k", None) != 1:
        return [], None
    nearest = run.models["parts"]["training"].take(model.kneighbors(run["query"][None])[1][0])
    x, y = nearest.X[0]
    segment = Segments(weight, snout, x, y, tone="accent", width=3)
    marks = [segment, *draw_pets(nearest, nearest.X, FACE_RADIUS)]
    neighbour_text = Text(f"tip.{SPECIES[nearest.y[0]]}", weight=x, snout=y)
    return marks, Working([Text("why.nearest"), neighbour_text, Text("why.copy")])
