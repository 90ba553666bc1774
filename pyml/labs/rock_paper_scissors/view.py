from functools import cache
from typing import Any

import numpy as np

from pyml.algorithms.pictures import downscale_image, segment_foreground
from pyml.arrays import Floats, Picture
from pyml.datasets.hands import GESTURES
from pyml.lab import Run
from pyml.labs.rock_paper_scissors.game import make_game_blocks
from pyml.scene import (
    CLASS_TONES,
    Axis,
    Block,
    Button,
    Camera,
    Cell,
    Column,
    Controls,
    Dots,
    Gallery,
    Labels,
    Mark,
    Note,
    Num,
    Panel,
    Plot,
    Raster,
    Rects,
    Row,
    Scene,
    Text,
    Words,
    Working,
    quantize_opacity,
)

GLYPH_SIZE = 15
MAX_THUMBNAIL_COUNT = 7


def view(run: Run) -> Scene:
    label = run.output["label"]
    links = [_get_link(run, neighbour) for neighbour in run.output["neighbours"]]
    next_example = {"example": run["example"] % 1_000_000 + 1}
    camera = Camera(
        "frame",
        "snapshots",
        verdict=None if label is None else _get_class_name(label),
        tone=None if label is None else _get_tone(run, label),
        brightness=0.5 if run["dim"] else None,
        buttons=[Button(Text("next_example"), sets=next_example)],
    )
    gallery = Gallery("snapshots", "frame", lit=links)
    frame_panels = [
        Panel(Text("frame_title"), [camera], grow=1.9, first=True),
        Panel(Text("nearest.title"), _make_vote_blocks(run)),
    ]
    return Scene(
        stage=Row(
            [
                Column(frame_panels, grow=2.1),
                Panel(Text("features.title"), _make_feature_blocks(run), main=True),
                Panel(Text("snapshots_title"), [gallery], grow=1.45, first=True),
            ]
        ),
        side=[Controls(["features", "k", "dim"]), Panel(Text("game.title"), make_game_blocks(run))],
        facts={"k": run["k"], "snapshots": sum(map(len, run["snapshots"].values()))},
    )


def _get_class_name(label: str) -> Words:
    return Text(f"class.{label}") if label in GESTURES else label


def _get_tone(run: Run, label: str) -> str:
    return CLASS_TONES[list(run["snapshots"]).index(label)]


def _get_link(run: Run, neighbour: dict[str, Any]) -> str:
    return f"snapshot-{list(run['snapshots']).index(neighbour['label'])}-{neighbour['snapshot']}"


def _get_snapshot(run: Run, neighbour: dict[str, Any]) -> Picture:
    picture: Picture = run["snapshots"][neighbour["label"]][neighbour["snapshot"]]
    return picture


def _plot_thumbnails(run: Run, neighbours: list[dict[str, Any]]) -> Plot:
    visible, hidden = neighbours[:MAX_THUMBNAIL_COUNT], neighbours[MAX_THUMBNAIL_COUNT:]
    left = np.arange(len(visible)) * 4.3
    tones = [_get_tone(run, neighbour["label"]) for neighbour in visible]
    links = [_get_link(run, neighbour) for neighbour in visible]
    marks: list[Mark] = [
        Raster(_get_snapshot(run, neighbour), x, 0, x + 4, 3, smooth=True)
        for neighbour, x in zip(visible, left, strict=True)
    ]
    marks += [
        Rects(left, 0, left + 4, 3, opacity=0, outline=tones, link=links),
        Dots(left + 0.6, 0.6, tone=tones),
        Labels(left + 2, 3, [Num(neighbour["distance"], ".2f") for neighbour in visible], dy=10),
    ]
    if hidden:
        marks.append(Labels(left[-1] + 5.8, 1.5, [Num(len(hidden), "+d")], bold=True))
    width = max(left[-1] + 4 + 3.3 * bool(hidden), 12.6)
    return Plot(
        marks,
        Axis(0, width),
        Axis(3, 0),
        Text("nearest.title"),
        aspect=width / 3,
        keep_aspect=True,
        pad=(0, 0, 18, 0),
        cover=True,
    )


