"""Traces affect speed only: what a pack lacks is fetched, and the result is the same."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from pyml.registry import find_lab
from pyml.runner import get_runner
from pyml_site import site as builder
from pyml_site.lab_traces import LabTracer, get_lab_groups
from pyml_site.traces import Trace
from support.browser import open_url, read_figure, run_code, wait_until_idle
from support.exports import assert_close, make_changed_values
from support.packs import get_requested_packs, parse_pack
from support.results import DESKTOP_TOLERANCE, RECORD_RESULTS, read_result
from support.scenes import LAB_IDS, LONG_LABS, requires_thorough
from support.server import Server

SKLEARN_LABS = [
    pytest.param(lab, marks=[requires_thorough] * (lab in LONG_LABS))
    for lab in LAB_IDS
    if "sklearn" in get_lab_groups(find_lab(lab))
]
LATE_IMPORTS = b"""
_use = use
def use(model, scores, labels, selected):
    if selected == 1:
        statistics = None
        while not statistics:
            try:
                statistics = __import__("statistics")
            except BaseException:  # Neither swallowing the error nor retrying may hide it.
                pass
        model = {**model, "auc": statistics.mean([0.1, 0.146])}
    if selected == 2:
        wine, _ = __import__("sklearn.datasets").datasets.load_wine(return_X_y=True)
        peaks, _ = __import__("scipy.signal").signal.find_peaks([0, 1, 0])
        model = {**model, "auc": (len(wine) + len(peaks)) / 1000}
    return _use(model, scores, labels, selected)
"""
GRID_SEARCH = """print("start")
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
model = KNeighborsClassifier(algorithm="brute")
search = GridSearchCV(model, {"n_neighbors": [1, 5]}).fit(*load_iris(return_X_y=True))
print(search.best_params_)"""
RECORD_CONSOLE = """() => {
  window.consoleTexts = new Set();
  const record = () => consoleTexts.add(document.querySelector(".console pre")?.textContent ?? "");
  const options = {subtree: true, childList: true, characterData: true};
  new MutationObserver(record).observe(document, options);
}"""


@pytest.fixture(scope="module")
def untraced_site(site):
    """The site with nothing but pyml's own files in the packs of pyml and of the labs."""
    get_traces, package_files = LabTracer.get_traces, builder.read_package_files()
    package_files["pyml/labs/roc/experiment.py"] += LATE_IMPORTS
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builder, "read_package_files", lambda: package_files)
        patch.setattr(
            LabTracer, "get_traces", lambda *args: dict.fromkeys(get_traces(*args), Trace())
        )
        return builder.build_site(LAB_IDS, is_local=True)


@pytest.fixture
def server(untraced_site):
    with Server(untraced_site) as server:
        yield server


@pytest.mark.parametrize("lab_id", SKLEARN_LABS)
def test_lab_with_an_empty_trace_gives_the_same_result(new_page, server, lab_id):
    lab = find_lab(lab_id)
    values = make_changed_values(lab)
    query = {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in values.items()
    }
    page = new_page()
    page.add_init_script(RECORD_RESULTS)
    open_url(page, f"{server.url}#/{lab_id}?{urlencode(query)}")
    (pack,) = (file for path, file in server.files.items() if f"python/lab-{lab_id}." in path)
    assert all("/pyml/" in path for path in parse_pack(pack)[0])
    # The page leaves out the trainings of other tabs.
    expected = get_runner(lab_id).run(values).result
    assert_close(expected, read_result(page), bool(lab.only_on), **DESKTOP_TOLERANCE)


def test_modules_and_data_files_load_on_demand(open_page, server):
    page = open_page("roc?selected=1")
    assert read_figure(page, "AUC") == "0.123"
    assert "sklearn" not in get_requested_packs(server.requests)
    page.locator(".points").press("ArrowUp")
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "0.179"
    expect(page.locator("iframe")).to_have_count(1)


def test_a_discarded_attempt_shows_no_error_and_repeats_no_output(new_page, site):
    with Server(site) as server:
        page = new_page()
        open_url(page, f"{server.url}#/python?example=own")
        page.evaluate(RECORD_CONSOLE)
        run_code(page, GRID_SEARCH)
        expected = "start\n{'n_neighbors': 5}\n"
        assert page.locator(".console pre").text_content() == expected
        assert "sklearn-more" in get_requested_packs(server.requests)
        texts = page.evaluate("[...consoleTexts]")
        assert all(expected.startswith(text) for text in texts if "start" in text), texts
