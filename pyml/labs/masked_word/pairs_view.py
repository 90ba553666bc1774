"""The pairs tab: each masked word of the text gives one training pair."""

from pyml.algorithms.gaps import CONTEXT_SIZE
from pyml.lab import Run
from pyml.labs.masked_word import spelling
from pyml.labs.masked_word.flow_diagram import make_flow_diagram
from pyml.scene import (
    Block,
    Cell,
    Chips,
    Column,
    Controls,
    Figure,
    Figures,
    Note,
    Num,
    Panel,
    Row,
    Scene,
    Table,
    Text,
    Words,
)

PAGE_SIZE = 20  # In words. The text does not scroll while the mask moves within a page.
TABLE_ROW_COUNT = 5


def make_pairs_scene(run: Run) -> Scene:
    count = run.models["hidden"]
    diagram = make_flow_diagram(run, count) if count else Note(Text("pairs.none_yet"), "empty")
    text_panel = Panel(Text("pairs.text"), [_make_page_chips(run, count)])
    table_panel = Panel(Text("pairs.made"), [_make_pair_table(run, count)], grow=0)
    text_column = Column([text_panel, table_panel])
    side: list[Block] = [
        Controls(["step"]),
        Figures([Figure(Text("pairs.count"), Num(count)), Figure(Text("pairs.by_hand"), Num(0))]),
        Note(Text("pairs.about")),
        Controls(["language"]),
    ]
    return Scene(Row([text_column, Panel(Text("fan.title"), [diagram], grow=1.15)]), side)


def _make_page_chips(run: Run, count: int) -> Chips:
    training, masked_index = run.models["pairs"]["training"], max(count - 1, 0)
    sentence = spelling.find_sentence(training.gaps, masked_index)
    start = masked_index - masked_index % PAGE_SIZE
    cells = []
    for index, word in enumerate(training.written[start : start + PAGE_SIZE], start):
        cell = Cell(spelling.truncate_word(word), sets={"step": index + 1})
        if count and index == masked_index:
            # Pad to the word's width, so that the layout does not shift.
            cell.text = "\u2007" * (len(cell.text) // 2) + "?" + "\u2007" * (len(cell.text) // 2)
            cell.tint, cell.strength = "accent", 1
        elif count and index in sentence and abs(index - masked_index) <= CONTEXT_SIZE:
            cell.tint, cell.strength = "muted", 0.45
        cells.append(cell)
    return Chips(cells, scroll=True)


def _make_pair_table(run: Run, count: int) -> Table:
    training, spell = run.models["pairs"]["training"], spelling.make_speller(run)
    rows: list[list[Words]] = []
    for index in range(count - 1, count - 1 - TABLE_ROW_COUNT, -1):
        if index < 0:
            rows.append(["\xa0", ""])
            continue
        gap, is_latest = training.gaps[index], index == count - 1
        context = [
            spelling.format_words(run, gap[:CONTEXT_SIZE]),
            f" {spelling.MASK} ",
            spelling.format_words(run, gap[CONTEXT_SIZE:]),
        ]
        label = spell(training.words[index])
        cells: list[Words] = [Cell(context, tint="muted"), Cell(label, tint="accent", strong=True)]
        rows.append(cells if is_latest else [context, label])
    return Table([Text("pairs.input"), Text("pairs.label")], rows)
