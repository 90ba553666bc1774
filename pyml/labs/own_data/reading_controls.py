"""Shows how a file was read, and lets the user correct it. Serves the table and a second file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from pyml.errors import InputError
from pyml.lab import Values
from pyml.labs.own_data.formatting import format_value, truncate
from pyml.params.tables import get_reader_arguments
from pyml.scene import Block, Button, Buttons, Cell, Note, Panel, Row, Text, Words
from pyml.scene.forms import Field, Form, Select, Sheet
from pyml.tables import KINDS, Remark, Table, Undecided, peek
from pyml.tables.corrections import OPTIONS, merge_corrections

MAX_REMARK_COUNT = 40
MAX_FIELD_COUNT = 40
MAX_HEADER_LINE = 30
MAX_COLUMN_COUNT = 60
OPTION_KEYS = {
    "\t": "reading.tab", ";": "reading.semicolon", "|": "reading.bar", ",": "reading.comma",
    " ": "reading.space", ".": "reading.point", "none": "reading.none", "dmy": "reading.dmy",
    "mdy": "reading.mdy",
}  # fmt: skip
# Correcting an option resets those that depend on it, such as the ones that name columns.
BY_COLUMN = ["kinds", "fillers", "cells"]
DEPENDENT_OPTIONS = {
    "sheet": ["header", "decimal", "date_order", "hidden", "rows", *BY_COLUMN],
    "separator": ["header", "quotes", *BY_COLUMN],
    **dict.fromkeys(["header", "encoding", "quotes", "hidden"], BY_COLUMN),
}


def apply_correction(file: Values, correction: Values) -> dict[str, Any]:
    """Return a `RawFile`'s dict with `correction` merged into its corrections."""
    outdated = {option for name in correction for option in DEPENDENT_OPTIONS.get(name, [])}
    return merge_corrections({k: v for k, v in file.items() if k not in outdated}, correction)


def encode_file(file: Values) -> dict[str, Any]:
    """Return a `RawFile`'s dict as an action sends it to the page."""
    return {**file, "bytes": get_reader_arguments(file)["source"]}


def format_rows(table: Table, columns: Iterable[str], row_count: int) -> list[list[Words]]:
    """Return the first rows. A flagged cell is tinted, and shows the file's text."""
    columns, last_line = list(columns), table.lines[:row_count][-1]
    flagged = {(c.line, c.column): c.text for c in table.flagged_cells if c.line <= last_line}
    rows = table.frame[columns].head(row_count).itertuples(index=False, name=None)
    return [
        [
            mark_doubtful(truncate(flagged[line, name]))
            if (line, name) in flagged
            else format_value(value)
            for name, value in zip(columns, row, strict=True)
        ]
        for line, row in zip(table.lines.tolist(), rows, strict=False)
    ]


def mark_doubtful(words: Words) -> Cell:
    return Cell([words, " (?)"], tint="orange", strength=0.5)


