"""Lays out a binary tree of any size legibly, on a phone too.

Nodes are numbered as in `pyml.algorithms.tree`, which also copies scikit-learn's trees.
A subtree that does not fit is collapsed into a box that shows its split count.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from pyml.algorithms.tree import ROOT, Tree, get_depth, get_path
from pyml.scene.marks import CLASS_TONES, Dots, Labels, Mark, Rects, Segments
from pyml.scene.plot import Axis, Plot
from pyml.scene.record import record
from pyml.scene.text import Words

# In pixels on a phone. Wider screens stretch the boxes, but not their texts.
WIDTH = 336
LEAF_WIDTH, BOX_HEIGHT, BAR_HEIGHT, GAP = 38, 28, 4, 4
MAX_LEVEL_SPACING = 120


@record
class TreeDiagram:
    """Each node is linked as `node-<number>`. Hovering over one highlights the path to it."""

    tree: Tree
    question: Callable[[int], Words]  # The label of an internal node.
    branches: tuple[Words, Words]  # "yes" and "no".
    description: Words
    _: KW_ONLY
    lit: int | None = None  # The path to this node is highlighted.
    focus: int | None = None  # This node is framed, and has priority in the layout.
    sets: Callable[[int], Mapping[str, Any] | None] | None = None  # For a tap on a node.
    tip: Callable[[int], Words] | None = None
    lights: Callable[[int], Sequence[str]] | None = None  # More links to highlight with a node.
    # For more classes than tones: a leaf's label, which replaces its symbol and sample count.
    answer: Callable[[int], Words] | None = None
    rows: int = 8  # At least 4. A longer path starts with a box for the omitted ancestors.
    height: float = 400  # The plot's approximate height in pixels.
    question_width: float = 80  # Enough for eleven characters. At most half of `WIDTH`.

    def plot(self) -> Plot:
        layout = _Layout(self)
        marks = [*_make_edges(self, layout), *_make_boxes(self, layout)]
        marks += [*_make_labels(self, layout), _make_touch_targets(self, layout)]
        x, y = Axis(0, WIDTH), Axis(self.height, 0)
        return Plot(marks, x, y, self.description, aspect=WIDTH / self.height)


class _Layout:
    """The visible nodes and their positions. The arrays have an entry for each of `nodes`."""

    def __init__(self, diagram: TreeDiagram) -> None:
        self._questions, self._question_width = diagram.tree.questions, diagram.question_width
        targets = [node for node in (diagram.focus, diagram.lit) if node] or [ROOT]
        self.top = self._find_top(targets[0], diagram.rows)
        self.ancestor = self.top // 2  # Represents all ancestors of `top`; 0 if there are none.
        first_depth = get_depth(self.ancestor or ROOT)
        self.expanded = self._expand_nodes(targets, first_depth + diagram.rows - 1)
        children = [child for node in self.expanded for child in (2 * node, 2 * node + 1)]
        self.nodes = sorted(filter(None, [self.ancestor, self.top, *children]))

        depths = np.array([get_depth(node) - first_depth for node in self.nodes])
        level_count = min(diagram.rows, get_depth(max(diagram.tree.counts)) + 1)
        available_height = diagram.height - BOX_HEIGHT - 2 * GAP
        self.spacing = min(MAX_LEVEL_SPACING, available_height / max(level_count - 1, 1))
        self.y = GAP + BOX_HEIGHT / 2 + depths * self.spacing
        is_wide = [node in self.expanded for node in self.nodes]
        self.widths = np.where(is_wide, diagram.question_width, LEAF_WIDTH)
        self.x = self._compute_preferred_x()
        for depth in range(depths.max() + 1):
            row = depths == depth
            self.x[row] = _resolve_overlaps(self.x[row], self.widths[row] + GAP)
        self.x1, self.x2 = self.x - self.widths / 2, self.x + self.widths / 2
        self.y1, self.y2 = self.y - BOX_HEIGHT / 2, self.y + BOX_HEIGHT / 2
        self.links = [self._format_links(node, diagram) for node in self.nodes]

    def _find_top(self, node: int, row_count: int) -> int:
        """Return the top node with which `node` and up to two more levels fit in `row_count`."""
        has_grandchildren = 2 * node in self._questions or 2 * node + 1 in self._questions
        level_count = get_depth(node) + 1 + (node in self._questions) + has_grandchildren
        return ROOT if level_count <= row_count else get_path(node)[level_count - row_count + 1]

    def _expand_nodes(self, targets: list[int], last_depth: int) -> set[int]:
        """Expand the paths to `targets`, then the first target's subtree, then all that fits."""
        expanded: set[int] = set()
        row_widths = dict.fromkeys(range(last_depth + 1), 0.0)
        row_widths[get_depth(self.top)] = LEAF_WIDTH + GAP
        extra_width, children_width = self._question_width - LEAF_WIDTH, 2 * (LEAF_WIDTH + GAP)

        def try_expand(node: int) -> bool:
            depth, is_visible = get_depth(node), node == self.top or node // 2 in expanded
            is_expandable = is_visible and node in self._questions and depth < last_depth
            if is_expandable and node not in expanded:
                widths = row_widths[depth] + extra_width, row_widths[depth + 1] + children_width
                if max(widths) <= WIDTH:
                    expanded.add(node)
                    row_widths[depth], row_widths[depth + 1] = widths
            return node in expanded

        for end in targets:
            for node in get_path(end):
                try_expand(node)
        for queue in ([targets[0]], [self.top]):
            for node in queue:
                if try_expand(node):
                    queue += [2 * node, 2 * node + 1]
        return expanded

    def _compute_preferred_x(self) -> Any:
        """Return x positions: terminal nodes evenly spaced, parents centred on their children."""
        positions: dict[int, float] = {}
        terminal_x = iter(np.linspace(0, WIDTH, 2 * len(self.expanded) + 3)[1::2].tolist())

        def assign_x(node: int) -> float:
            if node in self.expanded:
                positions[node] = (assign_x(2 * node) + assign_x(2 * node + 1)) / 2
            else:
                positions[node] = next(terminal_x)
            return positions[node]

        positions[self.ancestor] = assign_x(self.top)
        return np.array([positions[node] for node in self.nodes])

    def _format_links(self, node: int, diagram: TreeDiagram) -> str:
        depth = get_depth(node)
        subtree = [n for n in self.nodes if n >> max(get_depth(n) - depth, 0) == node]
        names = [f"node-{descendant}" for descendant in subtree]
        if diagram.lights:
            names.insert(0, "+".join([names[0], *diagram.lights(node)]))
        return " ".join(names)


