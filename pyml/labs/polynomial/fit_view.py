"""One model fitted to the sample, and the errors of all models by capacity."""

from pyml.lab import Run
from pyml.labs.polynomial.common_view import (
    CLIP_LIMIT,
    EDITOR,
    find_best_setting,
    format_error,
    format_model_name,
    format_sum,
    get_family_scores,
    get_model_index,
    get_model_name,
    get_model_scores,
    make_data_drawer,
    make_fitted_curve,
    make_model_controls,
    plot_errors,
    plot_function,
    predict_y,
)
from pyml.labs.polynomial.scores import make_diagnosis_note, make_score_blocks
from pyml.scene import Block, Mark, Note, Panel, PointTools, Row, Scene, Segments, Text, Words

METRICS = ["train_mse", "cv_mse"]


def make_fit_scene(run: Run) -> Scene:
    plot = plot_function(_make_fit_marks(run), get_model_name(run), [EDITOR])
    plot.cover = True
    training_note = Note(_format_training_mse(run), lines=3)
    cv_note = Note(_format_cv_mse(run), lines=3)
    fit_row = Row([plot, PointTools(0)])
    panels = [
        Panel(Text("fit.title"), [fit_row, training_note], grow=1.35, first=True),
        Panel(Text("fit.errors"), [plot_errors(run, METRICS, (0.003, 30)), cv_note]),
    ]
    side: list[Block] = [make_data_drawer(run), make_model_controls(run)]
    return Scene(Row(panels), [*side, *make_score_blocks(run, METRICS), make_diagnosis_note(run)])


def _make_fit_marks(run: Run) -> list[Mark]:
    if not run.model:
        return []
    x, y = run["sample"][:, :2].T
    predicted = predict_y(run, run["family"], x).clip(-CLIP_LIMIT, CLIP_LIMIT)
    links = [f"point-{row}" for row in range(len(x))]
    return [
        Segments(x, y, x, predicted, tone="orange", width=1.5, link=links),
        make_fitted_curve(run, run["family"]),
    ]


def _format_training_mse(run: Run) -> Words:
    if not run.model:
        return ""
    x, squares = run["sample"][:, 0], run.model[run["family"]]["train"][get_model_index(run)]
    working = Text("fit.training", count=len(x), total=squares.sum(), mean=squares.mean())
    distinct_count = len(set(x.tolist()))
    if run["family"] == "polynomial" and run["degree"] >= distinct_count and not run["penalty"]:
        return [working, " ", Text("fit.undecided", degree=distinct_count - 1)]
    if run["family"] == "knn" and run["k"] > len(x):
        return [working, " ", Text("fit.everyone")]
    return working


def _format_cv_mse(run: Run) -> Words:
    if not run.model:
        return ""
    folds = run.model[run["family"]]["folds"][:, get_model_index(run)]
    return Text(
        "fit.cv",
        terms=format_sum([format_error(error) for error in folds]),
        count=len(folds),
        mean=format_error(get_model_scores(run)["cv_mse"]),
        best=format_model_name(run["family"], find_best_setting(get_family_scores(run), "cv_mse")),
    )
