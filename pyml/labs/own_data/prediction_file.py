"""The download of the predictions."""

import re
from pathlib import PurePath

import pandas as pd

from pyml.lab import Download, Effect, Run
from pyml.tables import Table
from pyml.tables.cell_types import match_cells
from pyml.tables.write import to_csv, to_xlsx

# In the page, Python does not load the TOML texts.
COLUMN_SUFFIXES = {"en": "predicted", "de": "vorhergesagt"}
DOUBT_COLUMNS = {"en": "Doubtful cells", "de": "Zweifelhafte Zellen"}
PLAIN_NUMBER = re.compile(r"[-+−]?[\d.,' ]+([eE][-+]?\d+)?")


def download_predictions(run: Run, kind: str) -> Effect:
    """Return the cases as a file of type `kind`, followed by the predictions and any doubts."""
    if not (predictions := run.output.get("predictions")):
        return {}

    def serialize_table(language: str) -> bytes:
        second = run["second"]
        frame = _restore_typed_cells(second) if second else run["cases"].copy()
        _append_column(frame, f"{run['target']} ({COLUMN_SUFFIXES[language]})", predictions)
        if second and second.flagged_cells:
            _append_column(frame, DOUBT_COLUMNS[language], _list_doubts(second))
        return to_xlsx(frame) if kind == "xlsx" else to_csv(frame, language)

    stem = PurePath((run["second"] or run["source"]).name).stem
    return Download(f"{stem}-pyml.{kind}", serialize_table)


def _restore_typed_cells(table: Table) -> pd.DataFrame:
    """Return each cell as it was typed. Only plain numbers and dates keep their parsed values."""
    frame = table.frame.copy()
    for column in table.columns:
        texts, values = table.texts[column.name], frame[column.name]
        is_parsed = values.notna().to_numpy() & (column.kind in ("number", "date"))
        if column.kind == "number":
            is_parsed &= match_cells(PLAIN_NUMBER, texts)
        if not (is_kept := is_parsed | (texts == "")).all():
            frame[column.name] = values.astype(object).where(is_kept, texts)
    return frame


def _list_doubts(table: Table) -> list[str | None]:
    doubts: dict[int, list[str]] = {}
    for cell in table.flagged_cells:
        doubts.setdefault(cell.line, []).append(f"{cell.column}: {cell.text}")
    return [" | ".join(doubts.get(line, ())) or None for line in table.lines.tolist()]


def _append_column(frame: pd.DataFrame, name: str, values: object) -> None:
    while name in frame:  # The input may be an earlier download.
        name += "*"
    frame[name] = values
