import numpy as np

from pyml.datasets.hands import GESTURES, draw_hand
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.rock_paper_scissors.game import MAX_ROUND_COUNT, NO_MOVE, list_outcomes, play_round
from pyml.labs.rock_paper_scissors.view import view
from pyml.params import Choice, Frame, Integer, Numbers, Snapshots, Toggle

EXAMPLES_PER_CLASS = 4


def _generate_snapshots() -> Values:
    seeds = range(EXAMPLES_PER_CLASS)
    return {"snapshots": {name: [draw_hand(name, seed) for seed in seeds] for name in GESTURES}}


def _generate_frame(example: int) -> Values:
    return {"frame": draw_hand(GESTURES[(example + 2) % 3], EXAMPLES_PER_CLASS + example)}


def _has_enough_snapshots(run: Run) -> bool:
    counts = [len(pictures) for pictures in run["snapshots"].values()]
    return len(counts) >= 2 and min(counts) >= 8


def _find_dimming_sensitive_features(run: Run) -> str:
    def compute_relative_change(features: str) -> float:
        before, after = (
            run.experiment.describe(p, features) for p in (run["frame"], run.output["seen"])
        )
        return float(np.linalg.norm(after - before) / (np.linalg.norm(before) + 1e-9))

    return max(("pixels", "gradients"), key=compute_relative_change)


_GREY_IMAGE = np.full((4, 4, 3), 128, np.uint8)

LAB = Lab(
    id="rock-paper-scissors",
    chapter="models",
    position=3,
    params=[
        Snapshots("snapshots"),
        Frame("frame"),
        Integer("example", 0, low=0, high=1_000_000),
        Integer("k", 3, low=1, high=25),
        Choice("features", "gradients", options=["gradients", "pixels"]),
        Toggle("dim", False),
        Numbers("rounds", [], limit=MAX_ROUND_COUNT, width=2, low=NO_MOVE, high=2, whole=True),
    ],
    derived=[Derived(["snapshots"], _generate_snapshots), Derived(["frame"], _generate_frame)],
    once_per_picture=["describe"],
    algorithm=Algorithm("pyml.algorithms.image_features", suggestion="DIRECTION_COUNT = 2"),
    view=view,
    results=["label", "votes", "neighbours"],
    actions={"play": play_round},
    tasks=[
        Task(
            "collect",
            _has_enough_snapshots,
            solution={"snapshots": {"a": [_GREY_IMAGE] * 8, "b": [_GREY_IMAGE] * 8}},
        ),
        Prediction(
            "dim",
            options=["pixels", "gradients"],
            setup={"dim": True},
            answer=_find_dimming_sensitive_features,
        ),
        Task("win", lambda run: "won" in list_outcomes(run), solution={"rounds": [[1, 0]]}),
    ],
)
