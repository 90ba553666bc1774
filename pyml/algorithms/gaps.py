"""A language model: count which words fill which gaps."""

from collections import defaultdict

START, END = "⟨", "⟩"  # The padding before and after a sentence.
CONTEXT_SIZE = 2

Gap = tuple[str, ...]  # The CONTEXT_SIZE words on each side of a word.
Window = tuple[int, int]  # How many of them to use: (before, after).


def gaps_in(sentence: list[str]) -> list[Gap]:
    """Mask each word in turn, and return the words around it."""
    size = CONTEXT_SIZE
    words = [START] * size + sentence + [END] * size
    return [
        tuple(words[i - size : i] + words[i + 1 : i + 1 + size])
        for i in range(size, size + len(sentence))
    ]


def get_context(gap: Gap, window: Window) -> str:
    """Return the part of the gap in the window, such as "the _ is"."""
    before, after = window
    left = gap[CONTEXT_SIZE - before : CONTEXT_SIZE]
    right = gap[CONTEXT_SIZE : CONTEXT_SIZE + after]
    return " ".join([*left, "_", *right])


class GapGuesser:
    def __init__(self, clues: list[Window]) -> None:
        self.windows = [*clues, (0, 0)]  # The empty window fits every gap.
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        self.totals: dict[str, int] = defaultdict(int)
        self.best_words: dict[str, str] = {}

    def partial_fit(self, gaps: list[Gap], words: list[str]) -> "GapGuesser":
        """Count each word in its contexts, and track the most frequent."""
        for gap, word in zip(gaps, words, strict=True):
            for window in self.windows:
                context = get_context(gap, window)
                self.counts[context, word] += 1  # ✎
                self.totals[context] += 1
                best = self.best_words.setdefault(context, word)
                if self.counts[context, word] > self.counts[context, best]:
                    self.best_words[context] = word
        return self

    def compute_trust(self, context: str) -> float:
        """Return the best word's share. The + 1 ranks 9/10 above 1/1."""
        count = self.counts[context, self.best_words[context]]
        return count / (self.totals[context] + 1)

    def choose_context(self, gap: Gap) -> str:
        """Return the most trusted context of the gap, or "" if none."""
        contexts = [get_context(gap, window) for window in self.windows]
        known = [context for context in contexts if context in self.totals]
        return max(known, key=self.compute_trust, default="")

    def predict(self, gaps: list[Gap]) -> list[str]:
        """Fill each gap with the best word of its most trusted context."""
        contexts = [self.choose_context(gap) for gap in gaps]
        return [self.best_words.get(context, "") for context in contexts]
