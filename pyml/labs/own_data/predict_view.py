"""The tab on which the tuned model predicts a manually entered row or a second file."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyml.errors import InputError
from pyml.lab import Run, Values
from pyml.labs.own_data import scatter_view
from pyml.labs.own_data.compare_view import make_model_select
from pyml.labs.own_data.controls import make_placeholder, paginate
from pyml.labs.own_data.experiment import split_options
from pyml.labs.own_data.formatting import (
    format_score,
    format_value,
    get_metric_title,
    join_words,
    truncate,
)
from pyml.labs.own_data.plotting import format_target
from pyml.labs.own_data.reading_controls import (
    ReadingControls,
    apply_correction,
    encode_file,
    format_rows,
    mark_doubtful,
)
from pyml.limits import MAX_FILE_BYTES
from pyml.params.tables import get_reader_arguments
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Chips,
    Column,
    Dots,
    Labels,
    Note,
    Panel,
    Row,
    Scene,
    Segments,
    Text,
    Words,
)
from pyml.scene.forms import Field, FileInput, Form, Select, Sheet
from pyml.tables import Table, read_like

PAGE_SIZE = 30
MAX_ROW_COUNT = 50
MAX_OPTION_COUNT = 30
DOT_COUNT = 200
CONTROLS = ReadingControls("read_new")


def make_scene(run: Run) -> Scene:
    label, hint = Text("predict.choose"), Text("predict.drop")
    file_input = FileInput(label, hint, "new_upload", limit=MAX_FILE_BYTES, action=CONTROLS.action)
    name = "new_upload" if run["new_upload"] else "new_rows"
    error = _find_read_error(run, run[name]) if run["new_upload"] else run["second_error"]
    if error:
        panel, selects = CONTROLS.make_error_blocks(run[name], error)
        cancel = Button(Text("table.alternative.cancel"), sets={name: None})
        return Scene(panel, [file_input, Buttons([cancel]), *selects])
    is_ready = len(run.output["predictions"]) == len(run["cases"])
    downloads = [
        Button(Text(f"predict.{kind}"), action=kind, disabled=not is_ready)
        for kind in ("xlsx", "csv")
    ]
    side: list[Block] = [make_model_select(run), file_input, Buttons(downloads)]
    if not (second := run["second"]):
        return Scene(_make_case_panels(run), [*side, *scatter_view.make_axis_selects(run)])
    stage = _make_file_panel(run)
    if cell_panel := CONTROLS.make_cell_panel(second):
        stage = Row([stage, cell_panel])
    back_button = Buttons([Button(Text("predict.back"), sets={"new_rows": False})])
    reading = Form([*CONTROLS.make_remarks(second), *CONTROLS.make_settings(second)], wide=True)
    return Scene(stage, [*side, back_button, reading])


def read_new_upload(run: Run) -> Values:
    """Apply `new_upload` or `correction`. `new_rows` is replaced only if the result parses."""
    if not (current := run["new_upload"] or run["new_rows"]):
        return {}
    form = apply_correction(current, run["correction"] or {})
    name = "new_upload" if _find_read_error(run, form) else "new_rows"
    return {"new_upload": None, "correction": None, name: encode_file(form)}


def _find_read_error(run: Run, form: Values) -> InputError | None:
    columns = [
        name for name in run["source"].frame if name in run["features"] and name != run["target"]
    ]
    error: InputError | None = run.cached(_try_reading, run["source"], columns, form)
    return error


def _try_reading(source: Table, columns: list[str], form: Values) -> InputError | None:
    try:
        read_like(source, columns=columns, **get_reader_arguments(form))
    except InputError as error:
        return error
    return None


def _format_prediction(run: Run, prediction: object) -> Words:
    split = run.models["split"]
    return format_target(split, split.classes.index(prediction) if split.classes else prediction)


def _make_case_panels(run: Run) -> Block:
    columns, pager = paginate(run, list(run.models["split"].X), PAGE_SIZE)
    form = Form([_make_field(run, name) for name in columns])
    predictions, tuned = run.output["predictions"], run.output["search"]
    prediction = Cell(_format_prediction(run, predictions[0]), strong=True) if predictions else "…"
    score_key = "test" if tuned and "test" in tuned else "cv"
    score = format_score(run, tuned and tuned[score_key])
    score_text = Text(f"predict.{score_key}", metric=get_metric_title(run), score=score)
    note = _warn_of_outliers(run) or Note(score_text)
    result: list[Block] = [Chips([prediction], large=True), note]
    result_panel = Panel(Text("predict.answer", target=truncate(run["target"])), result, grow=0)
    form_panel = Panel(Text("predict.case"), [Note(Text("predict.blank")), form, pager])
    return Row([Column([result_panel, form_panel]), _make_scatter_panel(run)])


def _make_scatter_panel(run: Run) -> Panel:
    plot = scatter_view.make_plot(run, limit=DOT_COUNT, cover=False)
    x_name, y_name = scatter_view.get_axis_columns(run)
    x, y = _locate_case(run, x_name, plot.x), _locate_case(run, y_name, plot.y)
    if x is not None and y is not None:
        plot.marks = [
            *plot.marks,
            Segments([x, plot.x.start], [plot.y.start, y], x, y, tone="ink", dashed=True, width=1),
            Dots(x, y, tone="ink", size=13),
            Labels(x, y, ["?"], tone="paper", size=15, bold=True),
        ]
    legend, note = scatter_view.make_target_legend(run), Note(Text("predict.two_columns"))
    return Panel(Text("predict.among"), [legend, plot, note], grow=1.15)


def _locate_case(run: Run, name: str, axis: Axis) -> float | None:
    """Return the case's coordinate, clipped to `axis`, or None if the column is not numeric."""
    split, predictions = run.models["split"], run.output["predictions"]
    if name == run["target"] and predictions and not split.classes:
        position = predictions[0]
        if isinstance(position, pd.Timestamp):
            position = _get_numeric_value(
                run.experiment.tidy, pd.DataFrame({name: [position]}), name
            )
    elif name in split.X and split.X[name].dtype != object:
        position = run.cached(_get_numeric_value, run.experiment.tidy, run["cases"], name)
        position = split.X[name].iloc[split.training].median() if np.isnan(position) else position
    else:
        return None
    return float(np.clip(position, axis.start, axis.end))


