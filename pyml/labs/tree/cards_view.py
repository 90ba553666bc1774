"""A manual tree for the monster cards, compared with the fitted tree."""

import numpy as np

from pyml.algorithms.tree import Tree, get_path
from pyml.arrays import Floats, Ints
from pyml.lab import Run
from pyml.labs.tree import trees
from pyml.labs.tree.diagram import plot_tree
from pyml.labs.tree.monsters import CARD_HEIGHT, CARD_WIDTH, TITLE_GAP, draw_monsters, locate_cards
from pyml.labs.tree.score_table import make_score_table
from pyml.labs.tree.scoring import CRITERIA, make_scorer
from pyml.labs.tree.working import (
    CRITERION_BLOCKS,
    format_impurity,
    format_score,
    make_split_working,
)
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Column,
    Controls,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Table,
    Text,
    Words,
    Working,
    get_class_tones,
)

NODE_LIMIT = 127  # The last node at depth 6, which allows one split per trait.


def make_cards_scene(run: Run) -> Scene:
    manual, fitted = trees.get_manual_card_tree(run), trees.get_fitted_card_tree(run)
    tree = fitted if fitted and run["whose"] == "rival" else manual
    owner = "mine" if tree is manual else "rival"
    focus = trees.find_nearest_node(tree, run["pile"])
    X = 1 - run.experiment.X_CARDS
    paths = [get_path(tree.leaf_of(x)) for x in X]

    tree_plot = plot_tree(
        tree,
        _format_class,
        lambda question: _format_trait(run, question.feature),
        lit=focus,
        focus=focus,
        rows=5,
        height=250,
        question_width=92,
        sets=lambda node: {"pile": min(node, NODE_LIMIT)},
        lights=lambda node: [f"card-{card}" for card, path in enumerate(paths) if node in path],
    )
    blocks: list[Block] = [
        _plot_cards(run, tree, paths, focus),
        _make_split_buttons(run, tree, focus, tree is manual),
    ]
    title = Text("deck.title", tame=_format_class(0), bites=_format_class(1))
    tame, bites = (
        Cell(Num(count), tone=tone)
        for count, tone in zip(tree.counts[focus], CLASS_TONES, strict=False)
    )
    table = _make_split_table(run, tree, X, paths, focus)
    score_panel = Panel(Text("pile", tame=tame, bites=bites), [table], grow=0)
    details = Column([Panel(Text(f"option.whose.{owner}"), [tree_plot]), score_panel])
    validation = trees.select_cards(run, held_out=True)
    side: list[Block] = [
        make_score_table({"mine": manual, "rival": fitted}, validation, owner),
        Note(Text("deck.key")),
        Controls(["whose"]),
        *CRITERION_BLOCKS,
        _make_working(run, tree, focus),
    ]
    return Scene(Row([Panel(title, blocks, grow=1.05, first=True), details]), side)


def _format_trait(run: Run, trait: int) -> Text:
    return Text(f"trait.{run.experiment.TRAITS[trait]}")


def _format_class(label: int) -> Cell:
    return Cell(Text(("deck.tame", "deck.bites")[label]), tone=get_class_tones([label])[0])


def _plot_cards(run: Run, tree: Tree, paths: list[list[int]], node: int) -> Plot:
    cards, y = run.experiment.CARDS, run.experiment.Y_CARDS
    training_count = run.experiment.TRAINING_CARDS
    left, top = locate_cards(len(cards), training_count)
    corners = left, top, left + CARD_WIDTH, top + CARD_HEIGHT
    tones, links = get_class_tones(y), [f"card-{card}" for card in range(len(cards))]
    is_wrong = np.array([tree.answers[path[-1]] for path in paths]) != y
    is_held_out = np.arange(len(cards)) >= training_count
    is_dimmed = np.array([node not in path for path in paths])
    title_y = top[-1] - TITLE_GAP / 2 - 0.3
    tips = [
        Text(
            "deck.card",
            traits=[[Text(f"has.{trait}"), ", "] for trait in card[:-1]],
            label=_format_class(label),
        )
        for card, label in zip(cards, y.tolist(), strict=True)
    ]
    marks: list[Mark] = [
        Rects(*corners, tone=tones, opacity=0.2, outline=tones, corner=8, link=links),
        *run.cached(draw_monsters, cards, training_count),
        Dots(left + 1.2, top + 1.3, tone=tones, size=4.5, hollow=is_held_out),
        Dots(
            (left + CARD_WIDTH - 1.1)[is_wrong], (top + CARD_HEIGHT - 1.1)[is_wrong], shape="cross"
        ),
        Labels(0, title_y, [Text("deck.held_out")], anchor="start", tone="muted"),
        Rects(
            *corners,
            tone="paper",
            opacity=0.78 * is_dimmed,
            corner=8,
            link=[f"{link}+node-{path[-1]}" for link, path in zip(links, paths, strict=True)],
            sets=[{"pile": min(path[-1], NODE_LIMIT)} for path in paths],
            tip=tips,
        ),
    ]
    width, height = float(corners[2].max()), float(corners[3].max())
    description = Text("deck.description", count=len(cards))
    return Plot(
        marks, Axis(0, width), Axis(height, 0), description, aspect=width / height, keep_aspect=True
    )


