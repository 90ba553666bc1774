"""Restores the original spelling of the model's lowercase words for display."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pyml.algorithms.gaps import CONTEXT_SIZE, END, START, Gap
from pyml.lab import Run
from pyml.scene import Text, Words

MAX_WORD_LENGTH = 20
PUNCTUATION = ",;:.!?"
MASK = "____"


def truncate_word(word: str) -> str:
    return word if len(word) <= MAX_WORD_LENGTH else f"{word[: MAX_WORD_LENGTH - 1]}…"


def is_sentence_start(gap: Gap) -> bool:
    return START in gap[CONTEXT_SIZE - 1 : CONTEXT_SIZE]


def split_context(context: str) -> tuple[Gap, Gap]:
    """Return the words before and after the mask in a result of `get_context`."""
    before, _, after = str(context).partition("_")
    return tuple(before.split()), tuple(after.split())


def find_sentence(gaps: list[Gap], index: int) -> range:
    first = next((i for i in range(index, 0, -1) if is_sentence_start(gaps[i])), 0)
    ends = (i for i in range(index, len(gaps)) if END in gaps[i][CONTEXT_SIZE : CONTEXT_SIZE + 1])
    last = next(ends, len(gaps) - 1)
    return range(first, last + 1)


def make_speller(run: Run) -> Callable[[str], Words]:
    spellings = run.cached(_collect_spellings, run.models["pairs"])
    return lambda word: spellings.get(word, word)


def _collect_spellings(pairs: dict[str, Any]) -> dict[str, Words]:
    """Return each word's most frequent spelling. Sentence-initial capitals are ignored."""
    forms = Counter(
        (word, token.rstrip(PUNCTUATION))
        for part in pairs.values()
        for gap, word, token in zip(part.gaps, part.words, part.written, strict=True)
        if not is_sentence_start(gap)
    )
    defaults = {word: truncate_word(word) for part in pairs.values() for word in part.words}
    most_frequent = {word: truncate_word(form) for (word, form), _ in reversed(forms.most_common())}
    return {**defaults, **most_frequent, START: Text("start"), END: Text("end")}


def format_words(run: Run, words: Gap) -> list[Words]:
    """Join `words` with spaces, collapsing repeated START and END tokens."""
    spell = make_speller(run)
    distinct = dict.fromkeys(words) if START in words or END in words else words
    return [[" " * (index > 0), spell(word)] for index, word in enumerate(distinct)]
