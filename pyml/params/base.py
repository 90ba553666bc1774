"""The base class of all value declarations."""

import json
import math
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np

from pyml.errors import InputError

# Where the page may store a value. Each level includes the preceding ones.
Exposure = Literal[
    "stream",  # Replaced many times a second, like a camera frame; never part of the saved work.
    "memory",  # Only in the open page.
    "storage_on_request",  # On the device and in saved files, if the user asks for that.
    "storage",  # On the device and in saved files.
    "link_on_request",  # In a shared link too, if the user asks for that.
    "link",  # In the address bar, and in every link.
]


@dataclass(frozen=True)
class Param(ABC):
    name: str
    default: Any = None
    _: KW_ONLY
    exposure: Exposure = "memory"  # Subclasses opt in to higher levels.
    private: bool = False  # Lowers "link" to "link_on_request", as for what users type or paste.
    private_with: str | None = None  # Like `private`, while the value of this name is set.
    passing: bool = False  # A selection or a tab, whose changes Undo skips.
    internal: bool = False  # Never sent to the page.

    @property
    def effective_exposure(self) -> Exposure:
        """`exposure` after `private`. A private selection is never in a link."""
        if self.exposure == "link_on_request" or (self.exposure == "link" and self.private):
            return "storage" if self.passing else "link_on_request"
        return self.exposure

    @property
    def may_be_none(self) -> bool:
        return self.default is None

    @abstractmethod
    def clean(self, value: Any) -> Any:
        """Return `value` as the experiment receives it, or raise `InputError`."""

    @abstractmethod
    def extremes(self) -> list[Any]:
        """Return valid boundary values, which every lab must handle."""

    def check_against(self, values: Mapping[str, Any]) -> None:  # noqa: B027
        """Raise `InputError` if this value is inconsistent with the lab's other `values`."""

    def for_page(self, value: Any) -> Any:
        """Convert a cleaned `value` to the page's representation."""
        return value

    def parse(self, text: str) -> Any:
        """Convert the command-line argument `text` to an input for `clean`."""
        try:
            return json.loads(text)
        except ValueError, RecursionError:
            raise self.make_error("not_json", text) from None

    def make_error(self, key: str, got: object, **details: object) -> InputError:
        formatted = reprlib.repr(got.item() if isinstance(got, np.generic) else got)
        return InputError(key, name=self.name, got=formatted, **details)

    def clean_number(self, value: Any, low: float, high: float, integer: bool = False) -> float:
        if not isinstance(value, Real | np.bool_) or value != value or abs(value) == math.inf:
            raise self.make_error("not_a_number", value)
        number: Any = value
        if not low <= number <= high:
            raise self.make_error("out_of_range", value, low=f"{low:.10g}", high=f"{high:.10g}")
        if integer and number != int(number):
            raise self.make_error("not_whole", value)
        return int(number) if integer else float(number)

    def check_length(self, value: Any, minimum: int, maximum: int) -> None:
        is_list = np.iterable(value) and hasattr(value, "__len__")
        if not is_list or isinstance(value, str | bytes | Mapping | Set):
            raise self.make_error("not_a_list", value)
        if len(value) > maximum:
            raise self.make_error("too_many", len(value), limit=maximum)
        if len(value) < minimum:
            raise self.make_error("too_few", len(value), least=minimum)


@dataclass(frozen=True, kw_only=True)
class Kept(Param):
    """An unvalidated value that a `Derived` computes for the experiment, such as a DataFrame."""

    internal: bool = True

    def clean(self, value: Any) -> Any:
        return value

    def extremes(self) -> list[Any]:
        return []
