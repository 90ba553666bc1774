"""The filter tab: each word's log-likelihood ratio, and the calculation for the selected word."""

import math
from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from pyml.algorithms.word_bayes import split_words
from pyml.lab import Run
from pyml.labs.spam.actions import MAX_MESSAGE_COUNT, can_add_message
from pyml.labs.spam.formatting import (
    CLASS_NAMES,
    format_probability,
    format_ratio,
    get_ratio_tone,
    get_tint_strength,
    get_word_columns,
    has_counts,
    make_class_cell,
    make_no_counts_note,
    truncate_text,
)
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Button,
    Buttons,
    Cell,
    Chips,
    Column,
    Controls,
    Dots,
    Labels,
    Mark,
    Note,
    Panel,
    Plot,
    Rects,
    Row,
    Segments,
    Text,
    Words,
    Working,
)

MIN_ROW_COUNT, MAX_TERM_COUNT = 11, 13
MAX_EXPONENT = 1e9  # Larger log10 odds are drawn like infinite ones.
PADDING = (2, 72, 2, 114)  # Space for the ratios on the right, and the words on the left.
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Term(NamedTuple):
    name: Words
    log_ratio: float
    word: str | None = None
    link: str | None = None


def make_filter_stage(run: Run) -> Block:
    if not has_counts(run):
        terms_panel = Panel(Text("pushes.title"), [make_no_counts_note(run)], grow=1.4)
        return Row([Panel(Text("writing.title"), make_input_blocks(run), first=True), terms_panel])
    model, columns = run.model, get_word_columns(run)
    words, log_odds = split_words(run["message"]), float(model.compute_log_odds(run["message"]))
    terms = _compute_terms(model, columns, words)
    word = _get_selected_word(run, terms)
    field, buttons = make_input_blocks(run)
    chips = _make_word_chips(model, columns, words)
    message_panel = Panel(Text("writing.title"), [field, chips, buttons], first=True)
    plot = _make_waterfall_plot(model, terms, word, log_odds)
    blocks: list[Block] = [plot, _explain_odds(run, terms, log_odds)]
    terms_panel = Panel(Text("pushes.title"), blocks, grow=1.4, first=True)
    return Row([Column([message_panel, _make_word_panel(run, word)]), terms_panel])


def make_input_blocks(run: Run) -> list[Block]:
    buttons = [
        Button(Text(f"writing.add_{name}"), action=f"add_{name}", disabled=not can_add_message(run))
        for name in CLASS_NAMES
    ]
    is_full = len(run["messages"]) >= MAX_MESSAGE_COUNT
    footer = Note(Text("writing.full", limit=MAX_MESSAGE_COUNT)) if is_full else Buttons(buttons)
    return [Controls(["message"]), footer]


def _compute_terms(model: Any, columns: dict[str, int], words: list[str]) -> list[Term]:
    """Return a term per vocabulary word. Beyond MAX_TERM_COUNT, the weakest are merged."""
    terms = []
    for word, count in Counter(word for word in words if word in columns).items():
        column = columns[word]
        name = truncate_text(word) if count == 1 else f"{count}× {truncate_text(word, 10)}"
        terms.append(Term(name, count * model.log_ratios_[word], word, f"word-{column}"))
    if len(terms) <= MAX_TERM_COUNT:
        return terms
    weakest = sorted(terms, key=lambda term: abs(term.log_ratio))[: len(terms) - MAX_TERM_COUNT + 1]
    links = "+".join(str(term.link) for term in weakest)
    total = sum(term.log_ratio for term in weakest)
    remainder = Term(Text("pushes.rest", count=len(weakest)), total, link=links)
    merged = {term.word for term in weakest}
    return [*(term for term in terms if term.word not in merged), remainder]


def _get_selected_word(run: Run, terms: list[Term]) -> str | None:
    """Return the tapped word if it has a term, or else the word with the strongest term."""
    strengths = {term.word: abs(term.log_ratio) for term in terms if term.word}
    if run["word"] in strengths:
        return str(run["word"])
    return max(strengths, key=strengths.__getitem__, default=None)


