"""The scales tab: a column's scale of measurement, and the distances under its encoding."""

from itertools import combinations

import numpy as np

from pyml.algorithms.knn import distances_between
from pyml.arrays import Floats
from pyml.datasets.dragons import CATEGORIES, FIRE, HOME, NAMES
from pyml.lab import Run
from pyml.labs.features.chart import (
    LINKS,
    TONES,
    format_number,
    get_unit_factors,
    make_axis,
    make_heading,
)
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Plot,
    Row,
    Scene,
    Segments,
    Table,
    Text,
    Words,
    Working,
)

SCALES = {"home": "nominal", "fire": "ordinal", "span": "numeric"}
QUESTIONS = ("differ", "order", "gap")  # Each scale supports one more than the previous one.
COLUMN_VALUES = {"fire": FIRE, "home": HOME}
PAIRS = list(combinations(range(3), 2))

# The codes that the texts describe.
STANDARD_CODES = {"numbered": np.array([[1], [2], [3]]), "one_hot": np.eye(3)}

RADIUS = 0.41
DOT_OFFSETS = np.array([(-0.17, 0.23), (0.17, 0.23), (-0.17, -0.06), (0.17, -0.06)])


def make_scales_scene(run: Run) -> Scene:
    column = run["column"]
    is_numeric = column == "span"
    plot, calculation, table = (_make_numeric_blocks if is_numeric else _make_category_blocks)(run)
    setting = "span_unit" if is_numeric else f"{column}_coding"
    scale = SCALES[column]
    supported_count = list(SCALES).index(column) + 1
    questions = [
        [Text(f"scales.{question}"), Cell(Text("yes"), strong=True) if is_supported else Text("no")]
        for question, is_supported in zip(QUESTIONS, np.arange(3) < supported_count, strict=True)
    ]
    encoding = "measured" if is_numeric else run[setting]
    note_key, explanation = f"{scale}_{encoding}", [Note(Text(f"scales.how_{encoding}"))]
    if not is_numeric and not np.array_equal(_get_codes(run), STANDARD_CODES[encoding]):
        note_key, explanation = "edited", []
    side: list[Block] = [
        Controls(["column", setting]),
        Figures([Figure(Text("scales.scale"), Text(f"scales.{scale}"))]),
        Table([], questions),
        Note(Text(f"verdict.{note_key}"), "notice" if note_key == "nominal_numbered" else "plain"),
    ]
    plot_panel = Panel(Text("scales.picture"), [plot, calculation], grow=1.25)
    table_panel = Panel(Text("scales.table"), [table, *explanation])
    return Scene(Row([plot_panel, table_panel]), side)


def _get_codes(run: Run) -> Floats:
    """Return a row for each category of the selected column."""
    column = run["column"]
    encode = run.experiment.CODINGS[run[f"{column}_coding"]]
    return np.asarray(encode(CATEGORIES[column], CATEGORIES[column]), dtype=float)


def _make_name_cell(row: int) -> Cell:
    return Cell(NAMES[row], link=LINKS[row])


def _format_distance(first: Words, second: Words, a: Floats, b: Floats, link: str) -> Text:
    terms = [
        [" + " * (i > 0), Text("term.plain", a=format_number(a_i), b=format_number(b_i))]
        for i, (a_i, b_i) in enumerate(zip(a, b, strict=True))
    ]
    distance = format_number(distances_between(a[None], b[None])[0, 0])
    pair = Cell([first, " ↔ ", second], link=link)
    return Text("scales.gap_line", pair=pair, terms=terms, distance=distance)


def _make_numeric_blocks(run: Run) -> tuple[Plot, Working, Table]:
    spans, rows = run["sizes"][:, 0], np.arange(len(NAMES))
    X = spans[:, None] * get_unit_factors(run)[0]
    labels = [format_number(span) for span in X[:, 0]]
    marks: list[Mark] = [
        Segments(0, rows, spans, rows, tone=TONES, width=3, opacity=0.45, link=LINKS),
        Dots(spans, rows, tone=TONES, size=7, link=LINKS),
        Labels(spans, rows, labels, anchor="start", dx=13, halo=True, link=LINKS),
    ]
    y_axis = Axis(len(NAMES) - 0.5, -0.5, ticks=rows.tolist(), labels=NAMES)
    lines = [
        _format_distance(NAMES[a], NAMES[b], X[a], X[b], f"{LINKS[a]}+{LINKS[b]}") for a, b in PAIRS
    ]
    table = Table(
        [Text("heading.name"), make_heading(run, "span")],
        [[_make_name_cell(row), Cell(labels[row], link=LINKS[row])] for row in range(len(NAMES))],
    )
    return Plot(marks, make_axis(run, 0), y_axis, Text("scales.picture")), Working(lines), table


