"""Compares the labs with plain scikit-learn in stock Pyodide, in the same browser engine."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from benchmarks import inputs
from benchmarks.gestures import drag_point
from benchmarks.page import (
    compute_latencies,
    open_lab,
    open_timed_page,
    take_responses,
    wait_for_responses,
)
from benchmarks.startup import make_stock_site
from tabulate import tabulate

from pyml.registry import find_lab
from pyml_site.browser_wheel import WHEEL_NAME
from support.browser import launch_chromium, wait_until_idle
from support.passengers import make_passengers
from support.scenes import LONG_LABS
from support.server import Server

SCRIPT_DIRECTORY = Path(__file__).with_name("plain")
TRAINING_LABS = [*LONG_LABS, "own-data"]
DRAG_CASES = {  # The lab, and its non-default values.
    "knn": ("knn", {}),
    "svm": ("svm", {}),
    "svm, rbf": ("svm", {"kernel": "rbf", "c": 1, "shape": "moons"}),
    "forest": ("forest", {}),
}

CALL_WORKER = """(message) => new Promise((resolve, reject) => {
  window.worker ??= new Worker("worker.mjs", {type: "module"});
  worker.onmessage = ({data}) => (data.error ? reject(data.error) : resolve(data.value));
  worker.postMessage(message);
})"""

TIMER_CODE = """
from time import perf_counter

def measure_ms(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return 1e3 * (perf_counter() - start)
"""

# The plain refit and the lab's whole response, including JSON, alternate in one worker.
DRAG_CODE = """
import json, math, pyml
from pyml.bridge import Bridge

def time_drag(case, lab, values, move_count):
    bridge, points, times = Bridge(), pyml.run(lab, **values)["points"].tolist(), []
    for move in range(-10, move_count):  # The first ten warm up.
        points[0][:2] = round(3 * math.sin(move / 8), 2), round(3 * math.cos(move / 8), 2)
        request = json.dumps(
            {"lab": lab, "values": values | {"points": points}, "is_interactive": True}
        )
        plain_ms = measure_ms(refit_model, case, points)
        times.append([plain_ms, measure_ms(bridge.handle, request, b"")])
    return json.dumps(times[10:])
"""


@contextmanager
def open_stock_python(playwright, site):
    files = make_stock_site() | {
        "index.html": b"<!doctype html>",
        "worker.mjs": (SCRIPT_DIRECTORY / "worker.mjs").read_bytes(),
        WHEEL_NAME: site[f"wheels/{WHEEL_NAME}"],
    }
    with Server(files) as server, launch_chromium(playwright) as browser:
        page = browser.new_page()
        page.goto(server.url)

        def run_code(code, packages=(), wheel=None):
            return page.evaluate(
                CALL_WORKER, {"code": code, "packages": list(packages), "wheel": wheel}
            )

        run_code(TIMER_CODE)
        yield run_code


def read_script(name):
    return (SCRIPT_DIRECTORY / f"{name.replace('-', '_')}.py").read_text(encoding="utf-8")


def measure_drag(run_python, page, case, move_count):
    lab_id, settings = DRAG_CASES[case]
    lab = find_lab(lab_id)
    values = inputs.make_200_point_values(lab) | settings
    run_python(read_script("refits") + DRAG_CODE, wheel=WHEEL_NAME)
    times = json.loads(run_python(f"time_drag({case!r}, {lab.id!r}, {values}, {move_count})"))
    plain_ms, pyml_ms = np.median(times, axis=0)
    open_lab(page, lab, values)
    drag_point(page, move_count)
    latency_ms = np.median(compute_latencies(take_responses(page)))
    return [case, plain_ms, pyml_ms, plain_ms / pyml_ms, latency_ms, plain_ms / latency_ms]


def measure_training(run_python, page, lab):
    """Neither side's time includes its imports."""
    values = inputs.make_default_values(lab)
    if lab.id == "own-data":
        csv = make_passengers().to_csv(index=False)
        run_python(read_script(lab.id), packages=["pandas"])
        plain_ms = run_python(f"measure_ms(main, {csv!r})")
        open_lab(page, lab, values)
        file = {"name": "passengers.csv", "mimeType": "text/csv", "buffer": csv.encode()}
        page.set_input_files(".file-input input[type=file]", file)
        wait_for_responses(page)
        wait_until_idle(page)
        take_responses(page)
        page.click(".tabs [value=compare]")
        wait_until_idle(page)
        responses = take_responses(page)
    else:
        run_python(read_script(lab.id))
        plain_ms = run_python(f"measure_ms(main, {values['seed']})")
        open_lab(page, lab, inputs.make_default_values(lab), until_idle=False)
        responses = open_lab(page, lab, values)
    first = next(response for response in responses if response["progress"] > 0)
    first, end = (
        response["layoutTime"] - responses[0]["requestTime"] for response in (first, responses[-1])
    )
    return [lab.id, plain_ms / 1e3, first / 1e3, end / 1e3, plain_ms / end]


def make_report(playwright, site, labs, move_count):
    with (
        open_stock_python(playwright, site) as run_python,
        open_timed_page(playwright, site) as page,
    ):
        # These come first, so that their plain scripts run before pyml is installed.
        training_rows = [
            measure_training(run_python, page, find_lab(lab))
            for lab in TRAINING_LABS
            if lab in labs
        ]
        drag_rows = [
            measure_drag(run_python, page, case, move_count)
            for case in DRAG_CASES
            if DRAG_CASES[case][0] in labs
        ]
    drag_headers = ["A moved point, medians", "plain ms", "pyml in that worker ms", "x faster"]
    drag_headers += ["input to picture ms", "x faster"]
    training_headers = ["To the end", "plain s", "first result s", "end s", "x faster"]
    tables = [(drag_rows, drag_headers), (training_rows, training_headers)]
    return "\n\n".join(tabulate(*table, "github", floatfmt=".2f") for table in tables if table[0])
