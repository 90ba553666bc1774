"""A file's cells as strings, before the table in them is located."""

import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.errors import InputError
from pyml.tables import limits
from pyml.tables.cell_types import BLANK, CellTypes, Mask, Strings, classify_cells
from pyml.tables.table import FlaggedCell, Remarks, quote_cell, quote_cells

IntArray = NDArray[np.intp]
ROW_ARRAYS = ("cells", "types", "lines", "ends", "lengths")
# Invisible characters, and the full-width forms of ASCII.
IRREGULAR_CHAR = re.compile("[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff]|([\uff01-\uff5e])")


@dataclass
class Grid:
    """Blank rows are omitted, and appear as gaps in `lines`."""

    cells: Strings
    types: CellTypes
    lines: IntArray  # Each row's first line in the file.
    ends: IntArray  # Each row's last line: a quoted cell may span lines.
    lengths: IntArray  # Each row's cell count, including empty cells.
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    remarks: Remarks = field(default_factory=Remarks)
    # By column index, if the format declares its header. None leaves a kind to be inferred.
    declared_kinds: dict[int, str | None] | None = None
    sentence_lines: Container[int] = ()  # The first lines with a comma and a space, as in a title.
    quotes_first_cells: bool = False  # The last line starts with a quotation mark.

    def slice_rows(self, start: int, end: int | None) -> Grid:
        """Return the rows from `start` to `end`. The slice shares `remarks` with this grid."""
        return replace(self, **{name: getattr(self, name)[start:end] for name in ROW_ARRAYS})

    def drop_rows(self, mask: Mask) -> Grid:
        """Return the grid without the rows in `mask`, whose lines do not count as blank."""
        if mask.all():
            raise InputError("table.empty")
        grid = replace(self, **{name: getattr(self, name)[~mask] for name in ROW_ARRAYS})
        grid.ends = self.ends[np.append(np.flatnonzero(~mask)[1:], len(mask)) - 1]
        return grid


@dataclass(frozen=True)
class RawColumn:
    """One column of the table, as unparsed strings."""

    name: str
    texts: Strings
    types: CellTypes
    lines: IntArray
    declared_kind: str | None = None  # By the file's format.

    def locate_cell(self, row: int | np.intp) -> dict[str, object]:
        """Return the placeholders `column`, `line` and `value` for a message about a cell."""
        line, value = int(self.lines[row]), quote_cell(self.texts[row])
        return {"column": quote_cell(self.name), "line": line, "value": value}

    def report_cells(
        self,
        remarks: Remarks,
        key: str,
        mask: Mask,
        alternative: Mapping[str, Any] | None = None,
        /,
        **details: object,
    ) -> None:
        """Add a remark about the cells in `mask`, with the placeholders `column` and `values`."""
        details |= {
            "column": quote_cell(self.name),
            "values": quote_cells(dict.fromkeys(self.texts[mask]), 4),
        }
        remarks.add_for_lines(key, self.lines[mask], alternative, **details)

    def flag_cells(self, mask: Mask, reason: str) -> list[FlaggedCell]:
        cells = zip(self.lines[mask].tolist(), self.texts[mask], strict=True)
        return [FlaggedCell(line, self.name, text, reason) for line, text in cells]

    def replace_cells(self, texts_by_row: Mapping[int, str]) -> RawColumn:
        rows, texts, types = list(texts_by_row), self.texts.copy(), self.types.copy()
        texts[rows] = [clean_typed_text(text) for text in texts_by_row.values()]
        types[rows] = classify_cells(texts[rows])
        return replace(self, texts=texts, types=types)


def make_grid(rows: Sequence[Sequence[str]], lines: Sequence[int], ends: Sequence[int]) -> Grid:
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    width = int(lengths.max(initial=0))
    limits.check_grid(len(rows), width)
    cells = np.empty((len(rows), width), object, order="F")
    types = np.empty(cells.shape, np.int8, order="F")
    for index, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells[:, index] = stripped = list(map(str.strip, column))
        types[:, index] = classify_cells(stripped)
    kept = (types != BLANK).any(axis=1)
    if not kept.any():
        raise InputError("table.empty")
    if not kept.all():
        cells, types = cells[kept], types[kept]
    return Grid(cells, types, np.array(lines)[kept], np.array(ends)[kept], lengths[kept])


def normalize_text(text: str) -> str:
    """Return `text` in NFC, without invisible characters and full-width forms."""
    if text.isascii():
        return text.replace("\0", "").replace("\x1a", "")
    if IRREGULAR_CHAR.search(text):
        text = IRREGULAR_CHAR.sub(lambda m: unicodedata.normalize("NFKC", m[1] or ""), text)
    return unicodedata.normalize("NFC", text)


def clean_typed_text(text: str) -> str:
    """Return a user's input as a cell's text. It may hold surrogates, which UTF-8 cannot encode."""
    return normalize_text(text.encode(errors="replace").decode()).strip()
