"""Scalar values, whose controls are sliders, choices, switches and the player."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.params.base import Exposure, Param


@dataclass(frozen=True, kw_only=True)
class Number(Param):
    low: float
    high: float
    step: float = 0.01
    format: str = ".2f"
    log: bool = False  # A logarithmic slider, with the steps 1, 2, 5, 10, ...
    exposure: Exposure = "link"

    def clean(self, value: Any) -> float:
        return self.clean_number(value, self.low, self.high)

    def parse(self, text: str) -> Any:
        # 1,000 and 1.000 are ambiguous: the separator's meaning depends on the locale.
        separators = ",." if isinstance(self, Integer) else ","
        if re.fullmatch(rf"[1-9]\d{{0,2}}[{separators}]\d{{3}}", text.strip()):
            raise self.make_error("ambiguous_number", text)
        try:
            return float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            raise self.make_error("not_a_number", text) from None

    def extremes(self) -> list[Any]:
        return [self.low, self.high]


@dataclass(frozen=True, kw_only=True)
class Integer(Number):
    step: float = 1
    format: str = "d"
    slider: bool = True  # False gives a number field, as for seeds.

    def clean(self, value: Any) -> int:
        return int(self.clean_number(value, self.low, self.high, integer=True))


@dataclass(frozen=True, kw_only=True)
class Steps(Integer):
    """The index of the displayed state of a training generator. None means the last."""

    of: str = "train"
    low: float = 0
    per_second: float = 4
    ahead: bool = False  # Always train to the end, so that the player knows the step count.
    passing: bool = True

    @property
    def may_be_none(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Choice(Param):
    options: Sequence[str]
    exposure: Exposure = "link"

    def clean(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise self.make_error("not_an_option", value, known=", ".join(self.options))
        return value

    def parse(self, text: str) -> Any:
        return text.strip().lower()

    def extremes(self) -> list[Any]:
        return list(self.options)


@dataclass(frozen=True, kw_only=True)
class Toggle(Param):
    exposure: Exposure = "link"

    def clean(self, value: Any) -> bool:
        if not isinstance(value, int | np.bool_) or value not in (0, 1):
            raise self.make_error("not_an_option", value, known="true, false")
        return bool(value)

    def parse(self, text: str) -> Any:
        booleans = {"true": 1, "yes": 1, "ja": 1, "1": 1, "false": 0, "no": 0, "nein": 0, "0": 0}
        return booleans.get(text.strip().lower(), text)

    def extremes(self) -> list[Any]:
        return [False, True]


@dataclass(frozen=True, kw_only=True)
class Seal(Toggle):
    """Whether the test set is open.

    The page seals it again when one of the `settings` changes, and counts the openings in the
    value named by `looks`, which neither Undo nor Reset reverts.
    """

    settings: Sequence[str]
    looks: str = "looks"
    data: Sequence[str] = ()  # The values that select the data set; each has its own count.
