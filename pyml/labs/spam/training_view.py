"""The training tab: cross-validated predictions, and the editable list of messages."""

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.spam.filter_view import make_input_blocks
from pyml.labs.spam.formatting import CLASS_NAMES, make_class_cell, paginate_items, truncate_text
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Cell,
    Column,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Segments,
    Table,
    Text,
    Words,
    get_class_tones,
)

PAGE_SIZE = 8
MAX_DOT_COUNT = 120
MAX_LOG_ODDS = 5  # Larger magnitudes are clipped.
MAX_CELL_LENGTH = 120
GOLDEN_RATIO = 0.618  # Its multiples modulo 1 give evenly distributed jitter.


def make_training_stage(run: Run) -> Block:
    count = len(run["messages"])
    indices, pager = paginate_items(run, "message_page", count, PAGE_SIZE)
    table = Table([], [_make_row(run, index) for index in indices], scroll=True)
    title = Text("list.title", first=min(indices.start + 1, count), last=indices.stop, count=count)
    list_panel = Panel(title, [table if count else Note(Text("needs_both"), "empty"), pager])
    validation_panel = Panel(Text("check.title"), _make_validation_blocks(run, indices), first=True)
    input_panel = Panel(Text("list.add"), make_input_blocks(run), grow=0)
    return Row([Column([validation_panel, input_panel], grow=1.1), list_panel])


def _make_row(run: Run, index: int) -> list[Words]:
    label, selection = int(run["labels"][index]), {"chosen": index}
    name = Text(f"class.{CLASS_NAMES[label]}")
    return [
        Cell(truncate_text(run["messages"][index], MAX_CELL_LENGTH), link=f"message-{index}"),
        Cell(name, tone=CLASS_TONES[label], sets=selection, action="relabel"),
        Cell("×", sets=selection, action="remove", label=Text("list.remove")),
    ]


def _make_validation_blocks(run: Run, page: range) -> list[Block]:
    probabilities, labels = run.models["check"], run["labels"]
    if probabilities is None:
        return [Note(Text("check.too_few"), "empty")]
    is_flagged = probabilities > 0.5
    errors = Text(
        "check.errors",
        missed=np.sum(~is_flagged & (labels == 1)),
        alarms=np.sum(is_flagged & (labels == 0)),
        undecided=np.isnan(probabilities).sum(),
    )
    count = len(labels)
    legend = Text("check.key")
    if count > MAX_DOT_COUNT:
        legend = Text("check.sample", shown=MAX_DOT_COUNT, count=count)
    return [_make_strip_plot(run, probabilities, page), Note([errors, " ", legend], lines=3)]


def _make_strip_plot(run: Run, probabilities: Floats, page: range) -> Plot:
    count = len(probabilities)
    sample = np.linspace(0, count - 1, min(count, MAX_DOT_COUNT)).round().astype(int)
    indices = np.array(sorted({*sample.tolist(), *page}))
    labels, sampled = run["labels"][indices], probabilities[indices]
    # Use log10 odds: on a probability axis, nearly all dots would lie at 0 or 1.
    with np.errstate(divide="ignore"):
        log_odds = np.nan_to_num(np.log10(sampled) - np.log10(1 - sampled))
    x_max = MAX_LOG_ODDS + 0.3
    titles = [Text("check.passed"), Text("check.caught")]
    marks: list[Mark] = [
        Rects([-x_max, 0], -0.5, [0, x_max], 1.7, tone=list(CLASS_TONES[:2]), opacity=0.07),
        Segments([0, -x_max], [-0.5, 0.5], [0, x_max], [1.7, 0.5], tone="muted", width=1),
        Labels([-x_max / 2, x_max / 2], 1.58, titles, bold=True),
        Dots(
            log_odds.clip(-MAX_LOG_ODDS, MAX_LOG_ODDS),
            # Index from the end, so that inserting at index 0 keeps the jitter.
            labels + 0.76 * ((count - indices) * GOLDEN_RATIO % 1 - 0.5),
            tone=get_class_tones(labels),
            size=6,
            hollow=np.isnan(sampled),
            link=[f"message-{index}" for index in indices],
            tip=[truncate_text(run["messages"][index], 60) for index in indices],
            sets=[{"message_page": index // PAGE_SIZE} for index in indices.tolist()],
        ),
    ]
    ticks = [-3, 0, 3]
    percentages = [Num(1 / (1 + 10.0**-tick), ".1%" if tick else ".0%") for tick in ticks]
    x = Axis(-x_max, x_max, Text("verdict.chance"), ticks=ticks, labels=percentages)
    y = Axis(-0.5, 1.7, ticks=[0, 1], labels=[make_class_cell(0), make_class_cell(1)])
    return Plot(marks, x, y, Text("check.title"))
