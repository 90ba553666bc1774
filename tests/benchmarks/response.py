"""Times each lab in the page: opening it in a running Python, and input-to-render latency."""

from functools import partial

import numpy as np
from benchmarks import inputs
from benchmarks.gestures import prepare_gesture
from benchmarks.page import (
    compute_latencies,
    measure_longest_task,
    open_lab,
    open_timed_page,
    take_responses,
)
from tabulate import tabulate

from pyml.registry import find_lab
from support.scenes import LONG_LABS

HEADERS = ["In the page", "input", "median ms", "95 % ms", "Python ms", "longest task, 4x slower"]
HEADERS += ["largest: first answer ms", "median ms", "95 % ms"]
PLAYING_MS = 3000


def measure_lab(page, lab, move_count):
    """Return the lab's table row. In `LONG_LABS`, the inputs arrive during training."""
    open_lab(page, lab, inputs.make_200_point_values(lab), until_idle=lab.id not in LONG_LABS)
    name, gesture = prepare_gesture(page)
    if not gesture:
        return [lab.id]
    gesture(page, move_count)
    responses = [response for response in take_responses(page) if response["inputTime"]]
    python_ms = np.median(
        [response["responseTime"] - response["requestTime"] for response in responses]
    )
    cells = [lab.id, name, *np.percentile(compute_latencies(responses), [50, 95]), python_ms]
    cells.append(measure_longest_task(page, partial(gesture, page, move_count // 4)))

    if lab.id not in LONG_LABS and (values := inputs.make_largest_settings(lab)):
        first = open_lab(page, lab, values, until_idle=False)[0]
        prepare_gesture(page)[1](page, move_count // 4)
        cells.append(first["layoutTime"] - first["requestTime"])
        cells += [*np.percentile(compute_latencies(take_responses(page)), [50, 95])]
    return cells


def measure_network_speed(page):
    """Time the network lab's playback: 250 points, batch size 10, hidden layers of 4 and 2."""
    lab = find_lab("network")
    open_lab(page, lab, inputs.make_default_values(lab) | {"size": 250, "epoch": 0})
    page.get_by_label("Play", exact=True).click()
    page.wait_for_timeout(PLAYING_MS)
    page.get_by_label("Pause").click()
    epoch_count = page.locator(".player input").evaluate("slider => slider.valueAsNumber")
    responses = take_responses(page)
    seconds = (responses[-1]["layoutTime"] - responses[0]["requestTime"]) / 1e3
    return (
        f"network: {epoch_count / seconds / 60:.1f} epochs in each 60th of a second, "
        f"and {len(responses) / seconds:.0f} pictures a second"
    )


def make_report(playwright, site, labs, move_count):
    with open_timed_page(playwright, site) as page:
        rows = [measure_lab(page, find_lab(lab), move_count) for lab in labs]
        network_speed = [measure_network_speed(page)] if "network" in labs else []
    rows = [cells + [None] * (len(HEADERS) - len(cells)) for cells in rows]
    return "\n\n".join([tabulate(rows, HEADERS, tablefmt="github", floatfmt=".1f"), *network_speed])
