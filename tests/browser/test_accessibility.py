"""WCAG 2.2 AA, as far as axe-core and a script can tell.

A lab's first tab is checked in one theme. PYML_THOROUGH=1 checks every tab in both.
"""

import pytest
from playwright.sync_api import expect

from pyml.registry import find_lab
from pyml_site.bundler import CHECKOUT
from support.browser import TIMEOUT_MS, open_url, run_code, wait_until_idle
from support.scenes import LAB_IDS, LONG_LABS, THOROUGH

THEMES = ("dark", "light")
AXE_SOURCE = (CHECKOUT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
RUN_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const options = {runOnly: tags, resultTypes: ["violations"], iframes: false, preload: false};
  const {violations} = await axe.run(options);
  return violations.map(({id, nodes: [{html, failureSummary}]}) =>
    `${id}: ${html.slice(0, 200)} ${failureSummary}`);
}"""


def find_violations(page, themes=THEMES):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SOURCE)
    violations = []
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        page.wait_for_selector(f"html[data-theme={theme}]")
        violations += [f"{theme} {violation}" for violation in page.evaluate(RUN_AXE)]
    return violations


@pytest.mark.parametrize("lab", LAB_IDS)
def test_lab_has_no_violations_and_fits_at_double_zoom(open_lab, lab):
    page, tabs = open_lab(lab, waits_for_idle=THOROUGH or lab not in LONG_LABS), find_lab(lab).tabs
    if not THOROUGH and lab != "knn":  # Listings are all alike, and slow to check.
        page.locator(".code .source").evaluate_all("all => all.forEach(e => { e.hidden = true })")
    violations = find_violations(page, THEMES if THOROUGH else [THEMES[LAB_IDS.index(lab) % 2]])
    # The lesson and the code are the same on every tab.
    page.locator(".reading").evaluate("reading => { reading.hidden = true }")
    other_tabs = page.locator(f".tabs[data-value={tabs}] [aria-pressed=false]").element_handles()
    for tab in other_tabs if THOROUGH else []:
        tab.click()
        wait_until_idle(page)
        violations += find_violations(page)
    page.emulate_media(color_scheme="light")
    page.locator(".reading").evaluate("reading => { reading.hidden = false }")
    assert violations == []
    page.set_viewport_size({"width": 640, "height": 360})
    assert page.evaluate("document.documentElement.scrollWidth") <= 640


def test_other_pages_and_states_have_no_violations(open_page, server):
    page = open_page("knn")
    run_code(page, "print(1)\nnope")
    page.click("[data-task=memory]")
    violations = find_violations(page)
    page.click("[data-action=share]")
    for summary in page.locator("dialog summary").all():
        summary.click()
    violations += find_violations(page)
    for route in (
        "",
        "exercises",
        "exercise-knn",
        "teachers",
        "privacy",
        "glossary",
        "work",
        "check",
    ):
        open_url(page, f"{server.url}#/{route}")
        page.wait_for_selector("main :is(.card, .stage)" if "exercise" in route else "main h1")
        violations += find_violations(page)
    open_url(page, f"{server.url}#/hand-in")
    page.wait_for_selector("[data-ready=true]", timeout=TIMEOUT_MS)
    assert violations + find_violations(page, ["light"]) == []


def test_changed_result_reaches_the_live_region(open_lab):
    page = open_lab("roc")
    page.wait_for_timeout(1000)
    page.locator("[data-preset=reversed]").press("Enter")
    expect(page.locator(".spoken[aria-live]")).to_contain_text("AUC: 0.000")
