"""Text in a scene. The page translates and formats it, so a scene serves both languages."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Any

from pyml.scene.record import record


class Text:
    """A key of the lab's (or the shared) texts, and the values of its `{placeholders}`.

    A placeholder takes a number, as in `{share:.1%}`, any `Words`, or a list of them.
    If there are keys `<key>.one` and `<key>.other`, `count` chooses between them.
    """

    def __init__(self, key: str, /, **args: Any) -> None:
        self.key = key
        self.args = args or None


@record
class Num:
    """A number with a format: `d`, `.2f`, `.3g` or `.1%`, each with an optional `+` in front."""

    value: Any
    format: str = "d"


@record
class Cell:
    """Styled or interactive text. `tint` and `sets` work in tables and chips only."""

    text: Words
    _: KW_ONLY
    tone: str | None = None  # Puts the class's symbol in front.
    tint: str | None = None  # Colours the background.
    strength: float | None = None  # Of the tint, from 0 to 1.
    strong: bool | None = None
    link: str | None = None
    sets: Mapping[str, Any] | None = None
    action: str | None = None  # Runs after `sets`, as a `Button`'s does.
    label: Words | None = None  # The button's accessible name, if `text` is only a symbol.


# A Text, Num or Cell; a plain string, shown verbatim; or a list of these, concatenated.
Words = Any
