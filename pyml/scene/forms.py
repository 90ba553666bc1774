"""Controls whose labels and options come from data, such as the columns of a user's table.

`Select`, `Check` and `Spark` can also be cells of a `Sheet`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import Any

from pyml.scene.record import record
from pyml.scene.text import Words


@record
class Select:
    """Sets the value `name` to one of the `options`, then runs the `action`."""

    label: Words
    name: str
    options: Sequence[Any]
    chosen: Any
    _: KW_ONLY
    texts: Sequence[Words] | None = None  # Labels that replace the options' values.
    keys: Sequence[str] | None = None  # For a dict value: the key path of the entry to set.
    sets: Mapping[str, Any] | None = None  # Other values to set at the same time.
    action: str | None = None
    buttons: bool | None = None  # Show the options as buttons.


@record
class Field:
    """A single-line text input for the entry `key` of the dict `name`. Then runs the `action`."""

    label: Words
    name: str
    key: str
    _: KW_ONLY
    placeholder: Words | None = None
    parents: Sequence[str] | None = None  # For nested dicts: the keys that lead to `key`.
    text: str | None = None  # Shown while there is no such entry.
    action: str | None = None


@record
class Check:
    """A checkbox for whether `entry` is in the list `name`."""

    label: Words
    name: str
    entry: str


@record
class FileInput:
    """Sets the value `name` to a file that is chosen, or dropped anywhere on the page."""

    label: Words
    hint: Words
    name: str
    _: KW_ONLY
    limit: int  # In bytes. At most `limit` + 1 bytes of a file are read.
    action: str | None = None
    paste: Words | None = None  # Labels a field for pasting. Pasted text counts as a file.


@record
class Spark:
    """An inline stacked bar chart. Each bar has a height from 0 to 100 for each tone."""

    bars: Sequence[Sequence[int]]
    tones: Sequence[str]
    description: Words


@record
class Form:
    """Blocks in as many columns as fit. Shares the height, and scrolls its overflow."""

    children: Sequence[Any]
    _: KW_ONLY
    wide: bool | None = None  # A single column.
    grow: float | None = None


@record
class Sheet:
    """A table of a user's data. Shares the height, and scrolls its overflow."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    _: KW_ONLY
    grow: float | None = None


type FormBlock = Select | Field | Check | FileInput | Spark | Form | Sheet
