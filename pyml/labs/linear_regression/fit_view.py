"""The least-squares line, with its residuals and its closed-form solution."""

from pyml.lab import Run
from pyml.labs.linear_regression.common_view import (
    make_curve,
    make_samples_panel,
    make_side_blocks,
    make_training_squares,
)
from pyml.labs.linear_regression.inspection import make_loss_text
from pyml.labs.linear_regression.manual_view import make_formula_blocks, make_residual_blocks
from pyml.scene import Column, Panel, Row, Scene, Text


def make_fit_scene(run: Run) -> Scene:
    marks = (
        [] if run.model is None else [*make_training_squares(run), make_curve(run.model, "accent")]
    )
    details = [Panel(make_loss_text("fit.residuals"), make_residual_blocks(run), grow=0)]
    if formula := make_formula_blocks(run):
        details.append(Panel(Text("fit.formula"), formula))
    return Scene(Row([make_samples_panel(run, marks, []), Column(details)]), make_side_blocks(run))
