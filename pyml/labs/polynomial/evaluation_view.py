"""Evaluation on the test set, and on repeated random splits."""

from pyml.datasets.noisy_wave import TEST_SIZE
from pyml.evaluation.luck import luck_panel
from pyml.evaluation.seal import seal_blocks
from pyml.lab import Run
from pyml.labs.polynomial.common_view import (
    ERROR_TONES,
    HYPERPARAMETERS,
    find_best_setting,
    format_error,
    format_model_name,
    get_family_scores,
    get_model_index,
    get_model_name,
    make_fitted_curve,
    make_too_few_note,
    plot_errors,
    plot_function,
)
from pyml.labs.polynomial.scores import make_score_blocks
from pyml.scene import (
    Cell,
    Column,
    Controls,
    Dots,
    Mark,
    Note,
    Panel,
    Plot,
    Row,
    Scene,
    Table,
    Text,
    Words,
)

FIXED_SETTINGS = (1, 3, 4, 15)  # The degrees, or k, that the table always lists.
FALLBACK = 9
COMPARED_DEGREES = (1, 2, 3, 4, 9)


def make_test_scene(run: Run) -> Scene:
    points, family = run.models["test_points"], run["family"]
    metrics, squares = ["train_mse", "cv_mse"], None
    if run["open_test"] and run.model:
        metrics.append("test_mse")
        squares = run.experiment.squared_errors(run.model[family]["predict"], points)
    title = Text("final.open" if run["open_test"] else "final.sealed")
    panels = [
        Panel(title, [_plot_test_points(run)], first=True),
        Panel(Text("final.table"), [_make_score_table(run)], grow=0),
    ]
    error_panel = Panel(Text("fit.errors"), [plot_errors(run, metrics, (0.003, 5000))])
    return Scene(
        Row([Column(panels), error_panel]),
        [
            Controls(["family", HYPERPARAMETERS[family]]),
            *make_score_blocks(run, metrics[-2:], squares),
            *seal_blocks(run, TEST_SIZE),
        ],
    )


def _plot_test_points(run: Run) -> Plot:
    marks: list[Mark] = [Dots(*run["sample"][:, :2].T, tone="ink", size=3.5)]
    if run["open_test"]:
        marks.insert(0, Dots(*run.models["test_points"].T, tone="orange", size=2.5, opacity=0.6))
    if run.model:
        marks.append(make_fitted_curve(run, run["family"]))
    plot = plot_function(marks, get_model_name(run))
    plot.clip = True
    return plot


def _make_score_table(run: Run) -> Table:
    """Tabulate the fixed settings and the selected one; a fallback keeps the row count constant."""
    scores, selected = get_family_scores(run), get_model_index(run) + 1
    settings = sorted({*FIXED_SETTINGS, FALLBACK if selected in FIXED_SETTINGS else selected})

    def make_cell(setting: int, metric: str) -> Words:
        if not scores or metric not in scores[0]:
            return "?"
        is_best = setting == find_best_setting(scores, metric)
        return Cell(format_error(scores[setting - 1][metric]), strong=is_best)

    rows = [
        [format_model_name(run["family"], setting), *(make_cell(setting, m) for m in ERROR_TONES)]
        for setting in settings
    ]
    return Table(["", *(Text(f"short.{metric}") for metric in ERROR_TONES)], rows)


def make_splits_scene(run: Run) -> Scene:
    candidates = {f"polynomial {degree}": ("polynomial", degree) for degree in COMPARED_DEGREES}
    candidates["knn"] = ("knn", run["k"])
    splits = [
        {name: errors[family][setting - 1] for name, (family, setting) in candidates.items()}
        for errors in run.models["luck"]
    ]
    names = {name: format_model_name(*candidate) for name, candidate in candidates.items()}
    return Scene(
        luck_panel(run, splits, names, 200, (0.001, 3), Text("axis.error")),
        [
            Controls(["k", "penalty"]),
            Note(Text("luck_note")) if run.model else make_too_few_note(run),
            *seal_blocks(run, TEST_SIZE),
        ],
        progress=len(splits) / max(run["repeats"], 1),
    )
