"""Invariants of every lab in the page."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from pyml.lab import Prediction
from pyml.registry import find_lab
from support.browser import wait_until_idle
from support.scenes import LAB_IDS, SAMPLED_LABS, TRAINED_LABS
from support.server import compress_gzip

FIND_OVERFLOWS = """() => [...document.querySelectorAll(".panel, .side, .guide, html")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent.slice(0, 40))"""
FIND_SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, input[type=range]")]
  .filter((control) => control.offsetWidth)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 80))"""


for_trained_labs = pytest.mark.parametrize("lab", TRAINED_LABS, indirect=True)
for_sampled_labs = pytest.mark.parametrize("lab", SAMPLED_LABS, indirect=True)


@pytest.fixture(params=LAB_IDS)
def lab(request):
    return find_lab(request.param)


@for_trained_labs
def test_each_tab_fits_each_screen_in_german(lab, open_lab):
    page = open_lab(lab.id, "de")
    for tab in lab.get_param(lab.tabs).options if lab.tabs else [None]:
        if tab:
            page.click(f".main-area .tabs [value={tab}]")
            wait_until_idle(page)
        for width, height in [(390, 844), (1024, 768), (1280, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            wait_until_idle(page)
            assert page.evaluate(FIND_OVERFLOWS) == [], (tab, width)
            assert page.evaluate(FIND_SMALL_TARGETS) == [], (tab, width)
            bottom = page.locator(".stage").evaluate("e => e.offsetTop + e.offsetHeight")
            assert width < 900 or bottom <= height, f"{tab} at {width} px reaches below the fold"
        texts = page.locator(
            ".guide, .side, .lesson, .stage:not(:has(.editor))"
        ).all_text_contents()
        prose = "".join(texts)
        for code in page.locator(".lesson code").all_text_contents():
            prose = prose.replace(code, "") if "**" in code else prose
        assert not re.findall(r"NaN|undefined|\[object|\{\w+[:}]|\*\*", prose)


@for_sampled_labs
def test_predictions_are_revealed_by_python(lab, open_lab):
    page = open_lab(lab.id)
    initial_solved_count = page.locator("[data-done=true]").count()
    for task in (task for task in lab.tasks if isinstance(task, Prediction)):
        page.click(f"[data-task={task.id}]")
        expect(page.locator("[data-action=reveal]")).to_be_disabled()
        page.click(f"[data-guess='{task.options[0]}']")
        page.click("[data-action=reveal]")
        expect(page.locator(".outcome")).to_contain_text(
            re.compile("Right|Not quite"), timeout=60_000
        )
    page.wait_for_timeout(1100)  # A solution must persist this long to count.
    prediction_count = sum(isinstance(task, Prediction) for task in lab.tasks)
    assert page.locator("[data-done=true]").count() == initial_solved_count + prediction_count


@for_sampled_labs
def test_presets_are_restored_from_a_link(lab, open_lab):
    for name, values in lab.presets.items():
        explicit_values = {key: value for key, value in values.items() if value is not None}
        query = {
            key: value if isinstance(value, str) else json.dumps(value)
            for key, value in explicit_values.items()
        }
        page = open_lab(f"{lab.id}?{urlencode(query)}")
        assert not page.locator(".toast", has_not_text="solved task").count()
        for button in page.locator(f"[data-preset={name}]").all():
            expect(button).to_have_attribute("aria-pressed", "true")


def test_preview_is_small_and_shows_the_code_beside_the_plot_without_python(lab, new_page, server):
    server.block_requests("python/")
    page = new_page(locale="de", viewport={"width": 1024, "height": 768})
    page.goto(f"{server.url}#/{lab.id}")
    page.wait_for_selector(
        f"html[data-lab={lab.id}][data-state=preview] .stage :is(.plot svg, img, table)"
    )
    expect(page.locator(".lesson .prose")).not_to_be_empty()
    requested_paths = [path for path in server.requests if not path.startswith("python/")]
    assert sum(len(compress_gzip(server.files[path])) for path in requested_paths) <= 150_000

    file = lab.algorithm.path if lab.algorithm else lab.directory / "experiment.py"
    if lab.program:
        file = lab.directory / "examples" / f"{lab.get_param(lab.tabs).default}.py"
    assert page.locator(".listing code").text_content() == file.read_text(encoding="utf-8")
    if lab.algorithm:
        page.click("[data-action=show-code]")
        for selector in (".invitation", "[data-action=run]", "[data-main-plot]"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".invitation code")).to_have_text(lab.algorithm.suggestion)


FIND_CLIPPED_TEXTS = """() => [...document.querySelectorAll(".table, .side, .gallery [type=text]")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.value ?? box.textContent.slice(0, 40))"""
GET_ROW_HEIGHTS = "rows => rows.map((row) => row.offsetHeight)"


@pytest.mark.parametrize(
    "address", ["k-means", "tree?mode=cards", "features", "screening", "rock-paper-scissors", "knn"]
)
def test_nothing_is_clipped_in_a_wide_system_font(new_page, server, address):
    server.block_requests("python/")
    page = new_page(locale="de", viewport={"width": 1024, "height": 768})
    page.goto(f"{server.url}#/{address}")
    page.wait_for_selector(".stage .panel")
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans, Verdana'")
    assert page.evaluate(FIND_CLIPPED_TEXTS) == []
    assert all(
        height < 36 for height in page.locator(".stage tbody tr").evaluate_all(GET_ROW_HEIGHTS)
    )
