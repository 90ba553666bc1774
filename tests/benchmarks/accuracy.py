"""Accuracy of the digit and hand labs on the third-party data in PYML_TEST_DATA."""

import json
import os
from pathlib import Path

import numpy as np
from tabulate import tabulate

import pyml
from pyml.datasets.hands import GESTURES
from support.hands import PHOTOS_PER_CLASS, SNAPSHOT_COUNT, read_photos, replace_background

BACKGROUNDS = ["white", "dark", "gradient", "stripes", "wood", "skin", "china.jpg", "flower.jpg"]


def report_digit_accuracy(directory):
    drawings = list(map(json.loads, (directory / "pen" / "digits.jsonl").read_text().splitlines()))
    labels = np.array([drawing["label"] for drawing in drawings])
    is_correct = labels == [
        pyml.run("digits", strokes=drawing["strokes"]).result["digit"] for drawing in drawings
    ]
    per_digit = ", ".join(
        f"{digit}: {is_correct[labels == digit].mean():.1%}" for digit in range(10)
    )
    return f"digits: {is_correct.sum()} of {len(is_correct)}, {is_correct.mean():.1%} ({per_digit})"


def measure_hand_accuracy(photos, features):
    photos_by_class = dict(
        zip(GESTURES, photos.reshape(3, PHOTOS_PER_CLASS, *photos.shape[1:]), strict=True)
    )
    snapshots = {
        name: list(pictures[:SNAPSHOT_COUNT]) for name, pictures in photos_by_class.items()
    }
    values = {"snapshots": snapshots, "features": features}
    return 100 * np.mean(
        [
            pyml.run("rock-paper-scissors", frame=frame, **values).result["label"] == name
            for name, pictures in photos_by_class.items()
            for frame in pictures[SNAPSHOT_COUNT:]
        ]
    )


def make_report():
    if not os.environ.get("PYML_TEST_DATA"):
        return "No accuracies: PYML_TEST_DATA does not name the directory with pen/ and hands/."
    directory = Path(os.environ["PYML_TEST_DATA"])
    photos = read_photos(directory)
    datasets = {"green (original)": photos} | {
        name: replace_background(name, photos) for name in BACKGROUNDS
    }
    rows = [
        [name, measure_hand_accuracy(images, "gradients"), measure_hand_accuracy(images, "pixels")]
        for name, images in datasets.items()
    ]
    table = tabulate(rows, ["Background", "gradients %", "raw pixels %"], "github", floatfmt=".1f")
    return f"{report_digit_accuracy(directory)}\n\n{table}"
