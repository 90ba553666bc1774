"""The layout containers and content blocks of a lab's page."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, field
from typing import Any, Literal

from pyml.scene.forms import FormBlock
from pyml.scene.plot import Plot
from pyml.scene.program import Checks, Console, Editor, Snippet, Uploads
from pyml.scene.record import record
from pyml.scene.text import Words


@record
class Row:
    """Side by side, with widths in the ratio of the children's `grow`. Stacked on phones."""

    children: Sequence[Block | None]
    _: KW_ONLY
    grow: float | None = None
    stay: bool | None = None  # Side by side even on phones.


@record
class Column:
    """Stacked. Plots share the remaining height by `grow`; `grow=0` takes the content's height."""

    children: Sequence[Block | None]
    _: KW_ONLY
    grow: float | None = None


@record
class Panel:
    title: Words
    children: Sequence[Block | None]
    _: KW_ONLY
    grow: float | None = None
    first: bool | None = None  # On phones, these panels come before the others.
    # Shown beside the code. By default: the panel with the cover plot, or the first with a plot.
    main: bool | None = None


@record
class Note:
    """`lines` reserves height, so that the layout does not shift when the text changes."""

    text: Words
    kind: Literal["plain", "notice", "success", "empty"] = "plain"
    lines: int | None = None


@record
class Working:
    """A calculation with its actual values, one line per step."""

    lines: Sequence[Words]
    reserve: int | None = None  # The minimum height in lines, to avoid layout shifts.


@record
class Figure:
    label: Words
    value: Words
    _: KW_ONLY
    tone: str | None = None
    link: str | None = None
    large: bool | None = None


@record
class Figures:
    figures: Sequence[Figure]


@record
class Table:
    """The first cell of each row is its heading."""

    header: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    _: KW_ONLY
    scroll: bool | None = None  # Shares the height like a plot, and scrolls its overflow.
    grow: float | None = None


@record
class Chips:
    """`Cell`s in a wrapping inline layout."""

    cells: Sequence[Words]
    _: KW_ONLY
    large: bool | None = None
    scroll: bool | None = None
    grow: float | None = None


@record
class Drawer:
    """A button that opens `children` in an overlay."""

    label: Words
    children: Sequence[Block | None]


@record
class PointTools:
    """The toolbar of a `PointEditor` with the same `classes`."""

    classes: int = 4


@record
class Carry:
    """Links that transfer the named `Points` to other labs with a value of that name."""

    points: str


@record
class Controls:
    """The controls of the named values."""

    names: Sequence[str]


@record
class Presets:
    """A button for each of the lab's presets."""


@record
class Button:
    """Applies `sets`, then runs the lab's `action`; after `countdown`, if given."""

    label: Words
    _: KW_ONLY
    sets: Mapping[str, Any] | None = None
    action: str | None = None
    countdown: int | None = None
    primary: bool | None = None
    pressed: bool | None = None
    disabled: bool | None = None


@record
class Buttons:
    buttons: Sequence[Button]
    label: Words | None = None
    columns: int | None = None


@record
class Camera:
    """Sets the named `Frame` value from a camera or a photo.

    Example `snapshots` are replaced by empty classes when the camera starts.
    """

    frame: str
    snapshots: str
    verdict: Words | None = None
    tone: str | None = None
    brightness: float | None = None  # Previews the lab's brightness adjustment.
    buttons: Sequence[Button] = ()  # Shown while the camera is off.
    grow: float | None = None


@record
class Gallery:
    """Collects, names and deletes snapshots. Each is linked as `snapshot-<class>-<position>`."""

    snapshots: str
    frame: str
    lit: Sequence[str] = ()  # The links of the snapshots to highlight.
    grow: float | None = None


type Block = (
    Row | Column | Panel | Plot | Note | Working | Figures | Table | Controls | Presets | Buttons
    | Camera | Gallery | Chips | Drawer | PointTools | Carry | Editor | Console | Checks | Uploads
    | Snippet | FormBlock
)  # fmt: skip


@record
class Scene:
    stage: Block  # The main area, with the plots.
    side: Sequence[Block | None]  # The sidebar: controls and key figures.
    facts: Mapping[str, Any] = field(default_factory=dict)  # For placeholders in lesson and tasks.
    rough: bool = False  # Low resolution. The page requests the scene again when input is idle.
    _: KW_ONLY
    progress: float | None = None  # From 0 to 1, for long computations. Shown with a Stop button.
    code_error: Any = None  # In the lab's program; see pyml/execution/code_errors.py.
