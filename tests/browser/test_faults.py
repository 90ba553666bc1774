"""Bad files, a killed worker, and long use. PYML_THOROUGH=1 runs the full matrix and the soak."""

from itertools import cycle, product

import pytest
from playwright.sync_api import expect

from support.browser import TIMEOUT_MS, get_python_worker, read_figure, wait_for_state
from support.cache import match_urls, wait_until_cached
from support.scenes import THOROUGH
from support.server import FAULTS

PACKS = ["interpreter", "stdlib", "numpy", "pyml", "lab-roc", "unpack", "worker"]
STARTUP_FILES = [*(f"python/{name}." for name in PACKS), "labs/roc.", "labs/roc-en."]
ROUTES_BY_LAZY_FILE = {
    "python/sklearn.": "iris",
    "python/pandas.": "own-data",
    "python/matplotlib.": "python",
    "labs/editor.": "python",
    "labs/glossary-en.": "glossary",
    "labs/teachers-en.": "teachers",
}


def list_fault_cases(files):
    return list(product(files, FAULTS) if THOROUGH else zip(list(files)[::2], cycle(FAULTS)))


@pytest.mark.parametrize(("path_prefix", "fault"), list_fault_cases(STARTUP_FILES))
def test_faulty_startup_file_shows_an_error_and_retry_succeeds(
    new_page, server, path_prefix, fault
):
    server.faults[path_prefix] = FAULTS[fault]
    page = new_page()
    page.goto(f"{server.url}#/roc?scores=0.2,0.8&labels=1,0")
    wait_for_state(page, "error")
    expect(page.get_by_role("alert")).to_contain_text("A file")
    server.faults.clear()
    page.click("[data-action=retry]")
    wait_for_state(page, "live")
    assert read_figure(page, "AUC") == "0.000"


@pytest.mark.parametrize(("path_prefix", "fault"), list_fault_cases(ROUTES_BY_LAZY_FILE))
def test_faulty_lazy_file_shows_an_error_and_retry_succeeds(new_page, server, path_prefix, fault):
    server.faults[path_prefix] = FAULTS[fault]
    page = new_page()
    page.goto(f"{server.url}#/{ROUTES_BY_LAZY_FILE[path_prefix]}")
    expect(page.locator(".problem")).to_contain_text("A file", timeout=TIMEOUT_MS)
    server.faults.clear()
    page.click("[data-action=retry]")
    recovered_selector = ".cm-content, .glossary dt, .document h1, html[data-state=live] .stage"
    page.wait_for_selector(recovered_selector, timeout=TIMEOUT_MS)
    expect(page.locator(".problem")).to_have_count(0)


@pytest.mark.parametrize("fault", ["missing", "too many requests", "cut off", "filter page"])
def test_faulty_index_falls_back_to_the_cache_but_a_filter_page_does_not(open_page, server, fault):
    server.max_age = 0
    page = open_page("")
    wait_until_cached(page, match_urls("index.html"))
    server.faults["index"] = FAULTS[fault]
    page.reload()
    expect(page.locator("body")).to_contain_text(
        "Blocked" if fault == "filter page" else "hands on"
    )


def test_worker_crash_during_training_preserves_state(new_page, server):
    page = new_page()
    page.goto(f"{server.url}#/tree-depth?seed=3")
    page.fill("#notes", "kept")
    page.wait_for_selector("[data-action=stop]", timeout=TIMEOUT_MS)
    get_python_worker(page).evaluate("dispatchEvent(new Event('unhandledrejection'))")
    expect(page.locator(".problem")).to_contain_text("stopped unexpectedly")
    page.click("[data-action=retry]")
    wait_for_state(page, "live")
    expect(page.locator("[data-value=seed] input")).to_have_value("3")
    expect(page.locator("#notes")).to_have_value("kept")


REFIT = """async (times) => {
  const slider = document.querySelector("[data-value=k] input");
  const root = document.documentElement;
  for (let time = 0; time < times; time++) {
    slider.value = 1 + ((Number(slider.value) + 6) % 30);
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    do await new Promise((resolve) => setTimeout(resolve));
    while (root.dataset.state !== "live");
  }
}"""

RECORD_MEMORY_GROWTH = """() => {
  const {grow} = WebAssembly.Memory.prototype;
  self.grown = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.grown += pages;
    return grow.call(this, pages);
  };
}"""


def assert_no_memory_growth(page, workload):
    session = page.context.new_cdp_session(page)

    def measure_memory():
        page.wait_for_timeout(600)
        session.send("HeapProfiler.collectGarbage")
        usage = session.send("Runtime.getHeapUsage")
        byte_count = usage["usedSize"] + usage["backingStorageSize"]
        return byte_count, session.send("Memory.getDOMCounters")

    heap_size, counters = measure_memory()
    get_python_worker(page).evaluate(RECORD_MEMORY_GROWTH)
    workload()
    final_heap_size, final_counters = measure_memory()
    print(f"page: {heap_size / 1e6:.1f} MB, then {final_heap_size / 1e6:.1f} MB")
    assert final_heap_size < heap_size + 1.5e6
    assert final_counters["nodes"] < counters["nodes"] + 500
    assert final_counters["jsEventListeners"] < counters["jsEventListeners"] + 100
    assert get_python_worker(page).evaluate("grown") == 0


def test_refits_do_not_grow_memory(open_page):
    page = open_page("knn")
    page.evaluate(REFIT, 100)
    assert_no_memory_growth(page, lambda: page.evaluate(REFIT, 2000 if THOROUGH else 100))


def test_the_camera_does_not_grow_memory(open_page):
    page = open_page("rock-paper-scissors", permissions=["camera"])
    page.get_by_role("button", name="Start camera").click()
    expect(page.locator("[aria-label^='Delete snapshot']")).to_have_count(0)
    for button in page.locator("[aria-label^='Take a snapshot']").all():
        button.click()
    page.wait_for_timeout(3000)
    assert_no_memory_growth(page, lambda: page.wait_for_timeout(600_000 if THOROUGH else 6000))
    expect(page.locator(".viewfinder")).to_contain_text("Rock")
