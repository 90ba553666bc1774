"""Times first and return visits to this site and to stock Pyodide, interleaved."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tabulate import tabulate

from pyml_site.bundler import CHECKOUT
from pyml_site.wheels import fetch_wheels
from support.browser import launch_chromium, wait_for_state, wait_until_idle
from support.server import Server, compress_gzip, read_directory

STOCK_PAGE = b"""<!doctype html><script>
new Worker("stock.mjs", {type: "module"}).onmessage = () => {
  document.documentElement.dataset.state = "live";
};
</script>"""

STATE_TIMER = """
window.stateTimes = {};
new MutationObserver(() => {
  stateTimes[document.documentElement.dataset.state] ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]});
"""


def make_stock_site():
    return {
        **read_directory(CHECKOUT / "node_modules" / "pyodide"),
        **{wheel.file_name: wheel.path.read_bytes() for wheel in fetch_wheels()},
        "stock.mjs": Path(__file__).with_name("stock.mjs").read_bytes(),
        "index.html": STOCK_PAGE,
    }


def load_page(browser, url):
    page = browser.new_page()
    page.add_init_script(STATE_TIMER)
    page.wait_for_timeout(1000)  # Until the browser has started or the last page has closed.
    page.goto(url)
    wait_for_state(page, "live")
    return page, page.evaluate("stateTimes")


def measure_startup(playwright, files, route, megabits):
    """Time a first visit with a new profile, and a return visit in a new tab."""
    with (
        TemporaryDirectory() as profile,
        Server(files, megabits) as server,
        launch_chromium(playwright, profile=profile) as browser,
    ):
        page, state_times = load_page(browser, server.url + route)
        preview_paths = [path for path in server.requests if path.startswith(("index", "labs/"))]
        preview_paths = [path for path in preview_paths if "-more." not in path]  # Fetched later.
        metrics = {
            "picture s": state_times.get("preview", 0) / 1e3,
            "picture kB": sum(len(compress_gzip(files[path])) for path in preview_paths) / 1e3,
            "live s": state_times["live"] / 1e3,
            "live MB": server.bytes_sent / 1e6,
        }
        if route:
            wait_until_idle(page)
        (python,) = (worker for worker in page.workers if not worker.url.startswith("blob:http"))
        metrics["memory MB"] = python.evaluate("memorySize()") / 1e6
        page.close()
        return metrics | {"return s": load_page(browser, server.url + route)[1]["live"] / 1e3}


def make_report(playwright, site, labs, run_count, megabits):
    stock = make_stock_site()
    for path, contents in [*stock.items(), *site.items()]:
        if not path.endswith((".bin", ".whl", ".zip")):
            compress_gzip(contents)  # Fills the cache, so that no run includes it.
    cases = {"stock, iris fitted": (stock, ""), **{lab: (site, f"#/{lab}") for lab in labs}}
    samples = {name: [] for name in cases}
    for _ in range(run_count):
        for name, (files, route) in cases.items():
            samples[name].append(measure_startup(playwright, files, route, megabits))

    rows = []
    link = f"Start-up, {f'{megabits} Mbit/s' if megabits else 'loopback'}"
    for name, case_samples in samples.items():
        row = {
            key: median(metrics[key] for metrics in case_samples) or None for key in case_samples[0]
        }
        baseline = rows[0] if rows else row
        speedups = {
            f"{key}: x sooner": baseline[f"{key} s"] / row[f"{key} s"] for key in ("live", "return")
        }
        rows.append({link: name, **row, **speedups})
    return tabulate(rows, "keys", tablefmt="github", floatfmt=".2f")
