"""Tables from a user's files. pandas is slow to import, so it is imported on first use."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pyml.errors import InputError
from pyml.limits import MAX_FILE_BYTES, MEGABYTE
from pyml.params.base import Exposure, Param
from pyml.params.files import is_byte_array
from pyml.params.writing import STRESS_TEXT

if TYPE_CHECKING:
    from pyml.tables import Table

MAX_CACHED_TABLE_COUNT = 3
_table_cache: dict[tuple[bytes, str], Table] = {}


@dataclass(frozen=True, kw_only=True)
class RawFile(Param):
    """An unparsed file: `{"name": str, "bytes": uint8 array, **corrections}`."""

    limit: int = MAX_FILE_BYTES
    exposure: Exposure = "link_on_request"

    def clean(self, value: Any) -> Any:
        is_dict = isinstance(value, Mapping) and all(isinstance(key, str) for key in value)
        content = value.get("bytes") if is_dict else None
        is_bytes = is_byte_array(content)
        if not is_bytes or not isinstance(value.get("name"), str) or "source" in value:
            raise InputError("table.not_a_file", name=self.name)
        if len(value["bytes"]) > self.limit:
            raise InputError("table.too_large", name=self.name, limit=f"{self.limit / MEGABYTE:g}")
        return dict(value)

    def parse(self, text: str) -> Any:
        from pyml.tables.sources import read_source

        content, name, _ = read_source(text)
        return make_page_file(name, content)

    def extremes(self) -> list[Any]:
        return [
            make_page_file("empty.csv", b""),
            make_page_file("<b>.pdf", b"%PDF-1.7"),
            *_make_edge_case_files(),
        ]


@dataclass(frozen=True, kw_only=True)
class TableFile(RawFile):
    """A path, a DataFrame, a `Table` or a `RawFile`'s dict. The experiment gets a `Table`."""

    def clean(self, value: Any) -> Table:
        import pandas as pd

        from pyml.tables import Table, read_table
        from pyml.tables.sources import read_source

        if isinstance(value, Table):  # Copied, because the caller may mutate its frame later.
            row_hashes, layout = _hash_frame(value.frame)
            key = (row_hashes + value.content, repr([layout, value.name, value.corrections]))
            return _get_or_read(key, lambda: replace(value, frame=value.frame.copy()))
        try:
            if isinstance(value, pd.DataFrame):
                return _get_or_read(_hash_frame(value), lambda: read_table(value))
            if isinstance(value, str | os.PathLike):
                value = make_page_file(Path(value).name, read_source(value)[0])
            arguments = get_reader_arguments(super().clean(value))
            options = {k: v for k, v in sorted(arguments.items()) if v is not None}
            # The key holds the full contents, so every change of the file is detected.
            key = (options.pop("source"), repr(options))
            return _get_or_read(key, lambda: read_table(**arguments))
        except InputError as error:
            error.details["name"] = self.name
            raise

    def parse(self, text: str) -> Any:
        return Path(text)

    def for_page(self, table: Table) -> dict[str, Any]:
        return make_page_file(table.name, table.content, **table.corrections)

    def extremes(self) -> list[Any]:
        return _make_edge_case_files()


def make_page_file(name: str, content: bytes, /, **corrections: Any) -> dict[str, Any]:
    return {"name": name, "bytes": np.frombuffer(content, np.uint8), **corrections}


def get_reader_arguments(raw_file: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a `RawFile`'s dict to arguments of `read_table`, `read_like` and `peek`."""
    array = raw_file["bytes"]
    is_full_buffer = (
        isinstance(array.base, bytes) and array.flags.c_contiguous and len(array.base) == len(array)
    )
    options = {name: entry for name, entry in raw_file.items() if name != "bytes"}
    return {"source": array.base if is_full_buffer else array.tobytes(), **options}


def _get_or_read(key: tuple[bytes, str], read: Callable[[], Table]) -> Table:
    _table_cache[key] = table = _table_cache.pop(key, None) or read()
    if len(_table_cache) > MAX_CACHED_TABLE_COUNT:
        del _table_cache[next(iter(_table_cache))]
    return table


def _hash_frame(frame: Any) -> tuple[bytes, str]:
    import pandas as pd

    # Object columns may hold unhashable cells, such as lists, so hash their repr.
    object_columns = [i for i, dtype in enumerate(frame.dtypes) if dtype == np.dtype(object)]
    hashable = frame.copy(deep=False)
    for index in object_columns:
        hashable.isetitem(index, frame.iloc[:, index].map(repr))
    rows = pd.util.hash_pandas_object(hashable).to_numpy().tobytes() if frame.size else b""
    return rows, repr([*frame.columns, *frame.index.names, *map(str, frame.dtypes)])


def _make_edge_case_files() -> list[dict[str, Any]]:
    rows = range(24)
    tables = {
        "one-cell.csv": ["x", "1"],
        "constant.csv": ["a,b", *("1,same" for _ in rows)],
        "no-header.txt": [f"{row},5\t{row % 5}\t{'ab'[row % 2]}" for row in rows],
        "only-words.csv": ["name,note", *(f"Name {row},word {row} and more" for row in rows)],
        "huge.csv": ["x,y", *(f"{row - 9}e300,{row}e-300" for row in rows)],
        f"{STRESS_TEXT}.csv": [
            f"{STRESS_TEXT};;Tag;leer;Größe;Größe",
            *(
                f"{STRESS_TEXT}{row % 3};{row};{row + 1}.2.2024;;{row % 4 or '?'};{'ab'[row > 0]}"
                for row in rows
            ),
        ],
    }
    return [make_page_file(name, "\n".join(lines).encode()) for name, lines in tables.items()]
