"""Text values, and their language."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyml.errors import InputError
from pyml.params.base import Exposure, Param
from pyml.params.settings import Choice
from pyml.texts import LANGUAGES

STRESS_TEXT = "<b>{k}</b> **Größe** 😀 =1+1"  # Markup, a placeholder, non-ASCII and a formula.


@dataclass(frozen=True, kw_only=True)
class Writing(Param):
    """A text field."""

    limit: int = 500
    lines: int = 1
    exposure: Exposure = "link"

    def clean(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self.make_error("not_text", value)
        if len(value) > self.limit:
            raise InputError("too_long", name=self.name, limit=self.limit, got=len(value))
        # Some systems encode ä as a plus a combining diaeresis.
        return unicodedata.normalize("NFC", value)

    def parse(self, text: str) -> Any:
        return text

    def extremes(self) -> list[Any]:
        return ["", " ?! ", "x" * self.limit, STRESS_TEXT[: self.limit]]


@dataclass(frozen=True, kw_only=True)
class Writings(Param):
    """A list of texts. It has no control: actions change it."""

    limit: int
    length: int = 500
    exposure: Exposure = "link"

    def clean(self, value: Any) -> list[str]:
        self.check_length(value, 0, self.limit)
        return list(map(Writing(self.name, limit=self.length).clean, value))

    def extremes(self) -> list[Any]:
        return [[], [STRESS_TEXT, "", STRESS_TEXT]]


@dataclass(frozen=True, kw_only=True)
class Language(Choice):
    """The language of a lab's example texts. In the page it starts as the page's language."""

    options: Sequence[str] = LANGUAGES
