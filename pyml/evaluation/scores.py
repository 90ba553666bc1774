"""Accuracy with its confidence interval, and the diagnosis of under- and overfitting."""

from pyml.algorithms.interval import compute_wilson_interval
from pyml.scene import Block, Figure, Figures, Note, Text, Words

# Heuristic thresholds, as fractions of the range from the baseline to a perfect score.
MAX_GENERALISATION_GAP = 0.12
MIN_TRAINING_FIT = 0.75


def counted(correct: int, total: int) -> Text:
    """Format as in "44 of 45, 88-100 %"."""
    low, high = compute_wilson_interval(correct, total)
    return Text("score.interval", right=correct, total=total, low=100 * low, high=high)


def format_accuracy(correct: int, total: int) -> Text:
    """Format as in "98% (95% interval: 88-100%)"."""
    low, high = compute_wilson_interval(correct, total)
    return Text("score.range", share=correct / max(total, 1), low=100 * low, high=high)


def score_figure(label: Words, correct: int, total: int, majority_count: int) -> list[Block]:
    """Return the score with its confidence interval, beside the majority baseline."""
    baseline = Text("score.baseline", score=Text("score.count", right=majority_count, total=total))
    return [
        Figures([Figure(label, Text("score.count", right=correct, total=total))]),
        Note([format_accuracy(correct, total), ". ", baseline, "."]),
    ]


def classify_fit(
    training: float, held_out: float, baseline: float, perfect: float = 1, cases: int = 0
) -> str:
    """Return the diagnosis id. For errors, `perfect` is the minimum, such as the noise variance.

    Given the held-out sample count `cases`, a gap within the confidence interval is "unclear".
    """
    score_range = perfect - baseline
    if not score_range or (training - baseline) / score_range < MIN_TRAINING_FIT:
        return "underfitting"
    if (training - held_out) / score_range <= MAX_GENERALISATION_GAP:
        return "good"
    is_within_interval = (
        cases and training < compute_wilson_interval(round(held_out * cases), cases)[1]
    )
    return "unclear" if is_within_interval else "overfitting"


def diagnosis(
    training: float, held_out: float | None, baseline: float, perfect: float = 1, cases: int = 0
) -> Note:
    """Return a note on underfitting, overfitting or a good fit, with the usual remedy."""
    if held_out is None:
        return Note("", lines=3)
    fit = classify_fit(training, held_out, baseline, perfect, cases)
    return Note(Text(f"diagnosis.{fit}"), lines=3)
