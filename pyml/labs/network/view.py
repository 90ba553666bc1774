from typing import Any

import numpy as np

from pyml.lab import Run
from pyml.labs.network.diagram import plot_heatmap_diagram
from pyml.labs.network.loss_curve import format_loss, make_loss_panel
from pyml.labs.network.passes import make_backward_blocks, make_forward_blocks, trace_nearest_point
from pyml.labs.network.plane_view import make_main_panel, plot_point_picker
from pyml.plane.data import MAX_SEED, data_drawers
from pyml.plane.panels import score_blocks
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Drawer,
    Figure,
    Figures,
    Note,
    Panel,
    Presets,
    Row,
    Scene,
    Text,
)

PLAYER = Controls(["epoch"])


def view(run: Run) -> Scene:
    if run.model is None and run["tab"] != "train":
        stage: Block = Panel(Text(f"diagram.{run['tab']}"), [Note(Text("no_point"), "empty")])
        return Scene(stage, [Note(Text(f"{run['tab']}.note"))], _collect_facts(run))
    is_pass_tab = hasattr(run.model, "network") and run["tab"] != "train"
    stage, side = _make_pass_tab(run) if is_pass_tab else _make_training_tab(run)
    return Scene(stage, side, _collect_facts(run), rough=run.is_interactive)


def _make_training_tab(run: Run) -> tuple[Block, list[Block | None]]:
    diagram: Block = Note(Text("plane.no_points" if run.model is None else "no_network"), "empty")
    if hasattr(run.model, "network"):
        diagram = plot_heatmap_diagram(run)
    network = Panel(Text("diagram.train"), [PLAYER, diagram], grow=1.2)
    scores, note = _make_score_blocks(run)
    side: list[Block | None] = [
        *_make_drawers(run),
        Controls(["mode", "activation", "learning_rate"]),
        scores,
        _make_warning(run) or note,
    ]
    return Row([network, Column([make_main_panel(run), make_loss_panel(run)])]), side


def _make_pass_tab(run: Run) -> tuple[Block, list[Block | None]]:
    trace, is_forward = trace_nearest_point(run), run["tab"] == "forward"
    diagram, working = (make_forward_blocks if is_forward else make_backward_blocks)(run, trace)
    # On phones, the panel that the hint names comes first: the query's or the units'.
    network = Panel(
        Text(f"diagram.{run['tab']}"), [PLAYER, diagram], grow=1.05, first=not is_forward
    )
    side: list[Block | None] = [
        Panel(Text("pass.point"), [plot_point_picker(run, trace.point)], grow=0, first=is_forward),
        Controls(["activation", "learning_rate"]),
        _make_warning(run) or Note(Text(f"{run['tab']}.note")),
    ]
    return Row([network, Column(working)]), side


def _make_drawers(run: Run) -> list[Block]:
    data = data_drawers(run)
    if run["mode"] == "regression":
        data = data_drawers(run, ["surface", "size", "noise"], "samples", "split_samples")
    restart = Button(Text("restart"), sets={"start": (run["start"] + 1) % MAX_SEED, "epoch": 0})
    rate = [] if run["penalty"] == "none" else ["penalty_rate"]
    settings: list[Block] = [Controls(["batch_size", "penalty", *rate]), Buttons([restart])]
    drawers = [Drawer(Text("more.settings"), settings), Drawer(Text("presets"), [Presets()])]
    return [data, Row(drawers, stay=True)]


def _make_score_blocks(run: Run) -> list[Block]:
    if run["mode"] != "regression":
        return score_blocks(run["points"], run.output["scores"])
    (_, training), (_, validation) = run.models["data"].values()
    has_both_subsets = len(training) and len(validation)
    baseline = np.mean((validation - training.mean()) ** 2) if has_both_subsets else None
    errors = {**run.output["scores"], "baseline": baseline}
    figures = [Figure(Text(f"plane.{name}"), format_loss(error)) for name, error in errors.items()]
    return [Figures(figures), Note(Text("errors_key"))]


def _make_warning(run: Run) -> Note | None:
    if not np.isfinite(list(run.output["losses"].values())).all():
        return Note(Text("edited.not_finite"), "notice")
    if hasattr(run.model, "network") and not run.cached(_check_slope, run.history["epoch"][0]):
        return Note(Text("edited.wrong_slope"), "notice")
    if run.output["diverges"]:
        return Note(Text("diverges", epoch=len(run.history["epoch"]) - 1), "notice")
    first, *later = [*run.history["epoch"][:1], *run.history["epoch"][1:][-20:]]
    if hasattr(first, "losses") and later:
        # The mean over up to 20 epochs, so that the warning does not flicker.
        recent_loss = sum(state.losses["training"] for state in later) / len(later)
        if recent_loss > 1.2 * first.losses["training"] + 0.01:
            return Note(Text("overshoots"), "notice")
    return None


def _check_slope(model: Any) -> bool:
    return bool(model.network.has_consistent_slope())


def _collect_facts(run: Run) -> dict[str, Any]:
    input_count, output_count = len(set(run["features"].tolist())), run["classes"]
    sizes = [input_count, *run["hidden"].tolist(), output_count]
    if hasattr(run.model, "network"):
        sizes = run.model.network.sizes
    return {
        **run.output["scores"],
        "weights": int(np.dot(sizes[:-1], sizes[1:])),
        "biases": sum(sizes[1:]),
        "batch_size": run["batch_size"],
        "epoch": len(run.history["epoch"]) - 1,
    }
