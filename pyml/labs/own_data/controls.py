"""Page elements that several tabs share."""

from collections.abc import Sequence

from pyml.lab import Run
from pyml.scene import Button, Buttons, Note, Text
from pyml.scene.forms import Select


def make_column_select(run: Run, name: str, columns: Sequence[str], selected: str) -> Select:
    return Select(Text(f"value.{name}"), name, columns, selected)


def paginate(run: Run, columns: Sequence[str], size: int) -> tuple[Sequence[str], Buttons | None]:
    """Return the current page of `size` columns, and the page buttons if there are more pages."""
    last = (len(columns) - 1) // size
    page = min(run["page"], last)
    start = page * size
    visible = columns[start : start + size]
    label = Text("page.of", first=start + 1, last=start + len(visible), all=len(columns))
    buttons = [
        Button(Text("page.back"), sets={"page": max(page - 1, 0)}, disabled=page == 0),
        Button(Text("page.on"), sets={"page": min(page + 1, last)}, disabled=page == last),
    ]
    return visible, Buttons(buttons, label) if last else None


def make_placeholder() -> Note:
    return Note(Text("computing"), "empty")
