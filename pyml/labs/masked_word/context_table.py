"""The table behind a prediction: each context's most frequent word, and its confidence."""

import math
from typing import Any

from pyml.algorithms.gaps import Gap, get_context
from pyml.lab import Run
from pyml.labs.masked_word.spelling import MASK, format_words, make_speller, split_context
from pyml.scene import Block, Cell, Note, Table, Text, Words


def has_counts(model: Any) -> bool:
    return hasattr(model, "best_words")


def _format_context(run: Run, context: str) -> Words:
    before, after = split_context(context)
    if not before and not after:
        return Text("clues.none")
    return [format_words(run, before), f" {MASK} ", format_words(run, after)]


def _format_trust(model: Any, context: str) -> Text:
    """Return the formula with its values, or only the values if an edit replaced the formula."""
    count, total = model.counts[context, model.best_words[context]], model.totals[context]
    trust = model.compute_trust(context)
    is_formula = count % 1 == total % 1 == 0 and math.isclose(trust * (total + 1), count)
    return Text(f"clues.{'sum' if is_formula else 'edited'}", times=count, total=total, trust=trust)


def make_context_table(run: Run, gap: Gap) -> Block:
    model = run.model
    if not has_counts(model):
        return Note(Text("clues.unknown_model"))
    spell, chosen = make_speller(run), model.choose_context(gap)
    rows = []
    for window in model.windows:
        context = get_context(gap, window)
        cells = [_format_context(run, context), "–", Text("clues.never")]
        if context in model.best_words:
            cells[1:] = spell(model.best_words[context]), _format_trust(model, context)
        if context == chosen:
            cells = [Cell(cell, tint="accent", strong=True) for cell in cells]
        rows.append(cells)
    return Table([Text(f"clues.{name}") for name in ("clue", "favourite", "trust")], rows)
