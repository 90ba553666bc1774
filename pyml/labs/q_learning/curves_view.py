"""The episodes tab: total reward and move count by episode."""

import numpy as np

from pyml.algorithms.q_learning import MAX_MOVE_COUNT
from pyml.arrays import Floats
from pyml.lab import Run
from pyml.scene import Axis, Block, Controls, Dots, Labels, Line, Panel, Plot, Text

WINDOW_SIZE = 10


def make_curve_panels(run: Run) -> list[Block]:
    agents = run.history["episode"][1:]
    rewards = np.array([agent.reward for agent in agents], dtype=float)
    lengths = np.array([len(agent.moves) for agent in agents], dtype=float)
    reward_plot = _make_curve_plot(run, rewards, Axis(-20, 10, ticks=[-20, -10, 0, 10]), "rewards")
    length_plot = _make_curve_plot(
        run, lengths, Axis(0, max(MAX_MOVE_COUNT, 100), ticks=[0, 50, 100]), "lengths"
    )
    return [
        Panel(Text("curve.rewards"), [Controls(["episode"]), reward_plot], grow=1.7, first=True),
        Panel(Text("curve.lengths"), [length_plot]),
    ]


def _make_curve_plot(run: Run, values: Floats, y: Axis, name: str) -> Plot:
    x_max, episodes = run.experiment.EPISODES, np.arange(1, len(values) + 1)
    totals, starts = np.append(0, values.cumsum()), np.maximum(episodes - WINDOW_SIZE, 0)
    means = (totals[episodes] - totals[starts]) / (episodes - starts)
    legend = [["— ", Text("curve.mean", window=WINDOW_SIZE)]]
    marks = [
        Dots(episodes, values, tone="muted", size=2, opacity=0.7),
        Line(episodes, means, tone="accent", width=2.5),
        Labels(x_max, y.end, legend, anchor="end", dy=-12, tone="accent"),
    ]
    x = Axis(0, x_max, Text("curve.episode"), ticks=list(range(0, x_max + 1, max(x_max // 3, 1))))
    return Plot(marks, x, y, Text(f"curve.{name}"), aspect=1.7, pad=(22, 12, 2, 2))