@dataclass(frozen=True)
class ReadingControls:
    """Each control sets the value `correction`, and then runs `action`."""

    action: str

    def make_kind_select(self, table: Table, name: str) -> Select:
        texts, kind = [Text(f"table.kind.{kind}") for kind in KINDS], table.column(name).kind
        return self._make_select(truncate(name, 40), ["kinds", name], KINDS, kind, texts=texts)

    def make_settings(self, table: Table) -> list[Block]:
        has_dates = any(column.kind == "date" for column in table.columns)
        names = ["sheet"] if table.sheets else ["separator"] if table.separator else []
        names += ["header", "decimal"] if names else []  # An ARFF file has neither choice.
        names += ["date_order"] * has_dates + ["encoding"] * bool(table.encoding)
        names += ["quotes"] * ("quotes" in table.corrections)
        return self._make_selects(names, {**table.corrections, **vars(table)}, table.sheets)

    def make_remarks(self, table: Table) -> list[Block]:
        """Return a note for each remark, and a button for the other reading if there is one."""
        blocks: list[Block] = []
        remarks = table.remarks[:MAX_REMARK_COUNT]
        for remark, following in zip_longest(remarks, remarks[1:]):
            blocks.append(Note(Text(remark.key, **remark.details)))
            is_shared = following and following.alternative == remark.alternative
            if remark.alternative and not is_shared:
                sets = {"correction": remark.alternative}
                blocks.append(
                    Buttons([Button(_label_alternative(remark), sets=sets, action=self.action)])
                )
        if (hidden_count := len(table.remarks) - MAX_REMARK_COUNT) > 0:
            blocks.append(Note(Text("reading.more", count=hidden_count)))
        return blocks

    def make_cell_panel(self, table: Table) -> Panel | None:
        """Return a field for each flagged cell, and for each that was corrected."""
        corrected = {
            (int(line), name): (text, "corrected")
            for name, texts in table.corrections.get("cells", {}).items()
            for line, text in texts.items()
        }
        flagged = table.flagged_cells[:MAX_FIELD_COUNT]
        cells = dict(list(corrected.items())[-MAX_FIELD_COUNT:])
        cells |= {(cell.line, cell.column): (cell.text, cell.reason) for cell in flagged}
        if not cells:
            return None
        fields = [
            Field(
                [
                    Text("table.cells.label", line=str(line), column=truncate(name)),
                    " · ",
                    Text(f"table.cells.{state}"),
                ],
                "correction",
                str(line),
                parents=["cells", name],
                text=text,
                action=self.action,
            )
            for (line, name), (text, state) in sorted(cells.items())
        ]
        hidden_count = len(table.flagged_cells) - len(flagged)
        more = Note(Text("table.cells.more", count=hidden_count)) if hidden_count else None
        hint = Note(Text("table.cells.hint"))
        return Panel(Text("table.cells.title"), [Form([hint, *fields, more], wide=True)], grow=0.5)

    def make_error_blocks(self, file: Values, error: InputError) -> tuple[Panel, list[Block]]:
        """Return a panel with `error` and the first lines, and the options that may resolve it."""
        head = peek(**get_reader_arguments(file))
        blocks: list[Block] = [Note(Text(error.key, **error.details), "notice")]
        names = ["sheet"] if head.sheets else ["separator", "encoding"] if head.rows else []
        names += ["header", "decimal"] if names else []
        if isinstance(error, Undecided):
            blocks.append(
                self._make_option_select(error.correction, error.options[:12], None, True)
            )
            names = [name for name in names if name != error.correction]
        elif error.key == "error.table.long_row":
            skip = {"rows": {str(error.details["line"]): "skip"}}
            label = Text("table.alternative.skip_line", line=str(error.details["line"]))
            blocks.append(Buttons([Button(label, sets={"correction": skip}, action=self.action)]))
        rows = [
            [str(line), *(cell.replace("\t", " → ")[:200] for cell in row[:MAX_COLUMN_COUNT])]
            for line, row in zip(head.lines, head.rows, strict=True)
        ]
        blocks += [Sheet([], rows)] if rows else []
        title = Text("refused.title", name=truncate(file["name"], 50))
        selects = self._make_selects(names, {"sheet": head.sheet, **file}, head.sheets)
        return Panel(title, blocks, grow=2, first=True), selects

    def _make_selects(
        self, names: list[str], current: Values, sheets: Iterable[str]
    ) -> list[Block]:
        choices = {**OPTIONS, "sheet": sheets, "header": range(MAX_HEADER_LINE + 1)}
        selects = [self._make_option_select(n, choices[n], current.get(n)) for n in names]
        return [Row(selects[start : start + 2], stay=True) for start in range(0, len(selects), 2)]

    def _make_option_select(
        self, name: str, options: Any, value: Any, buttons: bool | None = None
    ) -> Select:
        options = list(options) if buttons or value in options else [value, *options]
        label, texts = Text(f"table.label.{name}"), [_label_option(name, o) for o in options]
        return self._make_select(label, [name], options, value, texts=texts, buttons=buttons)

    def _make_select(
        self, label: Words, keys: list[str], options: Any, value: Any, **style: Any
    ) -> Select:
        return Select(label, "correction", options, value, keys=keys, action=self.action, **style)


def _label_option(name: str, option: Any) -> Words:
    if option is None:
        return Text("reading.automatic")
    if name == "header":
        return Text("reading.line", line=option) if option else Text("reading.none")
    if name in ("sheet", "encoding"):
        return truncate(option)
    return Text(OPTION_KEYS.get(option, f"table.option.{option}"))


def _label_alternative(remark: Remark) -> Text:
    ((name, choice),) = (remark.alternative or {}).items()
    if isinstance(choice, Mapping):  # Its entries, by column or by line, are all alike.
        choice = next(iter(choice.values()))
    key = "undo" if choice is None else name if name == "cells" else f"{name}.{choice}"
    return Text(f"table.alternative.{key}")
