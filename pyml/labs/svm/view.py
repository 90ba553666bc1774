import numpy as np

from pyml.lab import Run
from pyml.labs.svm import working
from pyml.labs.svm.lift_plot import has_plane, plot_lifted_points
from pyml.labs.svm.margin import compute_normal, make_plane_marks
from pyml.plane.data import data_drawers
from pyml.plane.linear_boundary import format_dot_product, format_summand
from pyml.plane.panels import QUERY, plane_panel, score_blocks
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Note,
    Panel,
    PointEditor,
    Presets,
    Row,
    Scene,
    Text,
    Working,
)

KERNEL_SETTINGS = {"linear": [], "poly": ["degree"], "rbf": ["gamma"]}
# The values of the texts "formula.<name>" at FORMULA_PROBES, to detect an edited third feature.
FORMULA_PROBES = np.array([[1.0, 2.0], [-3.0, 0.5], [4.5, -4.0], [-0.5, -1.0]])
FORMULA_VALUES = {
    "bowl": [1, 1.85, 7.25, 0.25],
    "saddle": [0.4, -0.3, -3.6, 0.1],
    "wave": [0.04, -1.08, 3.645, -0.005],
}


def make_scene(run: Run) -> Scene:
    scene = (_make_lift_scene if run["mode"] == "lift" else _make_margin_scene)(run)
    scene.facts = {"support_vectors": run.output["support_vectors"], **run.output["scores"]}
    return scene


def _make_margin_scene(run: Run) -> Scene:
    marks, is_rough = make_plane_marks(run)
    plane = plane_panel(run, Text("picture.margin"), marks, [QUERY], grow=1.4)
    details: list[Block] = [Panel(Text("sum.title"), [working.make_empty_note(run)])]
    if "duel" in run.output:
        blocks: list[Block] = [working.plot_decision_values(run), working.make_margin_note(run)]
        details = [
            Panel(Text("line"), blocks, first=True),
            Panel(Text("sum.title"), working.make_sum_blocks(run), grow=1.65, first=True),
        ]
    prune = Button(Text("keep_support"), action="keep_support", disabled="svm" not in run.output)
    side = [
        data_drawers(run),
        *score_blocks(run["points"], run.output["scores"]),
        Presets(),
        Controls(["kernel", "c", *KERNEL_SETTINGS[run["kernel"]]]),
        Buttons([prune]),
    ]
    return Scene(Row([plane, Column(details)]), side, rough=is_rough)


def _make_lift_scene(run: Run) -> Scene:
    marks, is_rough = make_plane_marks(run)
    points = run["lift_points"]
    editor = PointEditor("lift_points")
    plane = plane_panel(run, Text("picture.flat"), marks, [QUERY], editor, grow=1)
    note = working.make_margin_note(run) if "duel" in run.output else Note("")
    note.lines = 3  # Also without points, so that the first tap does not move the plane.
    plane.children = [*plane.children, note]
    title = Text("picture.space", formula=_format_third_feature(run))
    calculation = _make_plane_working(run) if has_plane(run) else None
    space = Panel(title, [plot_lifted_points(run), calculation], grow=1.15, first=True)
    side = [
        data_drawers(run, ["size", "noise"], "lift_points", "split_lifted"),
        *score_blocks(points, run.output["scores"]),
        Controls(["pattern", "third", "raised", "c"]),
        Buttons([Button(Text("lift_these"), action="lift_these")]),
    ]
    return Scene(Row([space, plane]), side, rough=is_rough)


def _format_third_feature(run: Run) -> Text:
    name = run["third"]
    is_original = np.allclose(run.experiment.lift(FORMULA_PROBES, name)[:, 2], FORMULA_VALUES[name])
    return Text(f"formula.{name if is_original else 'edited'}")


def _make_plane_working(run: Run) -> Working:
    binary = run.output["duel"]
    x1, x2, x3 = lifted = run.experiment.lift(run["query"][None], run["third"])[0]
    terms = [format_dot_product(compute_normal(binary), lifted), format_summand(binary["bias"])]
    value = Text("space.value", terms=terms, value=run.output["value"])
    coordinates = Text("space.lifted", x1=x1, x2=x2, x3=x3)
    return Working([coordinates, value, working.describe_prediction(run)])
