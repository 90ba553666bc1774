"""The counts tab: the count of each word in each class, paginated."""

from typing import Any

import numpy as np

from pyml.algorithms.word_bayes import smooth_counts, split_words
from pyml.arrays import Ints
from pyml.lab import Run
from pyml.labs.spam.formatting import (
    MAX_SMOOTHING,
    WORD_PADDING,
    format_ratio,
    get_ratio_tone,
    get_tint_strength,
    get_word_columns,
    has_counts,
    make_class_cell,
    make_no_counts_note,
    paginate_items,
    truncate_text,
)
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Table,
    Text,
    Words,
)

PAGE_SIZE = 12


def make_counts_stage(run: Run) -> Block:
    if not has_counts(run):
        return Panel(Text("counts.table"), [make_no_counts_note(run)])
    model, order = run.model, run["order"]
    columns = _sort_columns(run)
    indices, pager = paginate_items(run, "word_page", len(columns), PAGE_SIZE)
    visible = columns[indices.start : indices.stop]
    buttons = []
    for name in run.lab.get_param("order").extremes():
        update = {"order": name, "word_page": 0}
        buttons.append(Button(Text(f"option.order.{name}"), sets=update, pressed=name == order))
    plot = _make_count_plot(model, visible) if len(visible) else Note(Text("counts.none"), "empty")
    first = min(indices.start + 1, len(columns))
    title = Text("counts.page", first=first, last=indices.stop, count=len(columns))
    blocks: list[Block] = [Buttons(buttons), plot, Note(Text("counts.key"))]
    table_panel = Panel(title, [_make_count_table(model, visible), pager])
    return Row([Panel(Text("counts.bars"), blocks, grow=1.2), table_panel])


def _sort_columns(run: Run) -> Ints:
    model, order = run.model, run["order"]
    if order == "message":
        columns, words = get_word_columns(run), dict.fromkeys(split_words(run["message"]))
        return np.array([columns[word] for word in words if word in columns], dtype=int)
    # Rank with a fixed smoothing of 1, so that the slider does not reorder the rows.
    not_spam, spam = model.counts_ + 1
    scores = {"common": not_spam + spam, "spam": spam / not_spam, "not_spam": not_spam / spam}
    return np.argsort(-scores[order], kind="stable")


def _make_count_table(model: Any, columns: Ints) -> Table:
    def make_row(column: int) -> list[Words]:
        log_ratio = model.log_ratios_[model.words_[column]]
        tint, strength = get_ratio_tone(log_ratio), get_tint_strength(log_ratio)
        return [
            Cell(truncate_text(model.words_[column]), link=f"word-{column}"),
            *(Cell(Num(count), strong=count == 0) for count in model.counts_[:, column].tolist()),
            Cell(format_ratio(log_ratio), tint=tint, strength=strength),
        ]

    totals = [Cell(Text("counts.total"), strong=True), *map(Num, model.counts_.sum(axis=1)), ""]
    header = [Text("counts.word"), make_class_cell(0), make_class_cell(1), Text("counts.factor")]
    return Table(header, [*map(make_row, columns), totals], scroll=True)


def _make_count_plot(model: Any, columns: Ints) -> Plot:
    """Return a diverging bar chart. The lighter end of each bar is the smoothing term."""
    rows, links = np.arange(len(columns)), [f"word-{column}" for column in columns]
    counts = model.counts_[:, columns]
    smoothed = smooth_counts(model.counts_, model.smoothing)[:, columns]
    is_additive = np.allclose(smoothed, counts + model.smoothing)
    lengths = np.where(np.isfinite(smoothed), smoothed, 0).clip(0)
    x_max = 1.2 * max(counts.max() + MAX_SMOOTHING, lengths.max())
    top, bottom = rows - 0.36, rows + 0.36
    words = [truncate_text(model.words_[column]) for column in columns]
    marks: list[Mark] = [Labels(-x_max, rows, words, anchor="end", dx=-8, size=14, link=links)]
    for label, (sign, anchor) in enumerate([(-1, "end"), (1, "start")]):
        tone, ends = CLASS_TONES[label], sign * lengths[label]
        solid_ends = sign * np.minimum(counts[label], lengths[label])
        numbers = [Num(number, ".6g" if is_additive else ".3g") for number in smoothed[label]]
        marks += [
            Rects(0, top, solid_ends, bottom, tone=tone, opacity=0.85, link=links),
            Rects(solid_ends, top, ends, bottom, tone=tone, opacity=0.25, link=links),
            Labels(ends, rows, numbers, anchor=anchor, dx=5 * sign, link=links),
            Labels(sign * x_max / 2, -1, [make_class_cell(label)], tone=tone, bold=True, size=13),
        ]
    title = Text("counts.axis" if is_additive else "counts.edited_axis")
    x, y = Axis(-float(x_max), float(x_max), title, ticks=[]), Axis(PAGE_SIZE - 0.5, -1.5)
    return Plot(marks, x, y, Text("counts.bars"), aspect=0.95, pad=WORD_PADDING)
