"""The game tab: the player and the model predict the same masked words."""

import numpy as np

from pyml.lab import Run
from pyml.labs.masked_word import game, spelling
from pyml.labs.masked_word.context_table import make_context_table
from pyml.plane.data import MAX_SEED
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Chips,
    Column,
    Controls,
    Figure,
    Figures,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Text,
    Words,
)


def make_game_scene(run: Run) -> Scene:
    rounds = game.make_rounds(run)
    picked, results = game.get_picked_words(run, rounds), game.grade_rounds(run, rounds)
    round_index = min(int(run["round"]), len(picked), len(rounds) - 1)
    current, is_revealed = rounds[round_index], round_index < len(picked)
    spell, picks = spelling.make_speller(run), run["picks"].tolist()[:round_index]
    options = [
        Button(
            spell(option),
            sets=None if is_revealed else {"picks": [*picks, choice], "round": round_index},
            pressed=is_revealed and option == picked[round_index],
            disabled=is_revealed and option != picked[round_index],
        )
        for choice, option in enumerate(current.options)
    ]
    new_game = Button(Text("game.new"), sets={"seed": (run["seed"] + 1) % MAX_SEED})
    next_button = Button(Text("game.next"), sets={"round": round_index + 1}, primary=True)
    next_button.disabled = not is_revealed or round_index == len(rounds) - 1
    feedback: Words = Text("game.invitation")
    explanation: Block = Note(Text("game.secret"), "empty")
    if is_revealed:
        is_last = round_index == len(rounds) - 1
        feedback = _format_feedback(run, current, picked[round_index], results, is_last)
        gap = run.models["pairs"]["validation"].gaps[current.word_index]
        explanation = make_context_table(run, gap)
    title = Text("game.round", number=round_index + 1, count=len(rounds))
    sentence = _make_sentence_chips(run, current.word_index, is_revealed)
    footer = Row([Note(feedback, lines=3), Buttons([next_button])], stay=True)
    question = Panel(title, [sentence, Buttons(options), footer], grow=0.95)
    scoreboard = Panel(Text("game.board"), [_make_scoreboard(results, round_index, len(rounds))])
    scores = [Figure(Text(f"game.{name}"), Num(sum(results[name])), large=True) for name in results]
    side: list[Block] = [
        Figures(scores),
        Buttons([new_game]),
        Note(Text("game.rules")),
        Controls(["context", "read"]),
    ]
    details = Row([scoreboard, Panel(Text("clues.title"), [explanation])])
    return Scene(Column([question, details]), side)


def _make_sentence_chips(run: Run, masked_index: int, is_revealed: bool) -> Chips:
    validation = run.models["pairs"]["validation"]
    sentence = spelling.find_sentence(validation.gaps, masked_index)
    cells = [
        Cell([spelling.truncate_word(validation.written[index]), "\u2009"]) for index in sentence
    ]
    token = validation.written[masked_index]
    punctuation = token[len(token.rstrip(spelling.PUNCTUATION)) :]
    text = spelling.truncate_word(token) if is_revealed else spelling.MASK + punctuation
    cells[masked_index - sentence.start] = Cell(text, tint="accent", strength=0.5, strong=True)
    return Chips(cells, large=True, scroll=True)


def _format_feedback(
    run: Run, current: game.Round, picked: str, results: dict[str, list[bool]], is_last: bool
) -> Words:
    spell = spelling.make_speller(run)
    sentences = [
        Text(f"game.{player}_{'right' if word == current.word else 'wrong'}", word=spell(word))
        for player, word in [("you", picked), ("model", current.prediction)]
    ]
    if not current.prediction:
        sentences[1] = Text("check.unread")
    if is_last:
        player_score, model_score = map(sum, results.values())
        margin = player_score - model_score
        outcome = "won" if margin > 0 else "lost" if margin < 0 else "draw"
        sentences.append(Text(f"game.{outcome}", yours=player_score, models=model_score))
    return [part for sentence in sentences for part in (sentence, " ")]


def _make_scoreboard(results: dict[str, list[bool]], round_index: int, count: int) -> Plot:
    """Return a cell for each round and contestant. Tapping a played round reopens it."""
    x = np.arange(count)
    marks: list[Mark] = [
        Rects(round_index - 0.5, -0.5, round_index + 0.5, 1.5, opacity=0, outline="ink", corner=6)
    ]
    for row, grades in enumerate(results.values()):
        tones = ["accent" if is_correct else "orange" for is_correct in grades]
        tones += ["well"] * (count - len(grades))
        updates = [{"round": index} if index <= len(grades) else None for index in range(count)]
        tips = [Text("game.round", number=index + 1, count=count) for index in range(count)]
        corners = x - 0.42, row - 0.42, x + 0.42, row + 0.42
        symbols = ["✓" if is_correct else "✗" for is_correct in grades]
        marks += [
            Rects(*corners, tone=tones, corner=5, sets=updates, tip=tips),
            Labels(x[: len(grades)], row, symbols, tone="paper", size=17, bold=True),
        ]
    names = [Text(f"game.{player}") for player in results]
    marks += [
        Labels(-0.5, [0, 1], names, anchor="end", dx=-6, size=13),
        Labels(x, 1.5, [Num(index + 1) for index in range(count)], dy=12, tone="muted"),
    ]
    axes = Axis(-0.5, game.ROUND_COUNT - 0.5), Axis(1.5, -0.5)
    return Plot(marks, *axes, Text("game.board"), aspect=4, keep_aspect=True, pad=(2, 2, 22, 50))
