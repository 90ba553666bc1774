"""The split tab: 100 samples divided into training, validation and test sets."""

import math

import numpy as np

from pyml.algorithms.splitting import split_rows
from pyml.datasets.pets import DOG, Pets
from pyml.lab import Run
from pyml.labs.split.faces import draw_faces
from pyml.labs.split.plots import make_one_class_notice
from pyml.scene import (
    Axis,
    Block,
    Button,
    Buttons,
    Controls,
    Labels,
    Mark,
    Note,
    Panel,
    Plot,
    Rects,
    Scene,
    Text,
)

COLUMN_COUNT, HEIGHT = 20, 11.4
HEADING_HEIGHT, GAP = 1.1, 0.25
COMMON_SPLITS = {"80/20": (0.2, 0), "60/40": (0.4, 0), "60/20/20": (0.2, 0.2)}


def make_split_scene(run: Run) -> Scene:
    parts = run.models["parts"]
    shares = run["test_share"], run["validation_share"]
    buttons = []
    for name, (test, validation) in COMMON_SPLITS.items():
        update = {"test_share": test, "validation_share": validation}
        buttons.append(Button(name, sets=update, pressed=shares == (test, validation)))
    marks = run.cached(_draw_subsets, parts, run["seed"])
    x, y = Axis(-0.2, COLUMN_COUNT + 0.2), Axis(-HEIGHT, 0)
    description = Text("split.description", **{name: len(pets.y) for name, pets in parts.items()})
    plot = Plot(marks, x, y, description, aspect=(COLUMN_COUNT + 0.4) / HEIGHT, keep_aspect=True)
    is_too_small = len(parts["validation"].y) < round(100 * run["validation_share"])
    is_truncated = is_too_small and len(parts["training"].y) == 1
    note = make_one_class_notice(parts["training"]) or Note(_describe_split(run))
    side: list[Block] = [
        Buttons(buttons, columns=3),
        Controls(["test_share", "validation_share", "stratified"]),
        Buttons([Button(Text("shuffle"), sets={"seed": (run["seed"] + 1) % 2**32})]),
        Note(Text("split.squeezed"), "notice") if is_truncated else note,
    ]
    return Scene(Panel(Text("split.title"), [plot]), side)


def _describe_split(run: Run) -> Text:
    """Describe the chosen method, unless an edited `split_rows` behaves differently."""
    labels = [pets.y for pets in run.models["parts"].values()]
    y = np.concatenate(labels)
    first, second = (split_rows(y, 0.5, 0, run["stratified"], seed)[2] for seed in (0, 1))
    if np.array_equal(first, second):
        return Text("edited.unshuffled")
    if not run["stratified"]:
        return Text("split.random")
    dog_share = (y == DOG).mean()
    is_even = all(abs((part == DOG).sum() - dog_share * len(part)) < 1.5 for part in labels)
    return Text("split.stratified" if is_even else "edited.uneven")


def _draw_subsets(parts: dict[str, Pets], seed: int) -> list[Mark]:
    row_counts = [math.ceil(len(pets.y) / COLUMN_COUNT) for pets in parts.values()]
    padding = (HEIGHT - sum(row_counts) - 3 * HEADING_HEIGHT - 2 * GAP) / 3
    marks: list[Mark] = []
    top = 0.0
    rng = np.random.default_rng(seed)  # Shuffle: a stratified order forms a regular pattern.
    for (name, pets), row_count in zip(parts.items(), row_counts, strict=True):
        bottom = top - HEADING_HEIGHT - row_count - padding
        count, dog_count = len(pets.y), int((pets.y == DOG).sum())
        row, column = np.divmod(np.arange(count), COLUMN_COUNT)
        centres = np.column_stack([column + 0.5, top - HEADING_HEIGHT - padding / 3 - row - 0.5])
        cat_count, dog_share = count - dog_count, dog_count / max(count, 1)
        class_counts = Text("split.tally", cats=cat_count, dogs=dog_count, share=dog_share)
        summary = class_counts if count else Text("split.empty")
        title, title_y = Text(f"pen.{name}", size=count), top - 0.6
        marks += [
            Rects(-0.2, bottom, COLUMN_COUNT + 0.2, top, tone="well", corner=10),
            Labels(0.1, title_y, [title], anchor="start", size=13, bold=True),
            Labels(COLUMN_COUNT - 0.1, title_y, [summary], anchor="end", tone="muted"),
            *draw_faces(centres, rng.permutation(pets.y), 0.37),
        ]
        top = bottom - GAP
    return marks
