"""`pyml build` with an empty cache, here and in another checkout."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from pyml_site.bundler import CHECKOUT


def time_builds(checkout):
    """Return the seconds of the first build and of the second. `checkout` needs its .venv."""
    scripts = checkout / ".venv" / ("Scripts" if os.name == "nt" else "bin")
    durations = []
    with tempfile.TemporaryDirectory() as directory:
        command = [scripts / "pyml", "build", "--out", Path(directory, "site")]
        environment = os.environ | {"PYML_CACHE": str(Path(directory, "cache"))}
        for _ in range(2):
            start = time.perf_counter()
            subprocess.run(command, env=environment, check=True, capture_output=True)
            durations.append(time.perf_counter() - start)
    return durations


def make_report(other_checkout):
    checkouts = {"other": other_checkout, "this": CHECKOUT}
    rows = [[name, *time_builds(path)] for name, path in checkouts.items() if path]
    rows = [[*row, rows[0][1] / row[1]] for row in rows]
    header = ["Checkout", "first build s", "second build s", "x sooner"]
    return tabulate(rows, header, tablefmt="github", floatfmt=".1f")
