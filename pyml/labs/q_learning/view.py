import numpy as np

from pyml.algorithms.grid_world import (
    COIN,
    COLUMNS,
    FLOOR,
    GOAL,
    PIT,
    ROWS,
    STEP_REWARD,
    TERMINAL_REWARDS,
)
from pyml.algorithms.q_learning import MAX_MOVE_COUNT
from pyml.lab import Run
from pyml.labs.q_learning.curves_view import make_curve_panels
from pyml.labs.q_learning.marks import (
    draw_agent,
    draw_cells,
    draw_diagonals,
    draw_path,
    draw_policy,
    draw_q_values,
    draw_state_values,
    get_centres,
    outline_action,
)
from pyml.labs.q_learning.update_view import CELL_TYPES, make_update_panel
from pyml.plane.data import MAX_SEED
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    CellPainter,
    Column,
    Controls,
    Drawer,
    Figure,
    Figures,
    Handles,
    Note,
    Num,
    Panel,
    Plot,
    Presets,
    Row,
    Scene,
    Text,
)

CENTRES = get_centres(range(COLUMNS * ROWS))
MARGIN = 0.5


def make_scene(run: Run) -> Scene:
    details = [make_update_panel(run)] if run["mode"] == "moves" else make_curve_panels(run)
    note = Note(_describe_policy(run), lines=2)
    blocks: list[Block] = [_make_world_plot(run), note, Controls(["brush"])]
    world_panel = Panel(Text("world.title"), blocks, grow=1.6, first=True)
    facts = {
        **{CELL_TYPES[kind]: reward for kind, reward in TERMINAL_REWARDS.items()},
        "step": STEP_REWARD,
        "limit": MAX_MOVE_COUNT,
        "moves": len(run.output["route"]) - 1,
        "exploration": run["exploration"],
        "discount": run["discount"],
        "in_five": TERMINAL_REWARDS[GOAL] * run["discount"] ** 5,
    }
    return Scene(Row([world_panel, Column(details)]), _make_sidebar(run), facts)


def get_route_end(run: Run) -> int:
    """Return the type of the cell at which the greedy route ends."""
    return int(run.models["world"].cells[run.output["route"][-1]])


def _make_world_plot(run: Run) -> Plot:
    world, agent = run.models["world"], run.output["agent"]
    q, is_stepping = np.array(agent.q), run["mode"] == "moves"
    trajectory = [world.start, *(move.next_cell for move in agent.moves)]
    visited = trajectory if is_stepping else run.output["route"]
    path, kinds = get_centres(visited), np.array(world.cells)
    marks = [*draw_cells(CENTRES, kinds), *draw_q_values(CENTRES, q)]
    marks.append(draw_diagonals(CENTRES[kinds == FLOOR]))
    if kinds[visited[-1]] in TERMINAL_REWARDS:
        path[-1] = 0.55 * path[-2] + 0.45 * path[-1]  # Stops short of the reward label.
    marks += [*draw_path(path), draw_policy(CENTRES, q)]
    if is_stepping:
        for move in agent.moves[-1:]:
            marks.append(outline_action(CENTRES[move.cell], move.action, "old"))
        marks += draw_agent(CENTRES[trajectory[-1]])
    if run["numbers"]:
        marks.append(draw_state_values(CENTRES, q))
    inputs = [
        CellPainter("cells", COLUMNS, ROWS, brush="brush"),
        Handles("start", Text("world.start"), text="S", snap=1),
    ]
    x, y = Axis(-MARGIN, COLUMNS - 1 + MARGIN), Axis(ROWS - 1 + MARGIN, -MARGIN)
    return Plot(
        marks, x, y, Text("world.description"),
        inputs=inputs, aspect=COLUMNS / ROWS, keep_aspect=True, cover=True,
    )  # fmt: skip


def _describe_policy(run: Run) -> Text:
    world, route_end = run.models["world"], get_route_end(run)
    distances, move_count = world.fewest_moves(), len(run.output["route"]) - 1
    if not {COIN, GOAL} & distances.keys():
        return Text("verdict.no_way" if {COIN, GOAL} & set(world.cells) else "verdict.no_goal")
    if run["learning_rate"] == 0:
        return Text("verdict.no_learning")
    if route_end == GOAL:
        key = "shortest" if move_count == distances[GOAL] else "longer"
        return Text(f"verdict.{key}", moves=move_count, fewest=distances[GOAL])
    if route_end == COIN:
        return Text("verdict.tempted" if GOAL in distances else "verdict.coin")
    if route_end == PIT:
        return Text("verdict.pit")
    return Text("verdict.no_foresight" if run["discount"] == 0 else "verdict.lost")


def _make_sidebar(run: Run) -> list[Block]:
    agent = run.output["agent"]
    has_moved = bool(agent.moves) or run["mode"] == "moves"
    figures = [
        Figure(Text("figure.episode"), Num(agent.episodes + (run["mode"] == "moves"))),
        Figure(Text("figure.moves"), Num(len(agent.moves) if has_moved else None)),
        Figure(Text("figure.reward"), Num(agent.reward if has_moved else None, "+.1f")),
    ]
    reseed_button = Button(Text("other_dice"), sets={"seed": (run["seed"] + 1) % MAX_SEED})
    return [
        Row([Drawer(Text("world.others"), [Presets()])], stay=True),
        Figures(figures),
        Note([Text("key.values"), " ", Text(f"key.{run['mode']}")]),
        Controls(["exploration", "discount", "learning_rate", "numbers"]),
        Buttons([reseed_button]),
    ]
