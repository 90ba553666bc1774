"""Measures speed and accuracy. Run it on an otherwise idle machine."""

import argparse
import time
from pathlib import Path

from benchmarks import accuracy, baseline, first_build, native, response, startup, tables
from playwright.sync_api import sync_playwright

from pyml.registry import get_sorted_labs
from pyml_site.site import build_site
from support.scenes import LAB_IDS

PARTS = ["startup", "response", "plain", "native", "tables", "accuracy", "build"]
STARTUP_LABS = ["roc", "rock-paper-scissors", "digits", "iris"]  # Fastest and slowest to start.


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--labs", nargs="+", default=[])
    parser.add_argument("--runs", type=int, default=1, help="start-ups; the median is reported")
    parser.add_argument("--moves", type=int, default=60, help="inputs that are timed in each lab")
    parser.add_argument("--megabits", type=float, help="limit the link, for the start-ups")
    parser.add_argument("--against", type=Path, help="another checkout, for the first build")
    options = parser.parse_args()
    labs = [lab.id for lab in get_sorted_labs(options.labs or LAB_IDS)]
    site = build_site(LAB_IDS)
    with sync_playwright() as playwright:
        parts = {
            "startup": lambda: startup.make_report(
                playwright, site, options.labs or STARTUP_LABS, options.runs, options.megabits
            ),
            "response": lambda: response.make_report(playwright, site, labs, options.moves),
            "plain": lambda: baseline.make_report(playwright, site, labs, options.moves),
            "native": lambda: native.make_report(labs),
            "tables": tables.make_report,
            "accuracy": accuracy.make_report,
            "build": lambda: first_build.make_report(options.against),
        }
        for name in options.parts:
            start = time.perf_counter()
            print(parts[name]())
            print(f"({name}: {time.perf_counter() - start:.0f} s)\n", flush=True)


if __name__ == "__main__":
    main()
