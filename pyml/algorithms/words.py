"""Word tokenisation."""

import re

WORD = re.compile(
    r"[^\W_]+(?:['’][^\W_]+)*"
)  # Letters and digits, as in "4" or "don't".


def words_of(text: str) -> list[str]:
    """Return the words of `text`, normalised to lower case and ASCII apostrophes."""
    return [word.lower().replace("’", "'") for word in WORD.findall(text)]