def _count_split_classes(tree: Tree, node: int, trait: int) -> tuple[Ints, Ints]:
    rows = tree.rows[node]
    yes = np.bincount(tree.y[rows][tree.X[rows, trait] == 0], minlength=2)
    return yes, tree.counts[node] - yes


def _make_split_buttons(run: Run, tree: Tree, node: int, is_editable: bool) -> Buttons:
    """A button replaces the subtree at `node` by its split, or removes that split if present."""
    question = tree.questions.get(node)
    kept = [
        [other, trait]
        for other, (trait, _) in tree.questions.items()
        if node not in get_path(other)
    ]
    buttons = []
    for trait in range(tree.X.shape[1]):
        is_current = question is not None and question.feature == trait
        is_separating = all(counts.any() for counts in _count_split_classes(tree, node, trait))
        is_enabled = is_editable and (is_separating or is_current)
        sets = {"questions": kept if is_current else [*kept, [node, trait]], "pile": node}
        buttons.append(
            Button(
                _format_trait(run, trait), sets=sets if is_enabled else None, pressed=is_current,
                disabled=not is_enabled,
            )
        )  # fmt: skip
    return Buttons(buttons, columns=3)


def _make_split_table(run: Run, tree: Tree, X: Floats, paths: list[list[int]], node: int) -> Table:
    """Tint each score's minimum. A trait links to the node's cards that have it."""
    traits = range(X.shape[1])
    yes, no = np.array([_count_split_classes(tree, node, trait) for trait in traits]).swapaxes(0, 1)
    scorer = make_scorer(run, tree.y)
    scores = {
        name: np.array([scorer.score_split(name, yes[trait], no[trait]) for trait in traits])
        for name in CRITERIA
    }
    rows = []
    for trait in traits:
        matches = [f"card-{n}" for n, path in enumerate(paths) if node in path and not X[n, trait]]
        is_current = node in tree.questions and tree.questions[node].feature == trait
        row: list[Words] = [
            Cell(_format_trait(run, trait), strong=is_current, link="+".join(matches) or None),
            *(_format_counts(counts[trait]) for counts in (yes, no)),
        ]
        for name, all_scores in scores.items():
            is_best = all_scores[trait] < all_scores.min() + 1e-9 < all_scores.max()
            number = format_score(name, all_scores[trait])
            row.append(Cell(number, strong=is_current, tint="accent" if is_best else None))
        rows.append(row)
    return Table(["", Text("yes"), Text("no"), *(Text(f"score.{name}") for name in CRITERIA)], rows)


def _format_counts(counts: Ints) -> str:
    return "\xa0:\xa0".join(map(str, counts.tolist()))


def _make_working(run: Run, tree: Tree, node: int) -> Working:
    scorer, criterion = make_scorer(run, tree.y), run["criterion"]
    if node in tree.questions:
        yes, no = tree.counts[2 * node], tree.counts[2 * node + 1]
        title = Cell(_format_trait(run, tree.questions[node].feature), strong=True)
        return Working([title, *make_split_working(scorer, criterion, yes, no).lines])
    name = Text(f"score.{criterion}")
    hint_key = "deck.pure" if np.count_nonzero(tree.counts[node]) < 2 else "deck.mixed"
    return Working([format_impurity(scorer, criterion, tree.counts[node], name), Text(hint_key)])


def has_shortest_tree(run: Run) -> bool:
    tree = trees.get_manual_card_tree(run)
    scores = trees.score_tree(tree, trees.select_cards(run, held_out=True))
    return len(tree.questions) <= 3 and scores["training"] == 1
