"""Files that a learner's program may open."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pyml.errors import InputError
from pyml.params.base import Exposure, Param

FILE_NAME_PATTERN = re.compile(r"(?!\.+$)[^/\\:\0]{1,120}")


@dataclass(frozen=True, kw_only=True)
class Files(Param):
    """File contents by name: a dict, or a list of [name, contents]. Never included in links."""

    limit: int = 20_000_000  # The total size in bytes.
    exposure: Exposure = "storage"

    def clean(self, value: Any) -> dict[str, bytes]:
        pairs = list(value.items()) if isinstance(value, Mapping) else value
        self.check_length(pairs, 0, 100)
        if not all(map(_is_valid_file, pairs)):
            raise InputError("not_files", name=self.name)
        if sum(len(contents) for _, contents in pairs) > self.limit:
            raise InputError("files_too_large", name=self.name, limit=self.limit // 10**6)
        return {name: bytes(contents) for name, contents in pairs}

    def for_page(self, value: Any) -> Any:
        return list(value.items())

    def parse(self, text: str) -> Any:
        """Read the files at the comma-separated paths in `text`."""
        return {file.name: file.read_bytes() for file in map(Path, text.split(","))}

    def extremes(self) -> list[Any]:
        return [{}, {"Größe 😀.csv": b"", "numpy.py": b"raise SystemError"}]


def is_byte_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and (value.dtype, value.ndim) == (np.uint8, 1)


def _is_valid_file(pair: Any) -> bool:
    if not (isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)):
        return False
    name, contents = pair
    is_binary = is_byte_array(contents) or isinstance(contents, bytes)
    return bool(FILE_NAME_PATTERN.fullmatch(name)) and is_binary
