"""A flow diagram of the words that follow a gap's left neighbour or precede its right one."""

from collections import Counter
from typing import Any

import numpy as np

from pyml.algorithms.gaps import GapGuesser, Window, get_context
from pyml.lab import Run
from pyml.labs.masked_word.spelling import format_words, make_speller, split_context
from pyml.scene import Axis, Labels, Line, Mark, Num, Plot, Rects, Text, Words

WINDOWS = ((1, 0), (0, 1))
ROW_COUNT = 7
INNER_X, OUTER_X = 0.26, 0.97  # The |x| of a ribbon's two ends.
MERGE_X = 0.72  # The |x| beyond which the ribbons are adjacent.
MAX_WIDTH = 0.76
MIN_LABEL_WIDTH = 0.22  # A narrower ribbon has its count above it.
CURVE_T = np.linspace(0, 1, 14)
EASING = np.append((1 - np.cos(np.pi * CURVE_T)) / 2, 1)
CURVE_X = np.append(INNER_X + CURVE_T * (MERGE_X - INNER_X), OUTER_X)


def make_flow_diagram(run: Run, count: int) -> Plot:
    """Return the diagram for training pair `count - 1`, with counts over the first `count`."""
    training, spell = run.models["pairs"]["training"], make_speller(run)
    target = training.words[count - 1]
    contexts = [get_context(training.gaps[count - 1], window) for window in WINDOWS]
    groups = run.cached(_group_indices_by_context, training)
    counters = [
        _count_words(training, [i for i in group.get(context, []) if i < count], window, context)
        for window, context, group in zip(WINDOWS, contexts, groups, strict=True)
    ]
    totals = counters[0] + counters[1]
    alternatives = [word for word, _ in totals.most_common(ROW_COUNT) if word != target]
    words = sorted([target, *alternatives[: ROW_COUNT - 1]], key=lambda word: -totals[word])
    rows = np.arange(len(words)) - (len(words) - 1) / 2
    tones = ["accent" if word == target else "muted" for word in words]
    links = [f"word-{index}" for index in range(len(words))]
    unit_width = MAX_WIDTH / max([8, *counters[0].values(), *counters[1].values()])

    marks: list[Mark] = []
    for sign, counter, context in zip((-1, 1), counters, contexts, strict=True):
        counts = np.array([counter[word] for word in words])
        widths = counts * unit_width
        outer_ys = np.cumsum(widths) - widths / 2 - widths.sum() / 2
        nonzero = np.flatnonzero(counts).tolist()
        for i in nonzero:
            marks.append(_draw_ribbon(sign, rows[i], outer_ys[i], widths[i], tones[i], links[i]))
        other_count = sum(counter[word] for word in counter if word not in words)
        anchor = "start" if sign < 0 else "end"
        x, y = sign * OUTER_X, widths.sum() / 2
        neighbours = split_context(context)[sign > 0]
        neighbour = spell(neighbours[0]) if len(neighbours) == 1 else format_words(run, neighbours)
        title = Text("fan.before" if sign < 0 else "fan.after", word=neighbour)
        subtitle: Words = Text("fan.others", count=other_count) if other_count else ""
        marks += [
            Labels(
                sign * (INNER_X + 0.03),
                rows[nonzero],
                [[Num(counts[i], ".3g" if counts[i] % 1 else "d"), "×"] for i in nonzero],
                anchor="end" if sign < 0 else "start",
                dy=np.where(widths[nonzero] < MIN_LABEL_WIDTH, -15, 0),
                size=13,
                link=[links[i] for i in nonzero],
            ),
            Labels(x, y, [title], anchor=anchor, dy=15, size=16, bold=True, halo=True),
            Labels(x, y, [subtitle], anchor=anchor, dy=34, tone="muted", halo=True),
        ]
    is_target = np.array([word == target for word in words])
    fills, text_tones = np.where(is_target, "accent", "faint"), np.where(is_target, "paper", "ink")
    labels = list(map(spell, words))
    marks += [
        Rects(-INNER_X, rows - 0.42, INNER_X, rows + 0.42, tone=fills, corner=6, link=links),
        Labels(0, rows, labels, tone=text_tones, size=15, bold=is_target, link=links),
    ]
    y_axis = Axis(ROW_COUNT / 2, -ROW_COUNT / 2)
    return Plot(marks, Axis(-1, 1), y_axis, Text("fan.title"), cover=True)


def _group_indices_by_context(pairs: Any) -> list[dict[str, list[int]]]:
    """Return for each of WINDOWS the indices of the pairs that share a context."""
    groups: list[dict[str, list[int]]] = [{} for _ in WINDOWS]
    for window, group in zip(WINDOWS, groups, strict=True):
        for index, gap in enumerate(pairs.gaps):
            group.setdefault(get_context(gap, window), []).append(index)
    return groups


def _count_words(pairs: Any, indices: list[int], window: Window, context: str) -> Counter[str]:
    """Return the model's positive, finite counts in `context`, after the pairs at `indices`."""
    model = GapGuesser([window])
    model.partial_fit([pairs.gaps[i] for i in indices], [pairs.words[i] for i in indices])
    counts = {word: count for (key, word), count in model.counts.items() if key == context}
    return Counter({word: count for word, count in counts.items() if 0 < count < np.inf})


def _draw_ribbon(
    sign: int, inner_y: float, outer_y: float, width: float, tone: str, link: str
) -> Line:
    centreline = inner_y + (outer_y - inner_y) * EASING
    x = sign * np.concatenate([CURVE_X, CURVE_X[::-1]])
    y = np.concatenate([centreline - width / 2, centreline[::-1] + width / 2])
    fill = 0.45 if tone == "accent" else 0.28
    return Line(x, y, tone=tone, fill=fill, width=0.5, opacity=0.3, link=link)
