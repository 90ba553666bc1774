from pyml.lab import Run
from pyml.labs.knn_3d.neighbourhood import sample_neighbourhood
from pyml.labs.knn_3d.plot_3d import plot_space
from pyml.labs.knn_3d.projections import PROJECTION_AXES, make_projection
from pyml.plane.data import MAX_SEED
from pyml.plane.neighbours import (
    Neighbours,
    get_neighbours,
    make_class_vote_blocks,
    plot_score_by_k,
)
from pyml.plane.origin import get_class_name
from pyml.plane.panels import score_blocks
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Drawer,
    Note,
    Panel,
    Row,
    Scene,
    Text,
)

VIEWPOINTS = {"corner": [28, 20, 1], "above": [0, 90, 1], "front": [0, 0, 1]}


def get_query_neighbours(run: Run) -> Neighbours:
    return get_neighbours(run.models["points"], run["query"], run)


def view(run: Run) -> Scene:
    neighbours = get_query_neighbours(run)
    # The neighbourhood of an edited distance has no known shape, so it is sampled.
    field = None if neighbours.metric else sample_neighbourhood(run, neighbours.radius)
    plot, is_rough = plot_space(run, neighbours, field)
    x1, x2, x3 = run["query"]
    prediction = get_class_name(run, run.output["prediction"])
    title = Text("picture.title", x1=x1, x2=x2, x3=x3, answer=prediction)
    plots = [make_projection(run, neighbours, field, name) for name in PROJECTION_AXES]
    details = [Panel(Text("shadow.title"), [Row(plots, stay=True)], grow=0.7, first=True)]
    if len(neighbours.rows):
        vote = make_class_vote_blocks(run, neighbours)
        details.append(Panel(Text("vote.title", k=run["k"]), vote, first=True))
    side = [
        _make_drawers(run),
        # Without x₁, the class and held-out columns have the same indices as for 2-D points.
        *score_blocks(run.models["points"][:, 1:], run.output["scores"]),
        Controls(["k", "metric", "weighted"]),
        _make_score_curve(run),
    ]
    facts = {"k": run["k"], **run.output["scores"], **run.output["shadows"]}
    scores = {"validation": facts["validation"], **run.output["shadows"]}
    key = "scores.unknown" if None in scores.values() else "scores.known"
    facts["scores"] = Text(key, **scores)
    stage = Row([Panel(title, [plot], grow=1.3, first=True), Column(details)])
    return Scene(stage, side, facts, is_rough)


def _make_drawers(run: Run) -> Row:
    shuffle = Button(Text("plane.shuffle"), sets={"seed": (run["seed"] + 1) % MAX_SEED})
    data: list[Block] = [Controls(["shape", "classes", "size", "noise"]), Buttons([shuffle])]
    viewpoints = [
        Button(Text(f"look.{name}"), sets={"view": view}, pressed=run["view"].tolist() == view)
        for name, view in VIEWPOINTS.items()
    ]
    view_controls: list[Block] = [Controls(["regions"]), Buttons(viewpoints, Text("look.from"))]
    drawers = [Drawer(Text("plane.data"), data), Drawer(Text("look.title"), view_controls)]
    return Row(drawers, stay=True)


def _make_score_curve(run: Run) -> Column | None:
    if not run.models["curves"]:
        return None
    low = 0.5 if run["classes"] == 2 else 0
    axis = Axis(low, 1, ticks=[low, 1], format=".0%")
    curves, max_k = run.models["curves"], run.experiment.LARGEST_K
    plot = plot_score_by_k(curves, run["k"], max_k, axis, Text("curve"))
    # The note names k. A taller plot would be pushed below the fold by the controls.
    plot.x.title, plot.aspect = None, 3
    return Column([Note(plot.description), plot], grow=0)
