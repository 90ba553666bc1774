"""The check tab: the model's predictions on the validation sentences."""

import numpy as np

from pyml.lab import Run
from pyml.labs.masked_word.context_table import make_context_table
from pyml.labs.masked_word.spelling import make_speller, truncate_word
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Chips,
    Column,
    Controls,
    Dots,
    Figure,
    Figures,
    Labels,
    Line,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Segments,
    Text,
)

PAGE_SIZE = 250  # In words.


def get_selected_index(run: Run) -> int:
    return int(min(run["place"], len(run.output["guesses"]) - 1))


def is_unknown_word_selected(run: Run) -> bool:
    words = run.models["pairs"]["validation"].words
    is_applicable = run["mode"] == "check" and run["read"] == 1 and bool(words)
    return is_applicable and words[get_selected_index(run)] not in run.output["known"]


def make_score_figures(run: Run) -> Figures:
    scores = run.output["scores"].items()
    return Figures([Figure(Text(f"plane.{name}"), Num(score, ".0%")) for name, score in scores])


def make_check_scene(run: Run) -> Scene:
    index, validation = get_selected_index(run), run.models["pairs"]["validation"]
    table = make_context_table(run, validation.gaps[index])
    note = Note(_describe_prediction(run, index), lines=2)
    context_panel = Panel(Text("clues.title"), [table, note], grow=0, first=True)
    details = Column([context_panel, Panel(Text("curve.title"), [make_learning_curve(run)])])
    sentences = Panel(Text("check.title"), _make_sentence_blocks(run, index), grow=1.25, first=True)
    side: list[Block] = [
        make_score_figures(run),
        Note(Text("check.about")),
        Controls(["context", "read"]),
    ]
    return Scene(Row([sentences, details]), side)


def _describe_prediction(run: Run, index: int) -> Text:
    word, prediction = run.models["pairs"]["validation"].words[index], run.output["guesses"][index]
    is_known = word in run.output["known"]
    outcome = "right" if prediction == word else "wrong" if is_known else "unknown"
    spell = make_speller(run)
    key = f"check.{outcome if prediction else 'unread'}"
    return Text(key, word=spell(word), guess=spell(prediction))


def _make_sentence_blocks(run: Run, selected: int) -> list[Block]:
    validation, predictions = run.models["pairs"]["validation"], run.output["guesses"]
    start = selected - selected % PAGE_SIZE
    end = min(start + PAGE_SIZE, len(predictions))
    cells = []
    for index in range(start, end):
        word = truncate_word(validation.written[index])
        is_correct = predictions[index] == validation.words[index]
        text, tint = (word, "accent") if is_correct else (f"✗\xa0{word}", "orange")
        strength = 1 if index == selected else 0.3
        cells.append(Cell(text, tint=tint, strength=strength, sets={"place": index}))
    blocks: list[Block] = [Chips(cells, scroll=True)]
    if len(predictions) > PAGE_SIZE:
        previous_page = Button(Text("check.earlier"), sets={"place": max(start - PAGE_SIZE, 0)})
        next_page = Button(Text("check.later"), sets={"place": end})
        previous_page.disabled, next_page.disabled = start == 0, end == len(predictions)
        blocks.append(Buttons([previous_page, next_page]))
    return blocks


def make_learning_curve(run: Run) -> Plot:
    fractions, training_fraction = np.linspace(0, 1, 11), run["read"]
    curve, scores = np.array(run.models["curve"], dtype=float), run.output["scores"]
    baseline = scores["baseline"]
    updates = [{"read": fraction} for fraction in fractions.round(1).tolist()]
    tips = [Text("curve.tip", share=fraction) for fraction in fractions]
    marks: list[Mark] = [
        Rects(fractions - 0.05, 0, fractions + 0.05, 1, opacity=0, sets=updates, tip=tips),
        Segments(0, baseline, 1, baseline, tone="muted", dashed=True),
        Labels(1, baseline, [Text("curve.baseline")], anchor="end", dy=-10, tone="muted"),
        Line(fractions[: len(curve)], curve, tone="accent", width=2.5),
        Dots(training_fraction, scores["validation"], tone="accent", size=6),
    ]
    ticks = [0, 0.5, 1]
    x = Axis(0, 1, Text("value.read"), ticks=ticks, format=".0%")
    return Plot(marks, x, Axis(0, 1, ticks=ticks, format=".0%"), Text("curve.title"), aspect=1.7)
