"""The calculation of the query's decision value, and a number line of the training points."""

from typing import Any

import numpy as np

from pyml.arrays import Floats
from pyml.lab import Run
from pyml.labs.svm.margin import compute_normal, get_points_name, get_support_rows
from pyml.plane.linear_boundary import format_dot_product, format_summand
from pyml.plane.origin import get_class_name
from pyml.scene import (
    Axis,
    Block,
    Cell,
    Dots,
    Labels,
    Mark,
    Note,
    Num,
    Plot,
    Rects,
    Segments,
    Table,
    Text,
    Words,
    Working,
    get_class_tones,
)

MAX_TERM_COUNT = 12
AXIS_LIMIT = 3
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def make_empty_note(run: Run) -> Note:
    if run.model is not None:
        return Note(Text("other_model"), "empty")
    has_training = (run[get_points_name(run)][:, 3] == 0).any()
    return Note(Text("plane.one_class" if has_training else "plane.no_points"), "empty")


def describe_prediction(run: Run) -> Words:
    binary, value = run.output["duel"], run.output["value"]
    region = "inside" if abs(value) < 1 else "outside"
    name = get_class_name(run, binary["classes"][int(value > 0)], get_points_name(run))
    return Text(f"sum.{region}", name=name)


def make_margin_note(run: Run) -> Note:
    """Return the convergence warning if there is one, and else the legend of the margin."""
    binary, svm = run.output["duel"], run.output["svm"]
    if run.output["gave_up"]:
        return Note(Text("remark.gave_up", steps=svm.max_iter), "notice", lines=2)
    count = len(binary["support"])
    if len(svm.classes_) > 2:
        first, second = (get_class_name(run, c, get_points_name(run)) for c in binary["classes"])
        return Note(Text("remark.duel", first=first, second=second, count=count), lines=2)
    if svm.kernel == "linear" and (length := np.linalg.norm(compute_normal(binary))) > 1e-6:
        return Note(Text("remark.width", count=count, length=length, width=2 / length), lines=2)
    return Note(Text("remark.bent", count=count), lines=2)


def make_sum_blocks(run: Run) -> list[Block]:
    """Tabulate the MAX_TERM_COUNT largest terms of the decision value, and the sum of the rest."""
    binary, indices = run.output["duel"], get_support_rows(run)
    (kernels,) = run.experiment.similarities(run.model, binary, run["query"][None])
    terms = binary["weights"] * kernels
    order = np.argsort(-np.abs(terms), kind="stable")
    rows: list[list[Words]] = [
        [
            Cell(get_class_name(run, run["points"][indices[i], 2]), link=f"point-{indices[i]}"),
            Num(binary["weights"][i], f"+.{_count_decimals(kernels[i], binary['weights'][i])}f"),
            Num(kernels[i], f".{_count_decimals(binary['weights'][i], kernels[i])}f"),
            Cell(Num(terms[i], "+.2f"), link=f"point-{indices[i]}"),
        ]
        for i in order[:MAX_TERM_COUNT]
    ]
    if len(rest := order[MAX_TERM_COUNT:]):
        rows.append([Text("sum.rest", count=len(rest)), "", "", Num(terms[rest].sum(), "+.2f")])
    header = [Text(f"sum.{name}") for name in ("vector", "weight", "kernel", "term")]
    bias = format_summand(binary["bias"])
    total = Text("sum.total", terms=terms.sum(), bias=bias, value=run.output["value"])
    kernel = _describe_kernel(run, binary["vectors"][order], kernels[order])
    return [Table(header, rows, scroll=True), Working([*kernel, total, describe_prediction(run)])]


def _count_decimals(other_factor: float, factor: float) -> int:
    """Return how many decimals `factor` needs so that rounding moves the product under 0.002."""
    decimals = 2 if abs(factor) < 100 else 0
    while abs(round(factor, decimals) - factor) * abs(other_factor) >= 0.002:
        decimals += 1
    return decimals


def _describe_kernel(run: Run, vectors: Floats, kernels: Floats) -> list[Words]:
    """Return the calculation of the kernel value in the table's first row."""
    svm = run.output["svm"]
    if svm is not run.model or not len(vectors):  # A pipeline transforms the input.
        return []
    arguments = {
        "product": format_dot_product(vectors[0], run["query"]),
        "distance": np.hypot(*(vectors[0] - run["query"])),
        "gamma": run.output["duel"]["gamma"],
        "constant": svm.coef0,
        "degree": str(svm.degree).translate(SUPERSCRIPTS),
        "result": kernels[0],
    }
    return [Text(f"kernel.{svm.kernel}", **arguments)]


def plot_decision_values(run: Run) -> Plot:
    binary = run.output["duel"]
    x = float(np.clip(run.output["value"], -AXIS_LIMIT, AXIS_LIMIT))
    marks = [
        Rects(-1, 0, 1, 1, tone="well", opacity=0.7),
        Segments([-1, 1], 0, [-1, 1], 1, tone=get_class_tones(binary["classes"]), dashed=True),
        Segments(0, 0, 0, 1),
        run.cached(_make_value_dots, run.experiment, run.model, binary, run["points"]),
        Dots(x, 0.5, tone="accent", size=8, link="query-0"),
        Labels(x, 0.5, ["?"], tone="paper", bold=True),
    ]
    labels = ["≤−3", "−2", "−1", "0", "+1", "+2", "≥+3"]
    axis = Axis(-AXIS_LIMIT - 0.2, AXIS_LIMIT + 0.2, ticks=range(-3, 4), labels=labels)
    return Plot(marks, axis, Axis(0, 1), Text("line"), aspect=3)


def _make_value_dots(experiment: Any, model: Any, binary: dict[str, Any], points: Floats) -> Mark:
    classes = binary["classes"]
    rows = np.flatnonzero((points[:, 3] == 0) & np.isin(points[:, 2], classes))
    values = experiment.decision_values(model, binary, points[rows, :2])
    jitter = rows * 0.382 % 1  # Evenly distributed, and constant for each point.
    return Dots(
        values.clip(-AXIS_LIMIT, AXIS_LIMIT),
        0.08 + 0.3 * jitter + 0.54 * (points[rows, 2] == classes[1]),
        tone=get_class_tones(points[rows, 2].astype(int)),
        size=3.5 if len(rows) < 200 else 2,
        link=[f"point-{row}" for row in rows.tolist()],
    )
