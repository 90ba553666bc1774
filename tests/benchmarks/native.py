"""Times `pyml.run` and the command line."""

import subprocess
import sys
import time
from functools import partial

import numpy as np
from benchmarks import inputs
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import pyml
from pyml.registry import find_lab
from pyml.runner import get_runner


def measure_ms(function):
    start = time.perf_counter()
    function()
    return 1e3 * (time.perf_counter() - start)


def run_command(*arguments):
    subprocess.run([sys.executable, "-m", "pyml", *arguments], check=True, capture_output=True)


def measure_lab(lab):
    cells = [lab.id]
    get_runner(lab.id)  # Imports count in the command's columns.
    for settings, lists in [
        (inputs.make_default_values(lab), {}),
        (inputs.make_largest_settings(lab), inputs.make_largest_lists(lab)),
    ]:
        if settings is None and not lists:
            return [*cells, None, None]
        get_runner.cache_clear()
        cells.append(measure_ms(partial(pyml.run, lab.id, **settings or {}, **lists)))
        options = [
            f"--set={name}={text}" for name, text in inputs.format_values(settings or {}).items()
        ]
        has_settings = settings is not None
        cells.append(
            measure_ms(partial(run_command, "run", lab.id, *options)) if has_settings else None
        )
    return cells


def make_report(labs):
    rows = [
        [name, None, measure_ms(partial(run_command, name)), None, None]
        for name in ("--help", "list")
    ]
    rows += [measure_lab(find_lab(lab)) for lab in labs]
    headers = ["Native", "pyml.run ms", "command ms", "largest: pyml.run ms", "command ms"]

    get_runner("roc")
    rng = np.random.default_rng()
    sizes = []
    for size in (100, 1_000_000):
        scores, labels = rng.random(size), rng.integers(0, 2, size)
        pyml_ms = measure_ms(lambda s=scores, y=labels: pyml.run("roc", scores=s, labels=y).result)
        sklearn_ms = measure_ms(partial(roc_auc_score, labels, scores))
        sizes.append([size, pyml_ms, sklearn_ms, sklearn_ms / pyml_ms])
    size_headers = ["roc, points", "pyml.run ms", "roc_auc_score ms", "x faster"]
    format_table = partial(tabulate, tablefmt="github", floatfmt=".1f")
    return f"{format_table(rows, headers)}\n\n{format_table(sizes, size_headers)}"
