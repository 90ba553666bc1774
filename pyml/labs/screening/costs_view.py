"""The tab that shows a threshold's expected outcomes and cost per 1,000 people."""

import numpy as np

from pyml.lab import Run
from pyml.labs.screening.plotting import make_confusion_table, make_handle, set_threshold
from pyml.scene import (
    Axis,
    Button,
    Buttons,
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
    Working,
)

POPULATION, COLUMN_COUNT = 1000, 40


def make_scene(run: Run) -> Scene:
    counts, cheapest = run.output["per_thousand"], run.output["cheapest"]
    unit_costs = {name: run[name] for name in ("miss_cost", "alarm_cost")}
    validation = run.output["scores"]["validation"]
    tp, fn, fp, tn = (validation[name] for name in ("tp", "fn", "fp", "tn"))
    positives, negatives = POPULATION * run["prevalence"], POPULATION * (1 - run["prevalence"])
    fn_line = Text("costs.misses", ill=positives, wrong=fn, total=fn + tp, fn=counts["fn"])
    fp_line = Text("costs.alarms", well=negatives, wrong=fp, total=fp + tn, fp=counts["fp"])
    weighted_sum = counts["fn"] * run["miss_cost"] + counts["fp"] * run["alarm_cost"]
    key = "costs.sum" if np.isclose(counts["cost"], weighted_sum) else "costs.edited"
    working = Working([fn_line, fp_line, Text(key, **counts, **unit_costs)])
    precision = Figures([Figure(Text("people.precision"), Num(counts["precision"], ".0%"))])
    button = Button(
        Text("costs.choose", threshold=cheapest["threshold"]),
        sets=set_threshold(cheapest["threshold"]),
        primary=True,
        disabled=bool(cheapest["threshold"] == run.output["threshold"]),
    )
    title = Text("costs.title", threshold=run.output["threshold"])
    cost_panel = Panel(title, [_plot_costs(run), working], first=True)
    table = make_confusion_table(counts, ".1f")
    return Scene(
        Row([cost_panel, Panel(Text("people.title"), [_plot_population(run), table], first=True)]),
        [
            Controls(["features", "prevalence", "miss_cost", "alarm_cost"]),
            Buttons([button]),
            Note(Text("people.no_alarm"), lines=2) if counts["precision"] is None else precision,
            Note(Text("people.accuracy", baseline=1 - run["prevalence"], **counts), lines=3),
        ],
    )


def _plot_costs(run: Run) -> Plot:
    output, thresholds = run.output, run.experiment.THRESHOLDS
    threshold, cheapest = output["threshold"], output["cheapest"]
    baseline = output.get("no_alarm_cost", POPULATION * run["prevalence"] * run["miss_cost"])
    costs = np.r_[baseline, output["costs"]]
    finite_costs = costs[np.isfinite(costs)]
    y_min, y_max = 1.12 * finite_costs.min(initial=0), 1.12 * finite_costs.max(initial=0)
    y_max = y_max if y_max > y_min else 1
    marks: list[Mark] = [
        Line([0, 1], [baseline, baseline], tone="muted", dashed=True, width=1),
        Line(thresholds, output["costs"], width=2.5),
        Labels(0, baseline, [Text("costs.never")], anchor="start", dy=-10, tone="muted", halo=True),
        Segments(threshold, y_min, threshold, y_max, tone="accent", width=2.5),
        Dots(threshold, output["per_thousand"]["cost"], tone="accent", size=6),
        Dots(
            cheapest["threshold"],
            cheapest["cost"],
            size=9,
            hollow=True,
            sets=set_threshold(cheapest["threshold"]),
            tip=Text("costs.cheapest", **cheapest),
        ),
    ]
    return Plot(
        marks,
        Axis(-0.03, 1.03, Text("threshold"), ticks=[0, 0.25, 0.5, 0.75, 1], format="g"),
        Axis(y_min - 0.05 * (y_max - y_min), y_max, Text("costs.axis")),
        Text("costs.cheapest", **cheapest),
        inputs=[make_handle()],
    )


def _plot_population(run: Run) -> Plot:
    """Plot one dot per person in the order fn, tp, fp, tn, and highlight the errors."""
    counts, positive_count = run.output["per_thousand"], round(POPULATION * run["prevalence"])
    fn_end = min(round(counts["fn"]), positive_count)
    fp_end = min(positive_count + round(counts["fp"]), POPULATION)
    edges = [0, fn_end, positive_count, fp_end, POPULATION]
    marks: list[Mark] = []
    for name, start, end in zip(["fn", "tp", "fp", "tn"], edges, edges[1:], strict=False):
        if start < end:
            marks.append(_make_background(name, start, end))
    return Plot(
        [*marks, *run.cached(_make_population_dots, positive_count)],
        Axis(0, COLUMN_COUNT),
        Axis(POPULATION / COLUMN_COUNT, 0),
        Text("people.description", **counts),
        aspect=COLUMN_COUNT**2 / POPULATION,
    )


def _make_background(outcome: str, start: int, end: int) -> Rects:
    rows = np.arange(start // COLUMN_COUNT, (end - 1) // COLUMN_COUNT + 1)
    is_error = outcome[0] == "f"
    return Rects(
        (start - rows * COLUMN_COUNT).clip(0, COLUMN_COUNT),
        rows,
        (end - rows * COLUMN_COUNT).clip(0, COLUMN_COUNT),
        rows + 1,
        tone="orange" if is_error else "well",
        opacity=0.35 if is_error else 0.5,
        link=outcome,
    )


def _make_population_dots(positive_count: int) -> list[Mark]:
    rows, columns = np.divmod(np.arange(POPULATION), COLUMN_COUNT)
    x, y = columns + 0.5, rows + 0.5
    return [
        Dots(x[:positive_count], y[:positive_count], tone="red", size=3.2, front=True),
        Dots(x[positive_count:], y[positive_count:], tone="blue", size=2.4, front=True),
    ]
