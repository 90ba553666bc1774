"""Splits text into sentences, after removing artefacts of word processors and PDFs."""

import math
import re
import unicodedata

from pyml.algorithms.words import WORD

# Longer sentences, as in text without punctuation, are split into chunks.
MAX_WORD_COUNT = 30
CHUNK_SIZE = 15  # The maximum length of such a chunk.

REPLACEMENTS = [
    (r"\r\n?|[\v\f\u2028]", "\n"),
    (r"\u2029", "\n\n"),
    (
        r"[\xad\x02\x1f\ufffe]\s*|[\u200b-\u200d\u2060\ufeff]",
        "",
    ),  # Soft hyphens, joiners.
    # A word hyphenated at a line break, but not "Ein- und Ausgang".
    (r"(?<=\w)[-‐¬] *\n *(?!(?:und|oder|and|or)\b)(?=[a-zäöüß])", ""),
    (r"(?<=\w)[‘ʼ´`](?=\w)", "'"),
    (
        r"¨([aouAOU])",
        "\\1\u0308",
    ),  # Some PDFs put an umlaut's dots before its letter.
]
# These never end a sentence.
ABBREVIATIONS = (
    "Dr|Prof|Hr|Fr|St|Nr|Str|Abb|Abs|Bd|Kap|Tel|Mio|Mrd|bzw|bspw|ca|evtl|geb|ggf|inkl|sog|vgl|zzgl"
    "|Mr|Mrs|Ms|Mt|approx|cf|vs"
)
CLOSING_ABBREVIATIONS = (
    "usw|usf|etc|Jh|Chr|Std|Min|Jr|Ltd|Inc"  # These may also end a sentence.
)
NOT_ABBREVIATED = "".join(
    [rf"(?<!\b(?i:{short})\.)" for short in ABBREVIATIONS.split("|")]
    + [
        rf"(?!(?<=\b{short}\.)\s+[a-zäöü\d])"
        for short in CLOSING_ABBREVIATIONS.split("|")
    ]
)
# The full stops in "z. B." and "24. Mai" do not end a sentence. An empty line does.
FULL_STOP = rf"""(?<=\.)(?<!\b\w\.)(?<!\b\d\d\.){NOT_ABBREVIATED}(?=["'“”‘’«»)\]]*\s)"""
SENTENCE_END = re.compile(rf"{FULL_STOP}|(?<=[!?])|\n[ \t]*\n")
TOKEN = re.compile(rf"{WORD.pattern}[,;:.!?]?")


def normalize_text(text: str) -> str:
    for pattern, replacement in REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    return unicodedata.normalize(
        "NFKC", text
    )  # Also decomposes ligatures, such as ﬁ.


def sentences_of(text: str) -> list[list[str]]:
    """Return each sentence's words, with their case and trailing punctuation."""
    sentences = []
    for segment in SENTENCE_END.split(normalize_text(text)):
        words = TOKEN.findall(segment)
        chunk_count = math.ceil(
            len(words)
            / (CHUNK_SIZE if len(words) > MAX_WORD_COUNT else MAX_WORD_COUNT)
        )
        for index in range(chunk_count):
            start, end = (
                index * len(words) // chunk_count,
                (index + 1) * len(words) // chunk_count,
            )
            sentences.append(words[start:end])
    return sentences
