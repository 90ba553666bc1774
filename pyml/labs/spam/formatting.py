"""Formatting and pagination that the tabs share."""

import math
from typing import Any

from pyml.lab import Run
from pyml.scene import CLASS_TONES, Button, Buttons, Cell, Note, Num, Text, Words

CLASS_NAMES = ("not_spam", "spam")
MAX_SMOOTHING = 3
MAX_WORD_LENGTH = 13
WORD_PADDING = (2, 10, 2, 108)  # Leaves space on the left for a word of MAX_WORD_LENGTH.


def make_class_cell(label: int) -> Cell:
    return Cell(Text(f"class.{CLASS_NAMES[label]}"), tone=CLASS_TONES[label])


def has_counts(run: Run) -> bool:
    return hasattr(run.model, "log_ratios_")


def get_word_columns(run: Run) -> dict[str, int]:
    """Return each vocabulary word's column in the model's `counts_` and `likelihoods_`."""
    return run.cached(_index_words, run.model)


def _index_words(model: Any) -> dict[str, int]:
    return {word: column for column, word in enumerate(model.words_)}


def make_no_counts_note(run: Run) -> Note:
    return Note(Text("needs_both" if run.model is None else "other_model"), "empty")


def truncate_text(text: str, max_length: int = MAX_WORD_LENGTH) -> str:
    return text if len(text) <= max_length else f"{text[: max_length - 1]}…"


def get_ratio_tone(log_ratio: float) -> str:
    return CLASS_TONES[1] if log_ratio > 0 else CLASS_TONES[0] if log_ratio < 0 else "muted"


def get_tint_strength(log_ratio: float) -> float:
    """Return a tint strength in [0, 1], which saturates at a likelihood ratio of 20."""
    return 0 if math.isnan(log_ratio) else round(min(0.15 + abs(log_ratio) / 3.5, 1), 2)


def format_ratio(log_ratio: float) -> Words:
    """Format `exp(log_ratio)`, including infinite and undefined values."""
    if math.isnan(log_ratio):  # Zero times infinity.
        return "?"
    if math.isinf(log_ratio):
        return "∞" if log_ratio > 0 else "0"
    if abs(log_ratio) > 600:  # Near the range limit of a float.
        return ["10^", Num(round(log_ratio / math.log(10)))]
    return Num(math.exp(log_ratio), ".3g")


def format_probability(run: Run) -> Words:
    """Format the spam probability. Only a zero count without smoothing gives 0 % or 100 %."""
    probability = run.output["spam_probability"]
    if run["smoothing"] == 0 and probability in (0, 1):
        return Num(probability, ".0%")
    sign = "<\xa0" if probability < 0.001 else ">\xa0" if probability > 0.999 else ""
    return [sign, Num(min(max(probability, 0.001), 0.999), ".1%")]


def paginate_items(run: Run, name: str, count: int, size: int) -> tuple[range, Buttons]:
    """Return the item indices on page `run[name]`, and the buttons that change the page."""
    last_page = max(count - 1, 0) // size
    page = min(run[name], last_page)
    buttons = [
        Button(Text("page.back"), sets={name: max(page - 1, 0)}, disabled=page == 0),
        Button(Text("page.on"), sets={name: min(page + 1, last_page)}, disabled=page == last_page),
    ]
    return range(page * size, min((page + 1) * size, count)), Buttons(buttons, columns=2)
