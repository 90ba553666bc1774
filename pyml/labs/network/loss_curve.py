"""The loss per epoch. The y axis is rescaled only when a loss exceeds its range."""

from functools import cache

import numpy as np

from pyml.lab import Run
from pyml.scene import Axis, Dots, Labels, Line, Mark, Num, Panel, Plot, Text, Words

EPOCH_TICKS = [0, 10, 100, 1000]
STYLES = {"training": ("muted", "- - "), "validation": ("accent", "— ")}


@cache
def _sample_epochs(last: int) -> list[int]:
    """Return epochs up to `last` that are about evenly spaced on a logarithmic axis."""
    return sorted(set(np.geomspace(1, last + 1, 110).astype(int) - 1))


def format_loss(loss: float | None) -> Words:
    """Avoid a thousands separator, which beside three decimals reads as a decimal point."""
    return "> 999" if (loss or 0) > 999 else Num(loss, ".3f" if (loss or 0) < 10 else ".1f")


def _compute_y_max(run: Run) -> float:
    # A uniform prediction over c classes has a loss of ln c. The default leaves a margin.
    class_count = len(getattr(run.model, "classes_", []))
    default = 0.2 if run["mode"] == "regression" else 1 if class_count < 3 else 1.6
    if run.model is None:
        return default
    # The maximum over up to 20 recent epochs, so that the axis does not flicker.
    states = run.history["epoch"]
    max_loss = max(max(state.losses.values()) for state in states[len(states) // 2 :][-20:])
    if not default < max_loss < np.inf:  # An edited algorithm may give NaN.
        return default
    power = 10 ** np.floor(np.log10(max_loss))
    return float(next(step * power for step in (2, 5, 10) if step * power >= max_loss))


def make_loss_panel(run: Run) -> Panel | None:
    # The axes are drawn without points too, so that the first tap causes no layout shift.
    if run.model is not None and not hasattr(run.model, "losses"):
        return None
    states, last = run.history["epoch"], run.experiment.EPOCHS
    current = len(states) - 1
    epochs = [*(epoch for epoch in _sample_epochs(last) if epoch < current), current]
    x = np.add(epochs, 1)  # A logarithmic axis has no 0.
    y_max = _compute_y_max(run)
    marks: list[Mark] = []
    for index, (subset, loss) in enumerate(run.output["losses"].items()):
        tone, legend_symbol = STYLES[subset]
        y = np.array([states[epoch].losses[subset] for epoch in epochs]).clip(0, y_max)
        texts = [[legend_symbol, Text(f"plane.{subset}")], format_loss(loss)]
        dy = [4 + 36 * index, 20 + 36 * index]
        marks += [
            Line(x, y, tone=tone, dashed=subset == "training"),
            Dots(current + 1, float(y[-1]), tone=tone, size=3.5),
            Labels(
                last + 1, y_max, texts, anchor="start", dx=8, dy=dy, tone=tone, bold=[False, True]
            ),
        ]
    title = Text("curve_regression" if run["mode"] == "regression" else "curve")
    plot = Plot(
        marks,
        Axis(1, last + 1, log=True, ticks=[t + 1 for t in EPOCH_TICKS], labels=EPOCH_TICKS),
        Axis(0, y_max, ticks=[0, y_max / 2, y_max]),
        title,
        aspect=2.6,
        pad=(2, 92, 0, 2),
    )
    return Panel(title, [plot])
