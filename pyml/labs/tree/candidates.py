"""The candidate splits of a node, scored by Gini impurity, entropy and error count."""

from typing import NamedTuple

import numpy as np

from pyml.algorithms.decision_tree import list_splits
from pyml.algorithms.tree import ROOT, Question, Tree
from pyml.arrays import Floats, Ints
from pyml.datasets.shapes import MAX_COORDINATE
from pyml.labs.tree.diagram import FEATURES, format_split
from pyml.labs.tree.scoring import CRITERIA, Scorer, count_errors
from pyml.labs.tree.working import format_score, make_split_working
from pyml.scene import Axis, Dots, Labels, Line, Mark, Note, Panel, Plot, Row, Text, Words, Working

FEATURE_TONES = ("ink", "muted")
MAX_DOT_COUNT = 30  # Per feature. More candidates are drawn as a line only.


class FeatureSplits(NamedTuple):
    """The thresholds of one feature, with a column of class counts for each child."""

    thresholds: Floats
    yes: Ints
    no: Ints


class SplitCandidates:
    """The candidate splits of one node, and their scores."""

    def __init__(self, tree: Tree, node: int, min_leaf: int, scorer: Scorer) -> None:
        rows = tree.rows[node]
        self._tree, self._scorer = tree, scorer
        self._X, self._y, self._counts = tree.X[rows], tree.y[rows], tree.counts[node]
        self._splits = [
            FeatureSplits(*list_splits(x, self._y, scorer.class_count, min_leaf)) for x in self._X.T
        ]
        self._scores = {
            name: [scorer.score_splits(name, splits.yes, splits.no) for splits in self._splits]
            for name in CRITERIA
        }

    def find_nearest(self, feature: int, threshold: float) -> Question | None:
        thresholds = self._splits[feature].thresholds
        if not len(thresholds):
            return None
        return Question(feature, float(thresholds[np.abs(thresholds - threshold).argmin()]))

    def make_panels(self, question: Question, criterion: str) -> tuple[Panel, Panel]:
        """Return the calculation for `question`, and the charts of all candidates' scores."""
        is_yes = self._X[:, question.feature] <= question.threshold
        yes = np.bincount(self._y[is_yes], minlength=len(self._counts))
        no = self._counts - yes
        scores = {name: self._scorer.score_split(name, yes, no) for name in CRITERIA}
        impurities = {name: self._scorer.score_node(name, self._counts) for name in CRITERIA}
        title = self._describe_rank(question, criterion, scores[criterion])
        plots = [
            self._plot_scores(name, question, scores[name], impurities[name]) for name in CRITERIA
        ]
        # An edited impurity may give a split a higher score than the node.
        has_key = all(
            plot.y.end == impurities[name] or not count_errors(self._counts)
            for name, plot in zip(CRITERIA, plots, strict=True)
        )
        key = Note(Text("candidates.key") if has_key else "")
        working = make_split_working(self._scorer, criterion, yes, no)
        working.reserve = _count_reserved_lines(self._tree, criterion)
        count = sum(len(splits.thresholds) for splits in self._splits)
        return (
            Panel(title, [working], grow=0),
            Panel(Text("candidates.title", count=count), [Row(plots, stay=True), key]),
        )

    def _describe_rank(self, question: Question, criterion: str, score: float) -> Words:
        if not np.isfinite(score):
            return format_split(question)
        scores = np.concatenate(self._scores[criterion])
        better_count = int((scores < score - 1e-9).sum())
        tie_count = int((abs(scores - score) <= 1e-9).sum())
        kind = "beaten" if better_count else ("none", "best", "tied")[min(tie_count, 2)]
        count = better_count or tie_count
        return Text(f"verdict.{kind}", question=format_split(question), count=count)

    def _plot_scores(self, name: str, question: Question, score: float, impurity: float) -> Plot:
        y_min, y_max = _compute_range(impurity, np.concatenate([*self._scores[name], [score]]))
        marks: list[Mark] = []
        for feature, scores in enumerate(self._scores[name]):
            is_finite = np.isfinite(scores)
            thresholds = self._splits[feature].thresholds[is_finite]
            marks += _make_curve_marks(feature, thresholds, scores[is_finite], y_min, y_max)
        heading = [Text(f"score.{name}"), " ", format_score(name, score)]
        if np.isfinite(score):
            marks.append(Dots(question.threshold, score, tone="accent", size=5))
        marks += [
            Labels(
                MAX_COORDINATE, y_max, [heading], tone="accent", anchor="end", dy=-13, bold=True
            ),
        ]
        return Plot(
            marks,
            Axis(-MAX_COORDINATE, MAX_COORDINATE, Text("candidates.threshold"), ticks=[-4, 0, 4]),
            Axis(
                y_min,
                y_max,
                ticks=[y_min, y_max] if impurity else [0],
                format="d" if name == "errors" else ".2g",
            ),
            Text("candidates.chart", name=Text(f"score.{name}")),
            aspect=0.7,
            pad=(22, 2, 0, 0),
        )


def make_empty_panels(tree: Tree, criterion: str, message: Words) -> tuple[Panel, Panel]:
    """Return placeholders of the same height as the panels of `SplitCandidates`."""
    working = Working([Text("working.idle")], reserve=_count_reserved_lines(tree, criterion))
    return (
        Panel(Text("working.title"), [working], grow=0),
        Panel(Text("candidates.none"), [Note(message, "empty")]),
    )


def _count_reserved_lines(tree: Tree, criterion: str) -> int:
    """Return the lines to reserve, so that wrapped sums do not resize the plane."""
    return 6 if criterion == "entropy" or np.count_nonzero(tree.counts[ROOT]) > 2 else 4


def _compute_range(impurity: float, scores: Floats) -> tuple[float, float]:
    """Return 0 and the node's `impurity`, widened to include all finite `scores`."""
    values = np.append(scores, [0, impurity])
    values = values[np.isfinite(values)]
    low, high = float(values.min()), float(values.max())
    low, high = (0 if low > -1e-9 else low), (impurity if abs(high - impurity) < 1e-9 else high)
    return low, high if high > low else low + 1


def _make_curve_marks(
    feature: int, thresholds: Floats, scores: Floats, y_min: float, y_max: float
) -> list[Mark]:
    """Label the curve at its minimum: x₁ on the left and x₂ on the right, to avoid overlap."""
    if not len(scores):
        return []
    tone, dx, best = FEATURE_TONES[feature], 16 * (2 * feature - 1), scores.argmin()
    x, height = np.clip(thresholds[best], -3, 3), y_max - y_min
    y = np.clip(scores[best], y_min + 0.1 * height, y_min + 0.8 * height)
    return [
        Line(thresholds, scores, tone=tone, width=1.5, opacity=1 - feature / 2),
        *([Dots(thresholds, scores, tone=tone, size=2)] if len(scores) <= MAX_DOT_COUNT else []),
        Labels(x, y, [FEATURES[feature]], tone=tone, dx=dx, bold=not feature, halo=True),
    ]
