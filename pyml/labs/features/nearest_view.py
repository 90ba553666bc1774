"""The nearest tab: how units and standardisation change the neighbour and the prediction."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.algorithms.knn import distances_between
from pyml.arrays import Floats
from pyml.datasets.dragons import LABELS, NAMES
from pyml.lab import Run
from pyml.labs.features.chart import (
    CLASS_NAMES,
    LINKS,
    MAX_SPAN,
    MAX_WEIGHT,
    QUERY_LINK,
    TONES,
    get_unit_factors,
    make_chart,
    make_class_cell,
)
from pyml.labs.features.distance import get_scales, make_distance_panel, make_ranking_panel
from pyml.plane.level_sets import draw_level_set
from pyml.plane.regions import regions
from pyml.scene import (
    Axis,
    Block,
    Column,
    Controls,
    Dots,
    Drawer,
    Figure,
    Figures,
    Line,
    Mark,
    Note,
    Panel,
    Plot,
    Rects,
    Row,
    Scene,
    Segments,
    Text,
)

CHART_SIZE = np.array([MAX_SPAN, MAX_WEIGHT], dtype=float)
CHART_AREA = (0, 0, MAX_SPAN, MAX_WEIGHT)
HIT_RADIUS = CHART_SIZE / 20  # A tap within this distance of a dragon selects it.


@dataclass(eq=False)
class ModelSlice:
    """The model as a function of wingspan and weight; other features are fixed at the query's."""

    model: Any
    factors: Floats
    other_features: Floats

    def predict(self, X: Floats) -> Any:
        return self.model.predict(self._add_features(X))

    def transform(self, X: Floats) -> Floats:
        """Return the chart's points `X` in the feature space of a model with a scaler."""
        return np.asarray(self.model.scaler.transform(self._add_features(X)))

    def _add_features(self, X: Floats) -> Floats:
        others = np.tile(self.other_features, (len(X), 1))
        # The chart's edges are moved off 0, where a scaler with a logarithm has no value.
        return np.hstack([np.maximum(X, 1e-12) * self.factors, others])


def make_nearest_scene(run: Run) -> Scene:
    model = run.cached(ModelSlice, run.model, get_unit_factors(run), run.output["new"][2:])
    background, is_rough = regions(run, model, area=CHART_AREA)
    marks: list[Mark] = list(background)
    dragons = Dots(*run["sizes"].T, tone=TONES, size=8, link=LINKS)
    details, targets = None, []
    if "distances" in run.output:
        order = np.argsort(run.output["distances"], kind="stable").tolist()
        selected = order[run["rank"] - 1]
        scales = get_scales(run)
        if not run["all_features"]:  # Else the distance has terms that the chart cannot show.
            marks += _draw_neighbourhood(run, model, scales, order[0])
        marks.append(Segments(*run["query"], *run["sizes"][selected], tone="accent", width=3))
        ranking = make_ranking_panel(run, order)
        comparison = Row([ranking, _make_scaled_panel(run, model, scales, order[0])], stay=True)
        details = Column([make_distance_panel(run, selected, scales), comparison])
        updates = [{"rank": order.index(row) + 1} for row in range(len(NAMES))]
        low, high = (run["sizes"] - HIT_RADIUS).T, (run["sizes"] + HIT_RADIUS).T
        targets.append(Rects(*low, *high, opacity=0, link=LINKS, sets=updates, tip=NAMES))
    chart = make_chart(run, [*marks, dragons], [], label_dy=19)
    chart.marks = [*chart.marks, *targets]
    categories = {name: Text(f"option.{name}.{run[name]}") for name in ("fire", "home")}
    caption = Note(Text(f"nearest.background{'_for' if run['all_features'] else ''}", **categories))
    panel = Panel(Text("nearest.picture"), [chart, caption], grow=1.12, first=True)
    return Scene(Row([panel, details]), _make_sidebar(run), rough=is_rough)


def _make_sidebar(run: Run) -> list[Block]:
    arguments = run.models["recipe"], run["sizes"], run["standardise"]
    correct_count = run.cached(run.experiment.count_right, *arguments)
    scores = {"nearest.right": correct_count, "plane.baseline": np.bincount(LABELS).max()}
    extra_controls = ["fire", "fire_coding", "home", "home_coding"] if run["all_features"] else []
    prediction = make_class_cell(CLASS_NAMES.index(run.output["prediction"]))
    neighbour = Figure(Text("nearest.neighbour"), run.output.get("nearest", "–"))
    score_figures = [
        Figure(Text(key), Text("nearest.score", right=score, count=len(NAMES)))
        for key, score in scores.items()
    ]
    return [
        Row([Drawer(Text("nearest.more"), [Controls(["all_features", *extra_controls])])]),
        Figures([neighbour, Figure(Text("nearest.prediction"), prediction)]),
        Controls(["weight_unit", "span_unit", "standardise"]),
        Figures(score_figures),
        Note(Text("nearest.about_score")),
    ]


def _draw_neighbourhood(
    run: Run, model: ModelSlice, scales: Floats | None, nearest: int
) -> list[Mark]:
    """Return the distance contour through row `nearest`."""
    query, radius = run["query"], run.output["distances"][nearest]
    if scales is None:
        centre = model.transform(query[None])
        return draw_level_set(
            lambda X: distances_between(centre, model.transform(X))[0], radius, CHART_AREA
        )
    angles = np.linspace(0, 2 * np.pi, 121)
    radii = radius / (model.factors / scales[:2])
    contour = query + radii * np.column_stack([np.cos(angles), np.sin(angles)])
    return [Line(*contour.T, tone="accent", fill=0.13, width=1.5)]


def _make_scaled_panel(run: Run, model: ModelSlice, scales: Floats | None, nearest: int) -> Panel:
    """Return the chart in the model's feature space, with equal units on both axes."""
    points = np.vstack([run["query"], run["sizes"]])
    if scales is None:  # The frame is the points' bounding box.
        # An edited scaler may leave only one column.
        points = np.pad(model.transform(points), [(0, 0), (0, 1)])[:, :2]
        points = points - points.min(axis=0)
        size = points.max(axis=0)
    else:
        factors = np.abs(model.factors / scales[:2])
        points, size = points * factors, CHART_SIZE * factors
    length = size.max() or 1
    points, half_size = (points - size / 2) / length, size / 2 / length
    query, dragons = points[0], points[1:]
    marks: list[Mark] = [
        Rects(*-half_size, *half_size, tone="well", outline="faint"),
        Segments(*query, *dragons[nearest], tone="accent", width=2),
        Dots(*dragons.T, tone=TONES, size=4.5, link=LINKS, tip=NAMES),
        Dots(*query, tone="accent", size=5.5, link=QUERY_LINK),
    ]
    title, axis = Text("nearest.true_to_scale"), Axis(-0.52, 0.52)
    return Panel(title, [Plot(marks, axis, axis, title, aspect=1, keep_aspect=True)], grow=0.8)
