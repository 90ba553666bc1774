from pyml.lab import Run
from pyml.labs.naive_bayes import densities
from pyml.labs.naive_bayes.posterior import make_parameter_table, make_posterior_blocks
from pyml.plane.data import data_drawers
from pyml.plane.origin import get_axis_titles, get_class_name, make_class_legend
from pyml.plane.panels import QUERY, plane_plot, score_blocks
from pyml.plane.regions import regions
from pyml.scene import (
    Block,
    Column,
    Controls,
    Mark,
    Note,
    Panel,
    PointEditor,
    PointTools,
    Presets,
    Row,
    Scene,
    Text,
    Working,
)

STRONG_CORRELATION = 0.6
PARAMETERS_PER_CLASS = 5  # The prior, two means and two standard deviations.


def make_scene(run: Run) -> Scene:
    background, is_rough = regions(run, run.model)
    marks = list(background)
    if run["true_shapes"]:
        marks += run.cached(densities.draw_covariances, run["points"])
    if run.output["classes"]:
        marks += run.cached(densities.draw_densities, run.model)
        marks += densities.draw_likelihoods(run.model, run["query"])
    side = [
        data_drawers(run),
        *score_blocks(run["points"], run.output["scores"]),
        Presets(),
        Controls(["equal_priors", "true_shapes"]),
        _make_correlation_note(run),
    ]
    facts = {"numbers": PARAMETERS_PER_CLASS * len(run.output["classes"]), **run.output["scores"]}
    return Scene(Row([_make_plane_panel(run, marks), _make_details(run)]), side, facts, is_rough)


def _make_plane_panel(run: Run, marks: list[Mark]) -> Panel:
    """Return the plane, with its axes extended to include the density margins."""
    description = Text("plane.description", count=len(run["points"]))
    plot = plane_plot(marks, description, [PointEditor("points"), QUERY], get_axis_titles(run))
    plot.x.end = plot.y.end = densities.MARGIN_END
    plot.pad, plot.cover = (16, 2, 2, 2), True
    blocks: list[Block | None] = [Row([plot, PointTools()]), make_class_legend(run)]
    return Panel(Text("picture"), blocks, grow=1.42, first=True)


def _make_details(run: Run) -> Block:
    x1, x2 = run["query"]
    title = Text("working.title", x1=x1, x2=x2)
    if run.model is None:
        return Column([Panel(title, [Note(Text("plane.no_points"), "empty")])])
    if not run.output["classes"]:
        answer = Text("working.other_model", winner=get_class_name(run, run.output["prediction"]))
        return Column([Panel(title, [Working([answer])])])
    table = run.cached(make_parameter_table, run.model, run["points"])
    parameters = Panel(Text("learnt.title"), [table], grow=0)
    return Column([parameters, Panel(title, make_posterior_blocks(run), first=True)])


def _make_correlation_note(run: Run) -> Note | None:
    if not run.output["classes"]:
        return None
    by_label = run.cached(densities.compute_correlations, run["points"])
    label = max(by_label, key=lambda label: abs(by_label[label]), default=None)
    if label is None or abs(by_label[label]) < STRONG_CORRELATION:
        return Note(Text("ovals.key"), lines=4)
    warning = Text("ovals.tilted", name=get_class_name(run, label), r=by_label[label])
    return Note(warning, "notice", lines=4)
