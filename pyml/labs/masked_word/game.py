"""The rounds of a game against the model, on gaps in the validation sentences."""

import random
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from pyml.algorithms.gaps import Gap, get_context
from pyml.lab import Run
from pyml.labs.masked_word.context_table import has_counts
from pyml.labs.masked_word.spelling import is_sentence_start

ROUND_COUNT = 10
OPTION_COUNT = 4


class Round(NamedTuple):
    word_index: int
    word: str
    prediction: str
    options: list[str]


def make_rounds(run: Run) -> list[Round]:
    validation, predictions = run.models["pairs"]["validation"], run.output["guesses"]
    rng = random.Random(run["seed"])
    vocabulary = run.cached(_build_vocabulary, run.models["pairs"])
    rounds = []
    for index in _sample_gaps(run, rng):
        word, prediction = validation.words[index], predictions[index]
        # The model's candidates are more plausible distractors than random words.
        distractors = _list_candidates(run.model, validation.gaps[index])
        distractors += rng.sample(vocabulary, min(OPTION_COUNT, len(vocabulary)))
        options = list(dict.fromkeys(filter(None, [word, prediction, *distractors])))[:OPTION_COUNT]
        rounds.append(Round(index, word, prediction, sorted(options)))
    return rounds


def _list_candidates(model: Any, gap: Gap) -> list[str]:
    """Return the best word of each known context of `gap`, except that of the empty window."""
    if not has_counts(model):
        return []
    contexts = [get_context(gap, window) for window in model.windows if any(window)]
    return [model.best_words[context] for context in contexts if context in model.best_words]


def _build_vocabulary(pairs: dict[str, Any]) -> list[str]:
    return sorted({word for part in pairs.values() for word in part.words})


def _find_unique_sentences(validation: Any) -> list[range]:
    starts = [i for i, gap in enumerate(validation.gaps) if i == 0 or is_sentence_start(gap)]
    spans = pairwise([*starts, len(validation.gaps)])
    return list({tuple(validation.words[a:b]): range(a, b) for a, b in spans}.values())


def _sample_gaps(run: Run, rng: random.Random) -> list[int]:
    """Sample gap indices. Gaps in one sentence reveal each other, so repeats come last."""
    sentences = run.cached(_find_unique_sentences, run.models["pairs"]["validation"])
    sample = rng.sample(sentences, min(ROUND_COUNT, len(sentences)))
    shuffled = [rng.sample(sentence, len(sentence)) for sentence in sample]
    interleaved = [i for indices in zip_longest(*shuffled) for i in indices if i is not None]
    return interleaved[:ROUND_COUNT]


def get_picked_words(run: Run, rounds: list[Round]) -> list[str]:
    picks = zip(rounds, run["picks"].tolist(), strict=False)
    return [round_.options[min(pick, len(round_.options) - 1)] for round_, pick in picks]


def grade_rounds(run: Run, rounds: list[Round]) -> dict[str, list[bool]]:
    """Return for the player and for the model whether each played round was correct."""
    played = list(zip(rounds, get_picked_words(run, rounds), strict=False))
    return {
        "you": [picked == round_.word for round_, picked in played],
        "model": [round_.prediction == round_.word for round_, _ in played],
    }


def has_player_won(run: Run) -> bool:
    if len(run["picks"]) < ROUND_COUNT:
        return False
    player, model = grade_rounds(run, make_rounds(run)).values()
    return len(player) == ROUND_COUNT and sum(player) > sum(model)
