"""Self-supervised learning: mask a word, and use it as the label of its context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyml.algorithms.gaps import Gap, GapGuesser, gaps_in
from pyml.algorithms.sentences import sentences_of
from pyml.algorithms.words import words_of

HOLD_OUT_INTERVAL = 5

# A context window is (words before the gap, words after the gap).
CONTEXT_WINDOWS = {
    "before": [(1, 0)],
    "after": [(0, 1)],
    "both": [(1, 1), (1, 0), (0, 1)],
    "wide": [(1, 1), (2, 0), (0, 2), (1, 0), (0, 1)],
}


@dataclass
class Pairs:
    """Parallel lists: each gap's context, its label in lower case, and its original spelling."""

    gaps: list[Gap] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)


def train_pairs(text: str) -> dict[str, Pairs]:
    """Hold out every fifth sentence. Duplicates share a subset, to prevent leakage."""
    parts = {"training": Pairs(), "validation": Pairs()}
    sentence_ids: dict[tuple[str, ...], int] = {}
    for tokens in sentences_of(text):
        words = words_of(" ".join(tokens))
        sentence_id = sentence_ids.setdefault(tuple(words), len(sentence_ids) + 1)
        part = parts["training" if sentence_id % HOLD_OUT_INTERVAL else "validation"]
        part.gaps += gaps_in(words)
        part.words += words
        part.written += tokens
    return parts


def train_hidden(pairs: dict[str, Pairs]) -> Iterator[int]:
    """Yield the number of masked words at each animation step."""
    yield from range(len(pairs["training"].words) + 1)


def train(pairs: dict[str, Pairs], context: str, read: float) -> Any:
    training = pairs["training"]
    end = round(read * len(training.words))
    model = GapGuesser(CONTEXT_WINDOWS[context])
    return model.partial_fit(training.gaps[:end], training.words[:end])


def compute_accuracy(predictions: Sequence[str], words: Sequence[str]) -> float | None:
    is_correct = [prediction == word for prediction, word in zip(predictions, words, strict=True)]
    return sum(is_correct) / len(words) if words else None


def train_check(model: Any, pairs: dict[str, Pairs], read: float) -> dict[str, Any]:
    """Return validation predictions, accuracies, and the training vocabulary ("known")."""
    training, validation = pairs["training"], pairs["validation"]
    end = round(read * len(training.words))
    gaps, words = training.gaps[:end], training.words[:end]
    predictions = model.predict(validation.gaps)
    baseline = GapGuesser(clues=[]).partial_fit(gaps, words).predict(validation.gaps)
    scores = {
        "training": compute_accuracy(model.predict(gaps), words),
        "validation": compute_accuracy(predictions, validation.words),
        "baseline": compute_accuracy(baseline, validation.words),
    }
    return {"guesses": predictions, "scores": scores, "known": set(words)}


def train_curve(pairs: dict[str, Pairs], context: str) -> Iterator[list[float | None]]:
    """Yield the validation accuracies so far, for 0 %, 10 %, ..., 100 % of the training set."""
    training, validation = pairs["training"], pairs["validation"]
    model, start, curve = GapGuesser(CONTEXT_WINDOWS[context]), 0, []
    for tenths in range(11):
        end = round(tenths / 10 * len(training.words))
        model.partial_fit(training.gaps[start:end], training.words[start:end])
        curve.append(compute_accuracy(model.predict(validation.gaps), validation.words))
        start = end
        yield curve


def use(check: dict[str, Any], pairs: dict[str, Pairs]) -> dict[str, Any]:
    return {**check, "pairs": {name: len(part.words) for name, part in pairs.items()}}