def _get_numeric_value(tidy: Any, cases: pd.DataFrame, name: str) -> float:
    return float(tidy(cases[[name]]).iloc[0, 0])


def _make_field(run: Run, name: str) -> Block:
    split, label = run.models["split"], truncate(name, 64)
    values = run["frame"].loc[split.X.index[split.training], name].dropna()
    if run["source"].column(name).kind in ("number", "date"):
        median = values.median()
        if isinstance(median, pd.Timestamp) and values.dt.normalize().equals(values):
            median = median.normalize()  # The median of two dates can have a time of day.
        return Field(label, "case", name, placeholder=format_value(median, 4))
    selected = run["cases"][name].astype(object).fillna("").iloc[0]
    if name in run["multi_selects"]:  # Any combination of options may be typed.
        return Field(label, "case", name, placeholder=format_value(selected))
    counts = values.value_counts()
    options = sorted({*counts.index[counts > 0][:MAX_OPTION_COUNT], selected})
    texts = list(map(format_value, options))
    return Select(label, "case", options, selected, texts=texts, keys=[name])


def _warn_of_outliers(run: Run) -> Note | None:
    cases = run["cases"]
    outliers = run.cached(
        _find_outliers, run.models["split"], run.experiment.tidy, cases, run["multi_selects"]
    )
    names = [[truncate(name), " = ", format_value(cases[name].iloc[row])] for name, row in outliers]
    return Note(Text("predict.outside", names=join_words(names[:3])), "notice") if names else None


def _find_outliers(
    split: Any, tidy: Any, cases: pd.DataFrame, multi_selects: Values
) -> list[tuple[str, int]]:
    """Return (column, row) of each column's first unseen category or far out-of-range number."""
    X_train, X_new, outliers = split.X.iloc[split.training], tidy(cases[split.X.columns]), []
    for name in X_train:
        if name in multi_selects:
            parse = partial(split_options, separator=multi_selects[name])
            options = {option for cell in X_train[name].unique() for option in parse(cell)} | {""}
            is_outlier = ~X_new[name].fillna("").map(parse).map(options.issuperset)
        elif X_train[name].dtype == object:
            is_outlier = ~X_new[name].isin([*X_train[name].unique(), ""]) & X_new[name].notna()
        else:
            low, high = X_train[name].min(), X_train[name].max()
            is_outlier = (X_new[name] - (low + high) / 2).abs() > 0.6 * (high - low)
        outliers += [(name, int(is_outlier.argmax()))] if is_outlier.any() else []
    return outliers


def _make_file_panel(run: Run) -> Block:
    cases, predictions = run["cases"], run.output["predictions"][:MAX_ROW_COUNT]
    title = Text("predict.rows", count=len(cases))
    if not predictions:
        return Panel(title, [make_placeholder()])
    second, columns = run["second"], list(cases)[:PAGE_SIZE]
    doubtful_lines = {c.line for c in second.flagged_cells if c.column in run["features"]}
    rows = []
    cells = format_rows(second, columns, MAX_ROW_COUNT)
    for line, prediction, row in zip(second.lines.tolist(), predictions, cells, strict=False):
        words = _format_prediction(run, prediction)
        cell = mark_doubtful(words) if line in doubtful_lines else Cell(words, strong=True)
        rows.append([str(line), cell, *row])
    header = [
        Text("line"),
        Text("predict.column", target=truncate(run["target"])),
        *map(truncate, columns),
    ]
    notes = [
        Note(Text("table.cells.doubtful")) if doubtful_lines else None,
        Note(Text("predict.first", count=MAX_ROW_COUNT)) if len(cases) > MAX_ROW_COUNT else None,
    ]
    return Panel(title, [_warn_of_outliers(run), Sheet(header, rows), *notes])
