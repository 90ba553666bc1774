from pyml.lab import Run
from pyml.labs.k_means.marks import (
    TONES,
    draw_assignments,
    draw_centres,
    draw_trajectories,
    draw_voronoi_cells,
    format_indices,
    get_tones,
)
from pyml.labs.k_means.search_view import make_elbow_panels, make_start_panels
from pyml.labs.k_means.shapes_view import make_shape_panels
from pyml.labs.k_means.steps_view import draw_step, make_step_panels
from pyml.plane.data import data_drawers
from pyml.plane.panels import plane_panel
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Figure,
    Figures,
    Handles,
    Mark,
    Note,
    Num,
    Panel,
    PointEditor,
    Row,
    Scene,
    Text,
)

MANUAL_START_TABS = ("steps", "starts")


def make_scene(run: Run) -> Scene:
    mode, X = run["mode"], run["points"][:, :2]
    details: list[Block]
    is_rough = False
    if mode == "shapes":
        details = make_shape_panels(run)
    elif mode == "steps":
        details = make_step_panels(run)
    elif not len(X):
        titles = ["elbow.title"] if mode == "elbow" else ["starts.random", "starts.plus_plus"]
        empty = Note(Text("plane.no_points"), "empty")
        details = [Panel(Text(title), [empty], first=True) for title in titles]
    else:
        details, is_rough = (make_elbow_panels if mode == "elbow" else make_start_panels)(run)
    k, try_count = len(run["centres"]), run.experiment.TRIES
    facts = {"k": k, "tries": try_count, "inertia": run.output["inertia"]}
    stage = Row([_make_cluster_panel(run), Column(details)])
    return Scene(stage, _make_sidebar(run), facts, is_rough)


def _make_cluster_panel(run: Run) -> Panel:
    clustering, X, starts = run.output["clustering"], run["points"][:, :2], run["centres"]
    marks: list[Mark] = []
    if clustering and run["mode"] == "steps":
        marks = draw_step(run)
    elif clustering:
        marks = [*draw_voronoi_cells(clustering.centres), *draw_assignments(X, clustering)]
        if run["mode"] == "starts":
            marks += draw_trajectories([starts, clustering.centres])
        marks += draw_centres(clustering.centres)
    tones = get_tones(clustering.labels) if clustering else None
    editor = PointEditor("points", classes=0, validation=False, tones=tones)
    labels = format_indices(starts)
    handles = Handles("centres", Text("start_place"), tone=TONES[: len(starts)], text=labels)
    has_manual_start = run["mode"] in MANUAL_START_TABS
    title = Text("picture.own" if has_manual_start else "picture.best", tries=run.experiment.TRIES)
    inputs = [handles] if has_manual_start else []
    return plane_panel(run, title, marks, inputs, editor, grow=1.3)


def _make_sidebar(run: Run) -> list[Block | None]:
    X, sizes = run["points"][:, :2], run.output["shown"]["sizes"]
    figures = [
        Figure(Text("inertia"), Num(run.output["shown"]["inertia"], ".1f")),
        Figure(Text("one_cluster"), Num(run.output["with_one_centre"], ".1f")),
    ]
    buttons = [
        Button(Text(f"start.{method}"), action=method, disabled=not len(X))
        for method in ("random", "plus_plus")
    ]
    notice = None
    if len(X) and len(set(map(tuple, X.tolist()))) < len(run["centres"]):
        notice = Note(Text("too_few"), "notice")
    elif sizes is not None and not sizes.all():
        notice = Note(Text("empty_cluster", name=int(sizes.argmin()) + 1), "notice")
    return [
        data_drawers(run, ["shape", "groups", "size", "noise"], split=None),
        Figures(figures),
        Note(Text("inertia_key")),
        Controls(["k"]),
        Buttons(buttons, Text("start.draw")) if run["mode"] in MANUAL_START_TABS else None,
        notice,
    ]
