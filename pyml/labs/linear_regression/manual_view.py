"""Manual fitting of the line, with its residual squares."""

import numpy as np

from pyml.algorithms.least_squares import (
    LeastSquares,
    mean_squared_error,
)
from pyml.lab import Run
from pyml.labs.linear_regression.common_view import (
    format_error,
    get_line,
    get_training_data,
    make_curve,
    make_curve_label,
    make_empty_note,
    make_samples_panel,
    make_side_blocks,
    make_training_squares,
)
from pyml.labs.linear_regression.inspection import (
    compute_losses,
    is_least_squares_fit,
    is_straight_line,
    make_loss_text,
)
from pyml.plane.linear_boundary import format_factor, is_close
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Column,
    Dots,
    Handles,
    Labels,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Table,
    Text,
    Words,
    Working,
)

MAX_ROW_COUNT = 4


def make_manual_scene(run: Run) -> Scene:
    model = run.output["shown"]
    marks = [*make_training_squares(run), make_curve(model, "accent")]
    label = Text("hand.hide" if run["reveal"] else "hand.reveal")
    toggle = Button(label, sets={"reveal": not run["reveal"]}, primary=not run["reveal"])
    side = [*make_side_blocks(run), Buttons([toggle], columns=1)]
    if run["reveal"] and run.model is not None:
        x, y, _ = get_training_data(run)
        marks += [
            make_curve(run.model, "ink", dashed=True),
            Dots(x.mean(), y.mean(), shape="cross", size=7, tip=Text("hand.mean_point")),
            make_curve_label(run.model, "least_squares", 3.2, "ink"),
        ]
        side += make_formula_blocks(run)
    details = Column(
        [
            Panel(make_loss_text("hand.residuals"), make_residual_blocks(run), grow=0),
            Panel(make_loss_text("hand.mean_square"), _make_mse_blocks(run)),
        ]
    )
    panel = make_samples_panel(run, marks, [Handles("handles", Text("hand.handle"))])
    return Scene(Row([panel, details]), side)


def _format_equation(slope: float, intercept: float) -> Text:
    return Text("equation", slope=slope, intercept=format_factor(intercept))


def make_residual_blocks(run: Run) -> list[Block]:
    """List the largest squared residuals, and the sum of the remaining ones."""
    x, y, indices = get_training_data(run)
    if not len(x):
        return make_empty_note()
    model = run.output["shown"]
    predicted = model.predict(x[:, None])
    areas = compute_losses(y - predicted)
    order = np.argsort(-areas)
    rows: list[list[Words]] = [
        [
            Cell(Num(column[row], ".2f"), link=f"point-{indices[row]}")
            for column in (y, predicted, y - predicted, areas)
        ]
        for row in order[:MAX_ROW_COUNT]
    ]
    if len(rest := order[MAX_ROW_COUNT:]):
        rows.append([Text("hand.rest", count=len(rest)), "", "", Num(areas[rest].sum(), ".2f")])
    mse = run.output["scores"]["training"]
    mean = make_loss_text("hand.mse", total=areas.sum(), count=len(x), mse=areas.mean())
    lines = [mean if is_close(mse, areas.mean()) else Text("edited.error", mse=mse)]
    if (line := get_line(model)) and is_straight_line(model):
        lines.insert(0, _format_equation(*line))
    header = ["y", "ŷ", Text("hand.residual"), make_loss_text("hand.square")]
    return [Table(header, rows), Working(lines)]


def _make_mse_blocks(run: Run) -> list[Block]:
    """Draw the MSE as an area inside that of predicting the mean. R² is the uncovered part."""
    _, y, _ = get_training_data(run)
    if not len(y):
        return make_empty_note()
    if run.output["r_squared"] is None:
        return [Note(Text("hand.no_spread"), "empty")]
    mse, baseline = run.output["scores"]["training"], mean_squared_error(y, float(y.mean()))
    min_mse = run.output["least_squares"]["scores"]["training"] if run["reveal"] else None
    errors, tones = [baseline, mse, min_mse], ["muted", "accent", "ink"]
    areas = np.nan_to_num([baseline, mse, min_mse or 0], posinf=0).clip(min=0)
    sides = np.sqrt(areas / (areas.max() or 1))
    names = [Text("hand.flat"), Text("hand.own"), make_loss_text("least_squares")]
    left = np.array([0, 1.3, 2.6])
    numbers = ["?" if error is None else format_error(float(error)) for error in errors]
    marks = [
        Rects(left, 0, left + sides[0], sides[0], opacity=0, outline="faint"),
        Rects(left, 0, left + sides, sides, tone=tones, opacity=0.35),
        Labels(left + 0.5, 0, names, dy=12, tone=tones),
        Labels(left + 0.5, 0, numbers, dy=29, tone=tones, bold=True, size=15),
    ]
    plot = Plot(
        marks,
        Axis(0, 3.6),
        Axis(0, 1),
        make_loss_text("hand.mean_square"),
        aspect=3.6,
        keep_aspect=True,
        pad=(2, 16, 40, 6),
    )
    r2 = run.output["r_squared"]
    key = "hand.r_squared" if baseline and is_close(r2, 1 - mse / baseline) else "hand.best"
    return [plot, Working([Text(key, own=mse, flat=baseline, explained=r2)])]


def make_formula_blocks(run: Run) -> list[Block]:
    x, y, _ = get_training_data(run)
    line = get_line(run.model)
    if line is None or not isinstance(run.model, LeastSquares):
        return []
    slope, intercept = line
    if not is_least_squares_fit(run.model, x, y):
        return [Working([Text("edited.fit", slope=slope, intercept=intercept)])]
    if np.ptp(x) == 0:
        return [Note(Text("one_x"), "notice")]
    covariance = np.mean((x - x.mean()) * (y - y.mean()))
    lines = [
        Text("hand.slope_rule"),
        Text("hand.slope", covariance=covariance, variance=x.var(), slope=slope),
        Text("hand.intercept_rule"),
        Text(
            "hand.intercept",
            y=y.mean(),
            slope=format_factor(slope),
            x=format_factor(float(x.mean())),
            value=intercept,
        ),
    ]
    if (r2 := run.output["least_squares"]["r_squared"]) is not None:
        lines.append(Text("hand.best", explained=r2))
    return [Working(lines), Note(make_loss_text("hand.no_steps"))]