def _make_vote_blocks(run: Run) -> list[Block]:
    neighbours, votes = run.output["neighbours"], run.output["votes"]
    if not neighbours:
        return [Note(Text("nearest.none"), "empty")]
    plot = _plot_thumbnails(run, neighbours)
    vote_cells: list[Words] = [
        [Cell([_get_class_name(name), f": {count}"], tone=_get_tone(run, name)), "  "]
        for name, count in votes.items()
    ]
    note_key = "majority"
    if list(votes.values()).count(max(votes.values())) > 1:
        note_key = "tie"
    if len(neighbours) < run["k"]:
        note_key = "too_few"
    if sum(bool(pictures) for pictures in run["snapshots"].values()) == 1:
        note_key = "one_class"
    winner = _get_class_name(run.output["label"])
    return [plot, Working([[*vote_cells, Text(f"nearest.{note_key}", winner=winner)]])]


def _make_feature_blocks(run: Run) -> list[Block]:
    """Plot the frame's features above those of its nearest neighbour."""
    kind, nearest = run["features"], run.output["neighbours"][:1]
    pictures = [run.output["seen"], *(_get_snapshot(run, neighbour) for neighbour in nearest)]
    vectors = [run.experiment.describe(picture, kind) for picture in pictures]
    caption = Text(f"features.{kind}", size=vectors[0].size)
    height = 9.6 if kind == "pixels" else 15.4
    marks: list[Mark] = []
    for row, (picture, features) in enumerate(zip(pictures, vectors, strict=True)):
        top = 0.9 + height / 2 * row
        if kind == "pixels":
            marks.append(Raster(quantize_opacity(features), 0, top, 4.4, top + 3.3))
        else:
            mask_box, glyph_box = (0.8, top, 3.6, top + 2.1), (0, top + 2.2, 4.4, top + 6.6)
            marks += [
                Raster(run.cached(_render_foreground, picture), *mask_box, tone="ink", smooth=True),
                Raster(_render_glyphs(features), *glyph_box, tone="accent", smooth=True),
                Rects(*np.transpose([mask_box, glyph_box]), opacity=0, outline="faint"),
            ]
        name = Text(("features.now", "features.nearest")[row])
        marks.append(Labels(2.2, top, [name], dy=-9, tone="muted"))
    plot = Plot(
        marks, Axis(0, 4.4), Axis(height, 0), caption, aspect=4.4 / height, keep_aspect=True
    )
    squared_sum = np.square(vectors[0] - vectors[1]).sum() if nearest else None
    distance = nearest[0]["distance"] if nearest else None
    working = Text("features.distance", squares=squared_sum, distance=distance)
    return [plot, Note(caption, lines=3), Working([working])]


def _render_foreground(picture: Picture) -> Picture:
    return quantize_opacity(0.8 * segment_foreground(downscale_image(picture)))


def _render_glyphs(histograms: Floats) -> Picture:
    """Render a line for each cell and orientation, with an opacity that grows with its bin."""
    # Edited features may be negative, or have another number of axes.
    histograms = np.abs(histograms).reshape(-1, *np.atleast_3d(histograms).shape[-2:])
    strength = (histograms / histograms.max(initial=1e-9)) ** 1.5
    cells = (strength[..., None, None] * _make_line_masks(histograms.shape[2])).max(axis=2)
    return quantize_opacity(1.8 * cells.swapaxes(1, 2).reshape(len(cells) * GLYPH_SIZE, -1))


@cache
def _make_line_masks(bin_count: int) -> Floats:
    y, x = np.indices((GLYPH_SIZE, GLYPH_SIZE)) - GLYPH_SIZE // 2
    angles = np.arange(bin_count)[:, None, None] * np.pi / bin_count
    distance = np.abs(x * np.cos(angles) + y * np.sin(angles))
    is_inside = np.hypot(y, x) < GLYPH_SIZE / 2 - 1
    return np.asarray((1.3 - distance).clip(0, 1) * is_inside, dtype=np.float32)
