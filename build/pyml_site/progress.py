"""The build's progress bar."""

import sys
from collections.abc import Generator
from contextlib import contextmanager
from typing import Any, Literal

from tqdm import tqdm

type Stage = Literal["Downloading", "Tracing", "Compiling", "Computing previews", "Compressing"]

# Each stage's percentage of a first build. Only labs without a recorded trace are traced.
PERCENTAGES: dict[Stage, int] = {
    "Downloading": 10,
    "Tracing": 0,
    "Compiling": 30,
    "Computing previews": 25,
    "Compressing": 35,
}

_bar: tqdm[Any] | None = None
_fractions: dict[Stage, float] = {}


@contextmanager
def show_progress(title: str) -> Generator[None]:
    """Show the bar on a terminal. A pipe or a log file gets only `title`, as one line."""
    global _bar
    if not sys.stderr.isatty():
        print(f"{title} ...", file=sys.stderr)
    bar_format = f"{title} {{percentage:3.0f}}%|{{bar}}| {{elapsed}} {{desc:<24.24}}"
    with tqdm(total=100, bar_format=bar_format, disable=None) as _bar:
        try:
            yield
            _bar.n = 100
            _bar.set_description_str("")
        finally:
            _bar = None
            _fractions.clear()


def report_progress(stage: Stage, fraction: float, detail: str = "") -> None:
    """Record that `fraction` (0 to 1) of `stage` is done. Stages may run concurrently."""
    if (bar := _bar) is None:
        return
    _fractions[stage] = max(fraction, _fractions.get(stage, 0))
    bar.n = sum(weight * _fractions.get(name, 0) for name, weight in PERCENTAGES.items())
    bar.set_description_str(f"{stage} {detail}")