def _make_category_blocks(run: Run) -> tuple[Plot, Working, Table]:
    column, codes = run["column"], _get_codes(run)
    categories = CATEGORIES[column]
    names = [Text(f"option.{column}.{category}") for category in categories]
    indices = [categories.index(entry) for entry in COLUMN_VALUES[column]]
    lines = [
        _format_distance(names[a], names[b], codes[a], codes[b], f"gap-{a}-{b}") for a, b in PAIRS
    ]
    strengths = np.abs(codes) / (np.abs(codes).max() or 1) / 2
    rows: list[list[Words]] = []
    for row, index in enumerate(indices):
        link = LINKS[row]
        cells = [
            Cell(format_number(code), link=link, tint="accent", strength=strength)
            for code, strength in zip(codes[index], strengths[index], strict=True)
        ]
        rows.append([_make_name_cell(row), Cell(names[index], link=f"{link} kind-{index}"), *cells])
    new_columns: list[Words] = [Text("scales.code")] * codes.shape[1]
    if run[f"{column}_coding"] == "one_hot" and codes.shape[1] == len(names):
        new_columns = [[name, "?"] for name in names]
    table = Table([Text("heading.name"), Text(f"heading.{column}"), *new_columns], rows)
    centres = _place_categories(codes)
    marks = [*_draw_distances(centres, codes), *_draw_categories(centres, codes, names, indices)]
    x, y = Axis(-1.43, 1.43), Axis(-1.25, 1.25)
    plot = Plot(marks, x, y, Text("scales.picture"), aspect=1.43 / 1.25, keep_aspect=True)
    return plot, Working(lines), table


def _place_categories(codes: Floats) -> Floats:
    """Return three positions whose distances are proportional to those between `codes`."""
    distances = distances_between(codes, codes)
    left, right = max([(0, 2), (0, 1), (1, 2)], key=lambda pair: distances[pair])
    base, (apex,) = distances[left, right], {0, 1, 2} - {left, right}
    if not 0 < base < np.inf:
        return np.array([(-1, 0.1), (0, 0.1), (1, 0.1)])
    # A triangle on a base of length 1, whose middle is at 0.
    from_left, from_right = distances[apex, [left, right]] / base
    x = (from_left**2 - from_right**2) / 2
    height = np.sqrt(max(from_left**2 - (x + 0.5) ** 2, 0))
    centres = np.empty((3, 2))
    centres[[left, apex, right]] = [(-0.5, -height / 2), (x, height / 2), (0.5, -height / 2)]
    if height < 1e-6:  # Collinear.
        return np.column_stack([2 * centres[:, 0], np.full(3, 0.1)])
    return np.asarray(np.sqrt(2) * centres)


def _draw_distances(centres: Floats, codes: Floats) -> list[Mark]:
    """Return a line for each pair of categories, labelled with their distance."""
    marks: list[Mark] = []
    distances = distances_between(codes, codes)
    for a, b in PAIRS:
        start, end = centres[a], centres[b]
        midpoint = (start + end) / 2
        if centres[0, 1] == centres[1, 1]:  # Collinear: brackets keep the lines from overlapping.
            is_outer = abs(end[0] - start[0]) == np.ptp(centres[:, 0])
            offset = np.array([0, RADIUS + (0.48 if is_outer else 0.24)])
            inset = np.array([-0.05 if is_outer else 0.05, 0]) * np.sign(end - start)
            start, end, midpoint = start + inset, end - inset, midpoint - offset
            path = np.array([start, start - offset, end - offset, end])
        else:
            path = np.array([start, end])
        link = f"gap-{a}-{b}"
        label = [format_number(distances[a, b])]
        marks += [
            Line(*path.T, tone="accent", link=link),
            Dots(*midpoint, tone="paper", size=19),
            Labels(midpoint[0], midpoint[1], label, tone="accent", size=17, bold=True, link=link),
        ]
    return marks


def _draw_categories(
    centres: Floats, codes: Floats, names: list[Text], indices: list[int]
) -> list[Mark]:
    """Return a disc for each category, with a dot for each of its dragons."""
    angles = np.linspace(0, 2 * np.pi, 49)
    circle = RADIUS * np.column_stack([np.cos(angles), np.sin(angles)])
    marks: list[Mark] = [Line(*(centre + circle).T, tone="well", fill=1) for centre in centres]
    titles = [
        [name, " = ", " ".join(f"{digit:.3g}" for digit in code)]
        for name, code in zip(names, codes, strict=True)
    ]
    signs = np.where(centres[:, 1] > 0, 1, -1)
    ranks = [indices[:row].count(index) for row, index in enumerate(indices)]
    points = centres[indices] + DOT_OFFSETS[ranks]
    links = [f"{link} kind-{index}" for link, index in zip(LINKS, indices, strict=True)]
    x, y = centres[:, 0], centres[:, 1] + signs * RADIUS
    title_links = [f"kind-{index}" for index in range(len(names))]
    return [
        *marks,
        Labels(x, y, titles, dy=-14 * signs, size=14, bold=True, link=title_links),
        Dots(*points.T, tone=TONES, size=7, link=links),
        Labels(points[:, 0], points[:, 1], list(NAMES), dy=16, link=links),
    ]
