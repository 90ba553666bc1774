"""Captures a program's output in order: printed text, tables, figures and files."""

import io
import json
import os
import sys
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyml.execution.serialization import to_jsonable
from pyml.scene import Table, Text, Words
from pyml.scene.program import Drawing, Output, Printed, SavedFile

HEAD_LENGTH, TAIL_LENGTH = 50_000, 5_000  # Characters kept from each end of a long output.
MAX_OUTPUT_COUNT = 60
MAX_ROW_COUNT, MAX_COLUMN_COUNT = 50, 30
MAX_FILE_BYTES = 20_000_000
RECORD_MARK = "\x1e"  # In the stream, it encloses the JSON of a figure or table.


class Console(io.TextIOBase):
    def __init__(self, is_streamed: bool = True) -> None:
        self._outputs: list[Output] = []
        self._char_count = 0
        self._tail = ""
        # In the page, output is also streamed, so that it shows at once and survives Stop.
        self._stream = sys.stdout if is_streamed and sys.platform == "emscripten" else None

    @property
    def outputs(self) -> list[Output]:
        tail: list[Output] = [Printed(self._tail[-TAIL_LENGTH:])] if self._tail else []
        is_too_long = self._char_count > HEAD_LENGTH + TAIL_LENGTH
        is_truncated = is_too_long or len(self._outputs) > MAX_OUTPUT_COUNT
        return [*self._outputs[:MAX_OUTPUT_COUNT], *[Text("console.cut")] * is_truncated, *tail]

    @property
    def printed(self) -> str:
        return "".join(output.text for output in self.outputs if isinstance(output, Printed))

    def write(self, text: str) -> int:
        capacity = max(HEAD_LENGTH - self._char_count, 0)
        self._char_count += len(text)
        if head := text[:capacity]:
            if not (self._outputs and isinstance(self._outputs[-1], Printed)):
                self._outputs.append(Printed(""))
            self._outputs[-1].text += head
            if self._stream:
                self._stream.write(head.replace(RECORD_MARK, ""))
        self._tail = (self._tail + text[capacity:])[-TAIL_LENGTH:]
        return len(text)

    def display(self, *values: Any) -> None:
        """Output pandas objects as tables, and other values as their `repr`."""
        for value in values:
            if hasattr(value, "iloc") and hasattr(value, "index"):
                for output in _format_table(value):
                    self._add_output(output)
            elif value is not None and not type(value).__module__.startswith("matplotlib"):
                self.write(f"{value!r}\n")

    def collect_files(self, directory: Path, inputs: Mapping[str, bytes]) -> None:
        for file in sorted(filter(Path.is_file, directory.iterdir()))[:MAX_OUTPUT_COUNT]:
            if file.stat().st_size > MAX_FILE_BYTES:
                self._outputs.append(Text("console.large_file", name=file.name))
            elif (contents := file.read_bytes()) != inputs.get(file.name):
                self._outputs.append(SavedFile(file.name, contents))

    @contextmanager
    def redirect_streams(self) -> Generator[None]:
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self, self
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    def add_figure(self, svg: str, title: str) -> None:
        self._add_output(Drawing(svg, title or Text("console.figure")))

    def _add_output(self, output: Output) -> None:
        self._outputs.append(output)
        if self._stream and len(self._outputs) <= MAX_OUTPUT_COUNT:
            self._stream.flush()
            record = f"{RECORD_MARK}{json.dumps(to_jsonable(output))}{RECORD_MARK}"
            os.write(self._stream.fileno(), record.encode())


def _format_table(values: Any) -> list[Output]:
    frame = values.to_frame() if values.ndim == 1 else values
    visible = frame.iloc[:MAX_ROW_COUNT, :MAX_COLUMN_COUNT]
    header = [str(frame.index.name or ""), *map(str, visible.columns)]
    rows = [[str(label), *map(_format_cell, row)] for label, *row in visible.itertuples(name=None)]
    size = Text("console.table_size", rows=len(frame), columns=frame.shape[1])
    return [Table(header, rows), *[size] * (visible.shape != frame.shape)]


def _format_cell(value: Any) -> Words:
    return f"{value:.6g}" if isinstance(value, float) else str(value)[:200]
