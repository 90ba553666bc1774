"""Draws a shallow tree as an indented outline, so that long column names fit on a phone."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.lab import Run, Values
from pyml.labs.own_data.controls import make_placeholder
from pyml.labs.own_data.experiment import convert_to_dates
from pyml.labs.own_data.formatting import format_class, format_value, truncate
from pyml.labs.own_data.plotting import format_target, get_class_tone, make_legend
from pyml.scene import Axis, Labels, Mark, Panel, Plot, Rects, Segments, Text, Words

INDENT, MAX_BAR_LENGTH = 4, 60  # In percent of the plot's width.


def make_rules_panel(run: Run, rules: Values) -> Panel:
    split = run.models["split"]
    title = Text(
        "rules.untested" if split.problem else "rules.title", target=truncate(run["target"])
    )
    if not rules:
        return Panel(title, [make_placeholder()])
    return Panel(title, [make_legend(split), _plot_tree(split, rules)])


def list_rules(split: Any, rules: Values) -> list[Words]:
    """Return the tree as indented lines. A leaf has its prediction and its number of rows."""
    lines: list[Words] = []
    for path, condition in list(_walk_tree(rules, 0, [0])) or [([0, 0], Text("rules.every"))]:
        line: list[Words] = ["  " * (len(path) - 2), condition]
        if (node := path[-1]) not in rules["questions"]:
            row_count = np.count_nonzero(rules["leaves"] == node)
            line += [" → ", _format_prediction(split, rules["tree"], node), f" ({row_count})"]
        lines.append(line)
    return lines


def _format_prediction(split: Any, tree: Any, node: int) -> Words:
    values = tree.tree_.value[node, 0]
    if split.classes:
        return format_class(split.classes[tree.classes_[values.argmax()]], 13)
    return format_target(split, values[0])


def _walk_tree(rules: Values, node: int, path: list[int]) -> Iterator[tuple[list[int], Words]]:
    """Yield (path from the root, branch condition) for each descendant of `node`, in pre-order."""
    if rule := rules["questions"].get(node):
        tree = rules["tree"].tree_
        children = int(tree.children_left[node]), int(tree.children_right[node])
        for child, condition in zip(children, _format_conditions(rule), strict=True):
            yield [*path, child], condition
            yield from _walk_tree(rules, child, [*path, child])


def _format_conditions(rule: dict[str, Any]) -> list[Words]:
    name: Words = truncate(rule["column"], 22)
    if option := rule.get("option"):
        return [
            [name, ": ", Text(key, option=truncate(option, 14))]
            for key in ("rules.without", "rules.with")
        ]
    if part := rule.get("part"):
        name = Text(f"rules.{part}", name=name)
    if "threshold" in rule:
        threshold = format_value(float(f"{rule['threshold']:.6g}"), 5)
        if "part" in rule and not part:  # The date itself.
            threshold = format_value(convert_to_dates([rule["threshold"]], "D")[0])
        return [[name, operator, threshold] for operator in (" ≤ ", " > ")]
    special = {None: Text("rules.rare"), "": Text("rules.missing")}
    value = rule.get("category", "")
    category = special.get(value) or truncate(value, 14)
    return [[name, ": ", Text("rules.not", category=category)], [name, ": ", category]]


def _plot_tree(split: Any, rules: Values) -> Plot:
    paths, conditions = zip(
        ([0], Text("rules.every" if split.problem else "rules.all")),
        *_walk_tree(rules, 0, [0]),
        strict=True,
    )
    nodes, rows = [path[-1] for path in paths], np.arange(len(paths))
    x = np.array([len(path) - 1 for path in paths]) * INDENT
    parents = np.array([nodes.index(path[-2]) for path in paths[1:]], dtype=int)
    is_leaf = np.array([node not in rules["questions"] for node in nodes])
    y = split.y[split.training]
    subtrees = [[path[-1] for path in paths if node in path] for node in nodes]
    members = [y[np.isin(rules["leaves"], subtree)] for subtree in subtrees]
    links = [" ".join(f"node-{node}" for node in subtree) for subtree in subtrees]
    lengths = np.array([len(labels) for labels in members]) / len(y) * MAX_BAR_LENGTH
    predictions = [_format_prediction(split, rules["tree"], node) for node in nodes]
    if split.classes:
        bars = _make_class_bars(members, len(split.classes), x + 0.3, lengths)
    else:
        bars = Rects(x + 0.3, rows + 0.2, x + 0.3 + lengths, rows + 0.38, tone="accent")
    texts = [[words, f" ({len(rows)})"] for words, rows in zip(conditions, members, strict=True)]
    elbow = x[1:] - INDENT + 1
    marks: list[Mark] = [
        Rects(
            0, rows - 0.46, 100, rows + 0.46,
            tone="muted", opacity=0.08 * is_leaf, link=links, corner=5,
        ),
        Segments(elbow, parents + 0.45, elbow, rows[1:], tone="muted"),
        Segments(elbow, rows[1:], x[1:] - 0.4, rows[1:], tone="muted"),
        Labels(x, rows, texts, anchor="start", dx=2, dy=-3, size=12, link=links),
        bars,
        Labels(
            100, rows[is_leaf], [["→ ", predictions[row]] for row in rows[is_leaf]],
            anchor="end", dx=-4, size=12, bold=True,
        ),
    ]  # fmt: skip
    height = max(len(rows), 9)
    y_axis = Axis(height - 0.5, -0.5)
    return Plot(marks, Axis(0, 100), y_axis, Text("explain.tree"), aspect=10 / height)


def _make_class_bars(members: list[Any], class_count: int, starts: Any, lengths: Any) -> Rects:
    """Return a stacked bar per node, with a segment proportional to each class's row count."""
    fractions = np.array([np.bincount(y, minlength=class_count) / len(y) for y in members])
    widths = fractions * lengths[:, None]
    row, label = np.nonzero(widths)
    ends = starts[row] + widths.cumsum(axis=1)[row, label]
    tones = list(map(get_class_tone, label.tolist()))
    return Rects(ends - widths[row, label], row + 0.2, ends, row + 0.38, tone=tones)
