"""Renders the sections of an export as a script or a notebook."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyml.export.literals import LINE_WIDTH

MAX_EXPANDED_LENGTH = 2000  # In characters. Longer data cells are collapsed in Jupyter.


@dataclass(frozen=True)
class Section:
    title: str
    cells: Sequence[str]
    text: str | None = None  # Replaces the joined cells in a script.
    is_data: bool = False


@dataclass(frozen=True)
class Document:
    """Only `sections` hold user input. All other fields come from pyml's own texts."""

    title: str
    paragraphs: Sequence[str]
    requirements: str | None  # Arguments for `pip install`.
    sections: Sequence[Section]

    def to_script(self) -> str:
        texts = [self.title, *self.paragraphs]
        paragraphs = [textwrap.fill(text, LINE_WIDTH - 2) for text in texts]
        if self.requirements:
            paragraphs.append(f"    python -m pip install {self.requirements}")
        header = "\n".join(f"# {line}".rstrip() for line in "\n\n".join(paragraphs).split("\n"))
        parts = [
            f"# --- {section.title} ".ljust(LINE_WIDTH, "-")
            + f"\n\n{section.text or _join_cells(section.cells)}".rstrip("\n")
            for section in self.sections
        ]
        return f"{header}\n\n" + "\n\n\n".join(parts) + "\n"

    def to_notebook(self) -> str:
        paragraphs = [f"# {self.title}", *self.paragraphs]
        if self.requirements:
            paragraphs.append(f"```\n%pip install {self.requirements}\n```")
        cells = [_make_cell("markdown", "\n\n".join(paragraphs))]
        for section in self.sections:
            cells.append(_make_cell("markdown", f"## {section.title}"))
            for code in section.cells:
                is_hidden = section.is_data and len(code) > MAX_EXPANDED_LENGTH
                metadata = {"jupyter": {"source_hidden": True}} if is_hidden else {}
                cell = _make_cell("code", code, metadata=metadata, execution_count=None, outputs=[])
                cells.append(cell)
        notebook = {
            "cells": [{"id": f"cell-{index}", **cell} for index, cell in enumerate(cells)],
            "metadata": {
                "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
                "language_info": {"name": "python"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _join_cells(cells: Sequence[str]) -> str:
    has_functions = any(cell.startswith("def ") for cell in cells)
    return ("\n\n\n" if has_functions else "\n\n").join(cells)


def _make_cell(cell_type: str, source: str, **fields: Any) -> dict[str, Any]:
    lines = source.splitlines(keepends=True)
    return {"cell_type": cell_type, "metadata": {}, **fields, "source": lines}