def _make_word_chips(model: Any, columns: dict[str, int], words: list[str]) -> Chips:
    def make_chip(word: str) -> Cell:
        if word not in columns:
            return Cell([truncate_text(word, 30), "\xa0?"], tint="muted", strength=0.25)
        column, log_ratio = columns[word], model.log_ratios_[word]
        tint, strength = get_ratio_tone(log_ratio), get_tint_strength(log_ratio)
        return Cell(truncate_text(word, 30), tint=tint, strength=strength, link=f"word-{column}")

    return Chips([make_chip(word) for word in words], scroll=True)


def _format_odds(exponent: int) -> str:
    magnitude = abs(exponent)
    number = str(10**magnitude) if magnitude < 4 else f"10{str(magnitude).translate(SUPERSCRIPTS)}"
    return f"{number} : 1" if exponent > 0 else f"1 : {number}"


def _add_log_ratio(log_odds: float, log_ratio: float) -> float:
    """Return the sum. An infinite `log_ratio` (a zero count) replaces even an infinite sum."""
    if math.isnan(log_ratio):  # Merged words with zero counts on both sides.
        return log_odds
    return log_ratio if math.isinf(log_ratio) else log_odds + log_ratio


def _is_close(actual: float, expected: float) -> bool:
    """Compare with a tolerance for rounding errors. Two NaNs are equal."""
    are_nan = math.isnan(actual) and math.isnan(expected)
    return are_nan or math.isclose(actual, expected, abs_tol=1e-9)


def _compute_log_ratio(numerator: float, denominator: float) -> float:
    with np.errstate(all="ignore"):
        return float(np.log(np.divide(numerator, denominator)))


def _make_waterfall_plot(
    model: Any, terms: list[Term], selected_word: str | None, log_odds: float
) -> Plot:
    """Return a waterfall chart that ends at `log_odds`, with the log10 odds on the x axis."""
    terms = [Term(Text("pushes.start"), model.log_prior_odds_), *terms]
    log_ratios = [term.log_ratio for term in terms]
    partial_sums = [*accumulate(log_ratios, _add_log_ratio)]
    if not _is_close(log_odds, sum(log_ratios)):  # An edit combines the terms differently.
        terms.append(Term(Text("pushes.edited"), log_odds - sum(log_ratios)))
        partial_sums.append(log_odds)
    sums = np.array(partial_sums) / math.log(10)
    sums[np.isnan(sums)] = 0
    max_magnitude = np.abs(sums[np.abs(sums) < MAX_EXPONENT]).max(initial=0)
    tick = 2 ** math.ceil(math.log2(max(max_magnitude / 1.55, 2)))
    x_max = 1.6 * tick
    ends = sums.clip(-x_max, x_max)
    has_prediction = not math.isnan(log_odds)
    starts, rows = np.r_[0, ends[:-1]], np.arange(len(terms))
    bottom = max(len(terms) + 1, MIN_ROW_COUNT) - 0.5
    tones, links = [get_ratio_tone(term.log_ratio) for term in terms], [term.link for term in terms]
    is_selected = np.array([term.word is not None and term.word == selected_word for term in terms])
    ratios = [["× " if row else "", format_ratio(term.log_ratio)] for row, term in enumerate(terms)]
    names, total_row = [term.name for term in terms], bottom - 0.5
    next_rows = np.r_[rows[1:], total_row if has_prediction else rows[-1]]
    has_arrowhead = np.abs(ends - starts) > x_max / 25
    classes, class_tones = [Text(f"class.{name}") for name in CLASS_NAMES], list(CLASS_TONES[:2])
    row_bounds, opacities = (-x_max, rows - 0.5, x_max, rows + 0.5), 0.12 * is_selected
    updates = [{"word": term.word} if term.word else None for term in terms]
    marks: list[Mark] = [
        Rects([-x_max, 0], -1.5, [0, x_max], bottom, tone=class_tones, opacity=0.07),
        Labels([-x_max / 2, x_max / 2], -1, classes, tone=class_tones, bold=True, size=13),
        Segments(0, -1.5, 0, bottom, tone="muted", width=1),
        Rects(*row_bounds, tone="accent", opacity=opacities, link=links, sets=updates, tip=names),
        Segments(ends, rows, ends, next_rows, tone="muted", width=1),
        Segments(starts, rows, ends, rows, tone=tones, width=4, arrow=has_arrowhead),
        Labels(-x_max, rows, names, anchor="end", dx=-14, size=14, bold=is_selected, link=links),
        # In a separate column, so that no arrow or line overlaps them.
        Labels(x_max, rows, ratios, anchor="start", dx=8, size=13, bold=is_selected, link=links),
        Dots(ends[-1], total_row, tone=get_ratio_tone(ends[-1]), size=8)
        if has_prediction
        else Labels(0, total_row, [Text("verdict.none")], size=14, bold=True, halo=True),
        Labels(-x_max, total_row, [Text("pushes.end")], anchor="end", dx=-14, size=14, bold=True),
    ]
    ticks = [-tick, 0, tick]
    x = Axis(-x_max, x_max, Text("pushes.axis"), ticks=ticks, labels=[*map(_format_odds, ticks)])
    description = Text("pushes.title")
    return Plot(marks, x, Axis(bottom, -1.5), description, aspect=0.9, pad=PADDING, cover=True)


