"""Renders matplotlib figures as SVG instead of opening windows."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

if sys.platform == "emscripten":
    matplotlib.use("agg")

import matplotlib.pyplot as plt

MAX_VECTOR_POINT_COUNT = 5000  # Larger artists are rasterized, so that tablets scroll smoothly.
# Keep text as text elements, and make the output deterministic.
SVG_SETTINGS: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "pyml"}


@contextmanager
def capture_figures(callback: Callable[[str, str], None]) -> Iterator[Callable[[], None]]:
    """Replace `plt.show` with a function that calls `callback(svg, title)` per figure; yield it."""
    backend, original_show, existing = matplotlib.get_backend(), plt.show, set(plt.get_fignums())

    def show_figures(*_: Any, **__: Any) -> None:
        for number in sorted(set(plt.get_fignums()) - existing):
            figure = plt.figure(number)
            titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
            try:
                callback(_render_svg(figure), ", ".join(filter(None, titles)))
            finally:
                plt.close(figure)

    plt.switch_backend("agg")
    plt.show = show_figures
    try:
        with matplotlib.rc_context(SVG_SETTINGS), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
            yield show_figures
    finally:
        plt.show = original_show
        for number in set(plt.get_fignums()) - existing:
            plt.close(number)
        plt.switch_backend(backend)


def _render_svg(figure: Any) -> str:
    for axes in figure.axes:
        for collection in axes.collections:
            point_count = max(len(collection.get_offsets()), len(collection.get_paths()))
            if point_count > MAX_VECTOR_POINT_COUNT:
                collection.set_rasterized(True)
        for line in axes.lines:
            if len(line.get_xydata()) > MAX_VECTOR_POINT_COUNT:
                line.set_rasterized(True)
    buffer = io.StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(buffer, format="svg", bbox_inches="tight", dpi=150, metadata=no_metadata)
    return buffer.getvalue()
