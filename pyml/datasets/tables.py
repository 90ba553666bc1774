"""Real example tables in English and German, stored as CSV files beside this module."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyml.tables import Table


@dataclass(frozen=True)
class Example:
    title: str  # A text key, like `credit`.
    credit: str
    target: Mapping[str, str]  # The column to predict, in each language.


def _make_example(name: str, **target: str) -> Example:
    return Example(f"table.example.{name}.title", f"table.example.{name}.credit", target)


EXAMPLES = {
    "penguins": _make_example("penguins", en="Species", de="Art"),
    "wine": _make_example("wine", en="Cultivar", de="Rebsorte"),
    "cars": _make_example("cars", en="Consumption (l/100 km)", de="Verbrauch (l/100 km)"),
}


@cache
def example_table(name: str, language: str) -> Table:
    from pyml.tables import read_table

    return read_table(Path(__file__).with_name(f"tables_{name}.{language}.csv"))
