"""The tab for choosing a file, previewing it and correcting the parser's options."""

from pyml.datasets.tables import EXAMPLES
from pyml.errors import InputError
from pyml.lab import Run, Values
from pyml.labs.own_data import scatter_view
from pyml.labs.own_data.controls import paginate
from pyml.labs.own_data.formatting import truncate
from pyml.labs.own_data.reading_controls import (
    ReadingControls,
    apply_correction,
    encode_file,
    format_rows,
)
from pyml.limits import MAX_FILE_BYTES
from pyml.params.tables import TableFile, make_page_file
from pyml.scene import Block, Button, Buttons, Column, Note, Panel, Row, Scene, Text
from pyml.scene.forms import FileInput, Form, Sheet
from pyml.tables import KINDS, Table

PREVIEW_ROW_COUNT = 12
PAGE_SIZE = 60
CONTROLS = ReadingControls("read")


def make_scene(run: Run) -> Scene:
    if run["upload"] and (error := run.cached(_find_read_error, run["upload"])):
        return _make_error_scene(run, error)
    source = run["source"]
    title, inputs = Text("your_table"), _make_source_inputs(run)
    top: Block = Panel(title, [Row(inputs)], grow=0)
    if not run["table"]:  # An uploaded table needs the space for its preview.
        plot = scatter_view.make_plot(run, limit=120, cover=False)
        scatter_panel = Panel(Text("glance"), [scatter_view.make_target_legend(run), plot])
        top = Row([Panel(title, inputs), scatter_panel])
    bottom: Block = _make_preview(run, source)
    if cell_panel := CONTROLS.make_cell_panel(source):
        bottom = Row([bottom, cell_panel])
    return Scene(Column([top, bottom]), _make_sidebar(run, source))


def _make_source_inputs(run: Run) -> list[Block]:
    label, hint, paste = Text("choose"), Text("drop"), Text("paste")
    file_input = FileInput(label, hint, "upload", limit=MAX_FILE_BYTES, action="read", paste=paste)
    examples = [
        Button(
            Text(example.title),
            sets={"example": name, "table": None, "upload": None},
            pressed=not run["table"] and name == run["example"],
        )
        for name, example in EXAMPLES.items()
    ]
    return [file_input, Buttons(examples, Text("value.example"))]


def _make_preview(run: Run, source: Table) -> Panel:
    frame = source.frame
    columns, pager = paginate(run, list(frame), PAGE_SIZE)
    header = [CONTROLS.make_kind_select(source, name) for name in columns]
    cells = format_rows(source, columns, PREVIEW_ROW_COUNT // (1 if run["table"] else 2))
    rows = [[str(line), *row] for line, row in zip(source.lines, cells, strict=False)]
    name = truncate(source.name, 50) if run["table"] else Text(EXAMPLES[run["example"]].title)
    title = Text("preview", name=name, rows=len(frame), columns=frame.shape[1])
    return Panel(title, [Sheet([Text("line"), *header], rows), pager])


def _make_sidebar(run: Run, source: Table) -> list[Block]:
    remarks = CONTROLS.make_remarks(source)
    if not run["table"]:
        credit = Note(Text(EXAMPLES[run["example"]].credit))
        return [_make_next_button(), Note(Text("private")), credit, *remarks]
    notes = Form(remarks or [Note(Text("reading.nothing"))], wide=True)
    return [*CONTROLS.make_settings(source), notes, _make_next_button()]


def _make_next_button() -> Buttons:
    return Buttons([Button(Text("onwards"), sets={"stage": "columns"})])


def _find_read_error(form: Values) -> InputError | None:
    try:
        TableFile("upload").clean(form)
    except InputError as error:
        return error
    return None


def _make_error_scene(run: Run, error: InputError) -> Scene:
    error_panel, selects = CONTROLS.make_error_blocks(run["upload"], error)
    stage = Row([error_panel, Panel(Text("your_table"), _make_source_inputs(run))])
    cancel = Button(Text("refused.keep"), sets={"upload": None})
    return Scene(stage, [Note(Text("refused.unchanged")), Buttons([cancel]), *selects])


def read_upload(run: Run) -> Values:
    """Apply `upload` or `correction`. The table is replaced only if the result parses."""
    correction = run["correction"] or {}
    if not run["upload"] and not correction:
        return {}
    source = run["source"]
    current = run["upload"] or make_page_file(source.name, source.content, **source.corrections)
    form = apply_correction(current, correction)
    if _find_read_error(form):
        return {"upload": encode_file(form), "correction": None}
    changes = {"table": encode_file(form), "upload": None, "correction": None}
    if run["upload"] or "sheet" in correction:
        return changes | {"page": 0}
    return {**changes, **_get_remaining_choices(run, TableFile("table").clean(form))}


def _get_remaining_choices(run: Run, corrected: Table) -> Values:
    """Return the user's choices that fit `corrected`, since a new table would reset them."""
    source, target = run["source"], run["target"]
    if target not in corrected.frame:
        return {}
    choices = {"target": target}
    old_kinds, kinds = ({c.name: c.kind for c in table.columns} for table in (source, corrected))
    if run.given.get("task") and kinds[target] == old_kinds[target]:
        choices["task"] = run["task"]
    if run.given.get("features") is not None:
        choices["features"] = [name for name in run["features"] if name in kinds]
    for name in ("group", "time", "by"):
        usable_kinds = ("number", "date") if name == "time" else KINDS
        column = run.given.get(name)  # It may also be a keyword, which is no column.
        if column is not None and (column not in old_kinds or kinds.get(column) in usable_kinds):
            choices[name] = column
    return choices