def _explain_odds(run: Run, terms: list[Term], log_odds: float) -> Working:
    """Return each formula with its values, or only its result if an edit replaced the formula."""
    not_spam, spam = np.bincount(run["labels"], minlength=2).tolist()
    log_ratio, odds = sum(term.log_ratio for term in terms), format_ratio(log_odds)
    product = Text("product.edited_odds", odds=odds)
    if _is_close(log_odds, _compute_log_ratio(spam, not_spam) + log_ratio):
        words = format_ratio(log_ratio)
        product = Text("product.odds", spam=spam, others=not_spam, words=words, odds=odds)
    chance, expected = format_probability(run), (1 + math.tanh(log_odds / 2)) / 2
    conclusion = Text("product.edited_chance", chance=chance)
    if _is_close(run.output["spam_probability"], expected):
        if math.isfinite(log_odds):
            conclusion = Text("product.chance", odds=odds, chance=chance)
        elif not run.model.likelihoods_.all():
            outcome = "both" if math.isnan(log_odds) else CLASS_NAMES[int(log_odds > 0)]
            conclusion = Text(f"product.{outcome}")
    return Working([product, conclusion])


def _make_word_panel(run: Run, word: str | None) -> Panel:
    """Return each formula with its values, or only its result if an edit replaced the formula."""
    if word is None:
        return Panel(Text("word.none_title"), [Note(Text("word.none"), lines=7)], grow=0)
    model, column = run.model, get_word_columns(run)[word]
    smoothing, vocabulary_size = model.smoothing, len(model.words_)
    counts, totals = model.counts_[:, column], model.counts_.sum(axis=1)
    likelihoods, denominators = model.likelihoods_[:, column], totals + smoothing * vocabulary_size
    is_formula = all(map(_is_close, likelihoods * denominators, counts + smoothing, strict=True))
    prefix = "word." if is_formula else "word.edited_"
    lines = [
        Text(
            f"{prefix}likelihood",
            symbol=Cell("", tone=CLASS_TONES[label]),
            count=counts[label],
            total=totals[label],
            smoothing=smoothing,
            size=vocabulary_size,
            share=likelihoods[label],
        )
        for label in (1, 0)
    ]
    (not_spam, spam), log_ratio = likelihoods, model.log_ratios_[word]
    is_quotient = _is_close(log_ratio, _compute_log_ratio(spam, not_spam))
    key = "word.factor" if is_quotient else "word.edited_factor"
    lines.append(Text(key, spam=spam, others=not_spam, factor=format_ratio(log_ratio)))
    legend = Text(f"{prefix}key", spam=make_class_cell(1), others=make_class_cell(0))
    blocks: list[Block] = [Working(lines), Note(legend, lines=3)]
    return Panel(Text("word.title", word=truncate_text(word)), blocks, grow=0)