def _resolve_overlaps(preferred_x: Any, widths: Any) -> Any:
    """Return centres near `preferred_x`, in order, with no overlap and within 0 to `WIDTH`."""
    packed = widths.cumsum() - widths / 2
    slack = preferred_x - packed  # Boxes do not overlap if this is non-decreasing.
    monotonic = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return packed + monotonic.clip(0, WIDTH - widths.sum())


def _get_highlight_mask(diagram: TreeDiagram, nodes: Sequence[int]) -> list[bool]:
    path = get_path(diagram.lit) if diagram.lit else []
    return [node in path for node in nodes]


def _make_edges(diagram: TreeDiagram, layout: _Layout) -> list[Mark]:
    """Return the edges, whose width grows with their sample count, and their labels."""
    nodes, rows = layout.nodes[1:], diagram.tree.rows
    parents = [layout.nodes.index(node // 2) for node in nodes]
    sides = np.array([0 if node // 2 == layout.ancestor else node % 2 * 2 - 1 for node in nodes])
    x1, y1 = layout.x[parents] + 10 * sides, layout.y2[parents]
    x2, y2 = layout.x[1:], layout.y1[1:]
    sizes = np.array([len(rows[node]) for node in nodes]) / max(len(rows[ROOT]), 1)
    highlights = _get_highlight_mask(diagram, nodes)
    tones = ["accent" if is_highlighted else "muted" for is_highlighted in highlights]
    labelled = [
        index
        for index, node in enumerate(nodes)
        if node // 2 == layout.top or (highlights[index] and sides[index] and layout.spacing > 48)
    ]
    return [
        Segments(
            x1, y1, x2, y2, width=1.5 + 5 * sizes + highlights, tone=tones,
            opacity=np.where(highlights, 1, 0.35), link=layout.links[1:],
        ),
        Labels(
            ((x1 + x2) / 2)[labelled], ((y1 + y2) / 2)[labelled],
            [diagram.branches[nodes[index] % 2] for index in labelled],
            tone=[tones[index] for index in labelled], bold=True, halo=True, size=11,
        ),
    ]  # fmt: skip


def _make_boxes(diagram: TreeDiagram, layout: _Layout) -> list[Mark]:
    """Return the node boxes, each with a bar of its class distribution along the bottom."""
    tree, nodes = diagram.tree, layout.nodes
    corners = layout.x1, layout.y1, layout.x2, layout.y2
    is_leaf = np.array([node not in tree.questions for node in nodes])
    highlights = _get_highlight_mask(diagram, nodes)
    outlines = ["accent" if is_highlighted else "faint" for is_highlighted in highlights]
    counts = np.array([tree.counts[node] for node in nodes])
    if diagram.answer:  # Without class colours: the majority class against all the others.
        counts = np.column_stack([counts.max(axis=1), counts.sum(axis=1) - counts.max(axis=1)])
    palette = ("ink", "faint") if diagram.answer else CLASS_TONES
    tints = [
        ("muted" if diagram.answer else palette[tree.answers[node]]) if leaf else "muted"
        for node, leaf in zip(nodes, is_leaf, strict=True)
    ]
    is_collapsed = ~is_leaf & [node not in layout.expanded for node in nodes]
    lengths = counts / np.maximum(counts.sum(axis=1), 1)[:, None] * (layout.widths[:, None] - 8)
    ends = layout.x1[:, None] + 4 + lengths.cumsum(axis=1)
    box, label = np.nonzero(counts)
    bottom = layout.y2[box] - 3
    is_focus = np.array([node == diagram.focus for node in nodes])
    frame = (edge[is_focus] + offset for edge, offset in zip(corners, (-3, -3, 3, 3), strict=True))
    return [
        Rects(*frame, tone="accent", opacity=0.45, corner=9),
        # A collapsed subtree looks like a stack of boxes.
        Rects(*(xy[is_collapsed] + 2.5 for xy in corners), tone="well", outline="faint", corner=6),
        Rects(*corners, tone="paper", corner=6),
        Rects(
            *corners, tone=tints, opacity=np.where(is_leaf, 0.16, 0.05), outline=outlines,
            corner=6, link=layout.links,
        ),
        Rects(
            (ends - lengths)[box, label], bottom - BAR_HEIGHT, ends[box, label], bottom,
            tone=[palette[index] for index in label.tolist()],
        ),
    ]  # fmt: skip


def _make_labels(diagram: TreeDiagram, layout: _Layout) -> list[Mark]:
    tree = diagram.tree

    def count_splits(node: int) -> int:
        if node not in tree.questions:
            return 0
        return 1 + count_splits(2 * node) + count_splits(2 * node + 1)

    def get_label(node: int) -> Words:
        if node == layout.ancestor:
            return f"↑ {get_depth(layout.top)}"
        if node in layout.expanded:
            return diagram.question(node)
        if node in tree.questions:
            return f"+{count_splits(node)}"
        return diagram.answer(node) if diagram.answer else str(len(tree.rows[node]))

    texts = [get_label(node) for node in layout.nodes]
    has_symbol = np.array([node not in tree.questions for node in layout.nodes])
    has_symbol &= diagram.answer is None
    leaves = [node for node, is_marked in zip(layout.nodes, has_symbol, strict=True) if is_marked]
    y = layout.y - 3
    return [
        Labels(layout.x, y, texts, dx=6 * has_symbol, size=12),
        Dots(
            layout.x1[has_symbol] + 9, y[has_symbol], size=4,
            tone=[CLASS_TONES[tree.answers[leaf]] for leaf in leaves],
        ),
    ]  # fmt: skip


def _make_touch_targets(diagram: TreeDiagram, layout: _Layout) -> Rects:
    """Return invisible touch targets, which are taller than the boxes."""
    half_height = min(layout.spacing / 2, 24)
    x1, x2 = layout.x1 - GAP / 2, layout.x2 + GAP / 2
    y1, y2 = layout.y - half_height, layout.y + half_height
    sets = list(map(diagram.sets, layout.nodes)) if diagram.sets else None
    tips = list(map(diagram.tip, layout.nodes)) if diagram.tip else None
    return Rects(x1, y1, x2, y2, opacity=0, link=layout.links, sets=sets, tip=tips)
