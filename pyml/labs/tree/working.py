"""The step-by-step calculation of a split's scores."""

import math

from pyml.arrays import Ints
from pyml.labs.tree.scoring import Scorer, count_errors
from pyml.scene import CLASS_TONES, Block, Cell, Controls, Note, Num, Text, Words, Working

CRITERION_BLOCKS: list[Block] = [Controls(["criterion"]), Note(Text("errors_note"))]


def format_score(name: str, score: object) -> Num:
    return Num(score, "d" if name == "errors" else ".3f")


def _is_close(a: float, b: float) -> bool:
    return math.isclose(a, b, abs_tol=1e-9)


def _list_formula_terms(criterion: str, counts: list[int]) -> tuple[list[Words], float]:
    """Return the textbook formula of `criterion` for `counts`, and that formula's value."""
    size = sum(counts)
    terms: list[Words] = ["1"] if criterion == "gini" else []
    value = float(criterion == "gini")
    for tone, count in zip(CLASS_TONES, counts, strict=False):
        if count and criterion == "gini":
            terms += [" −\xa0(", Cell(f"{count}/{size})²", tone=tone)]
            value -= (count / size) ** 2
        elif count:
            terms += [" −\xa0", Cell(f"{count}/{size} · log₂({count}/{size})", tone=tone)]
            value -= count / size * math.log2(count / size)
    return terms, value


def _list_call_terms(criterion: str, counts: list[int]) -> list[Words]:
    """Return a call with the class shares, such as gini(1/4, 3/4)."""
    shares: list[Words] = [
        [", " if index else "", Cell(f"{count}/{sum(counts)}", tone=CLASS_TONES[index])]
        for index, count in enumerate(counts)
    ]
    return [f"{criterion}(", *shares, ")"]


def format_impurity(scorer: Scorer, criterion: str, counts: Ints, group: Words) -> Text:
    """Show the formula, or only the call if an edited impurity has another value."""
    if not counts.any():
        return Text("working.empty", group=group)
    impurity = scorer.score_node(criterion, counts)
    terms, value = _list_formula_terms(criterion, counts.tolist())
    if not _is_close(value, impurity):
        terms = _list_call_terms(criterion, counts[: scorer.class_count].tolist())
    return Text("working.group", group=group, terms=terms, impurity=impurity)


def make_split_working(scorer: Scorer, criterion: str, yes: Ints, no: Ints) -> Working:
    yes_size, no_size = int(yes.sum()), int(no.sum())
    yes_impurity, no_impurity = (scorer.score_node(criterion, counts) for counts in (yes, no))
    name, score = Text(f"score.{criterion}"), scorer.score_split(criterion, yes, no)
    size = yes_size + no_size
    total = Text("working.edited", name=name, score=score)
    if _is_close(score * size, yes_size * yes_impurity + no_size * no_impurity):
        total = Text(
            "working.together",
            name=name,
            yes_size=yes_size,
            no_size=no_size,
            size=size,
            yes=yes_impurity,
            no=no_impurity,
            score=score,
        )
    error_counts = int(count_errors(yes)), int(count_errors(no))
    return Working(
        [
            format_impurity(scorer, criterion, yes, Text("yes")),
            format_impurity(scorer, criterion, no, Text("no")),
            total,
            Text(
                "working.errors", yes=error_counts[0], no=error_counts[1], score=sum(error_counts)
            ),
        ]
    )
