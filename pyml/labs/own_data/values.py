"""The lab's parameter types."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyml.params import Integer, Param, Writing, Writings
from pyml.params.base import Exposure
from pyml.params.tables import RawFile, make_page_file

MODELS = ["baseline", "linear", "knn", "bayes", "tree", "forest", "boosting", "svm", "network"]
TRAINING_TABS = ["compare", "test", "explain", "predict"]  # The tabs on which models are trained.
PROPOSED, NO_COLUMN = "", "none"  # Values of `group` and `time`, besides a column's name.
MAX_COLUMN_COUNT = 500
MAX_NAME_LENGTH = 2**17


@dataclass(frozen=True, kw_only=True)
class ColumnName(Writing):
    """Valid names depend on the table, so `extremes` is empty."""

    type: str = "Writing"  # The page treats it as its base class.
    limit: int = MAX_NAME_LENGTH
    private_with: str | None = "table"

    def extremes(self) -> list[Any]:
        return []


@dataclass(frozen=True, kw_only=True)
class ColumnNames(Writings):
    type: str = "Writings"
    limit: int = MAX_COLUMN_COUNT
    length: int = MAX_NAME_LENGTH
    private_with: str | None = "table"

    def extremes(self) -> list[Any]:
        return [[]]


@dataclass(frozen=True, kw_only=True)
class Entries(Param):
    """A dict that is filled in by a form."""

    exposure: Exposure = "storage"
    passing: bool = True

    def clean(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
            raise self.make_error("not_entries", value)
        return dict(value)

    def extremes(self) -> list[Any]:
        return [{}]


@dataclass(frozen=True, kw_only=True)
class SecondFile(RawFile):
    """A file with the table's columns. `False` means no file; `None` means not derived yet."""

    passing: bool = True

    def clean(self, value: Any) -> Any:
        from pyml.tables.sources import read_source

        if isinstance(value, str | os.PathLike) or hasattr(value, "columns"):
            content, name, implied = read_source(value)
            # The column types come from the training table.
            value = make_page_file(name, content, **implied | {"kinds": {}})
        return value is not False and super().clean(value)

    def extremes(self) -> list[Any]:
        return [False]


@dataclass(frozen=True, kw_only=True)
class Jobs(Integer):
    """The number of parallel processes, capped at the CPU count; -1 uses all CPUs."""

    low: float = -1
    high: float = 2**16
    internal: bool = True

    def clean(self, value: Any) -> int:
        return min(super().clean(value), os.cpu_count() or 1)

    def extremes(self) -> list[Any]:
        return [0, 1]
