"""The selected model's errors, with a confidence interval, the baseline and a diagnosis."""

from collections.abc import Sequence

from pyml.algorithms.squared_error import compute_interval_factor
from pyml.arrays import Floats
from pyml.evaluation.scores import classify_fit, diagnosis
from pyml.lab import Run
from pyml.labs.polynomial.common_view import (
    format_error,
    get_family_scores,
    get_model_index,
    get_model_scores,
    make_too_few_note,
)
from pyml.scene import Block, Figure, Figures, Note, Text


def make_score_blocks(
    run: Run, metrics: Sequence[str], squares: Floats | None = None
) -> list[Block]:
    """The last of `metrics` is held out. `squares` are its terms, by default those of CV."""
    if not run.model:
        return [make_too_few_note(run)]
    if squares is None:
        squares = run.model[run["family"]]["cv"]
    scores, factor = get_model_scores(run), compute_interval_factor(squares[get_model_index(run)])
    metric = metrics[-1]
    interval = Text(
        "interval",
        name=Text(f"score_name.{metric}"),
        low=format_error(scores[metric] / factor),
        high=format_error(scores[metric] * factor),
        baseline=format_error(run.output["baseline"][metric]),
    )
    figures = [Figure(Text(f"score_name.{name}"), format_error(scores[name])) for name in metrics]
    return [Figures(figures), Note(interval, lines=3)]


def make_diagnosis_note(run: Run) -> Note:
    if not run.model:
        return diagnosis(0, None, 0)
    scores, baseline = get_model_scores(run), run.output["baseline"]["train_mse"]
    if baseline <= run["noise"] ** 2:
        return Note(Text("only_noise"), lines=3)
    scale = baseline, run["noise"] ** 2
    training, held_out = scores["train_mse"], scores["cv_mse"]
    is_overfitting = classify_fit(training, held_out, *scale) == "overfitting"
    if is_overfitting and not _has_better_simpler_model(run):
        return Note(Text("needs_points"), lines=3)
    return diagnosis(training, held_out, *scale)


def _has_better_simpler_model(run: Run) -> bool:
    errors, index = [scores["cv_mse"] for scores in get_family_scores(run)], get_model_index(run)
    simpler = errors[:index] if run["family"] == "polynomial" else errors[index + 1 :]
    return any(error < errors[index] for error in simpler)
