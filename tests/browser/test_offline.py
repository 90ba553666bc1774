"""The offline cache, release updates, and contexts without a service worker or storage."""

import re

import pytest
from playwright.sync_api import expect

from pyml.lab import Lab
from pyml_site.site import build_site
from support.browser import (
    TIMEOUT_MS,
    launch_chromium,
    open_url,
    read_figure,
    run_code,
    wait_for_state,
    wait_until_idle,
)
from support.cache import GET_CACHED_URLS, match_urls, wait_until_cached
from support.scenes import LAB_IDS, requires_thorough
from support.server import FAULTS, Server


@pytest.fixture
def server(site):
    with Server(site) as server:
        server.max_age = 0  # The tests must not pass because of the HTTP cache.
        yield server


@pytest.fixture(scope="module")
def next_release():
    read_texts = Lab.read_texts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lab, "read_texts", lambda *args: read_texts(*args) | {"hint": "Release B"})
        return build_site(LAB_IDS, is_local=True)


def prepare_offline(page):
    page.click("[data-action=prepare-offline]")
    page.wait_for_selector("html[data-offline=ready]", timeout=TIMEOUT_MS)


def test_used_files_are_cached(open_page, server):
    page = open_page("roc")
    wait_until_cached(page, match_urls("index.html", "lab-roc."))
    server.is_down = True
    page.reload()
    wait_until_idle(page)
    assert page.locator("html").get_attribute("data-offline") is None
    page.goto(f"{server.url}#/knn")
    expect(page.get_by_role("alert")).to_contain_text("Check the connection")


def test_prepare_offline_caches_every_lab(open_page, server):
    page = open_page("")
    button = page.locator("[data-action=prepare-offline]")
    estimated_megabytes = int(re.search(r"\((\d+) MB", button.inner_text())[1])
    gate = server.block_requests("python/numpy.")
    button.click()
    expect(button).to_contain_text(re.compile(r"[\d.]+ of [\d.]+ MB"))
    gate.set()
    page.wait_for_selector("html[data-offline=ready]", timeout=TIMEOUT_MS)
    assert estimated_megabytes == pytest.approx(server.bytes_sent / 1e6, rel=0.15)

    server.is_down = True
    later_page = page.context.new_page()
    page.close()
    for lab in LAB_IDS:
        later_page.goto(f"{server.url}#/{lab}?lang=de")
        later_page.wait_for_selector(f"html[data-lab={lab}][data-offline=ready] .stage")
        wait_for_state(later_page, "live")
    open_url(later_page, f"{server.url}#/python")
    run_code(later_page, "import scipy.signal\nprint('da')")
    expect(later_page.locator(".console")).to_have_text("da")
    later_page.click("[href='licences.txt']")
    expect(later_page.locator("body")).to_contain_text("MIT License")


def test_cache_is_verified_before_reporting_ready(open_page, server):
    page = open_page("")
    server.faults["python/lab-roc."] = FAULTS["altered"]
    page.click("[data-action=prepare-offline]")
    expect(page.get_by_role("alert")).to_contain_text("altered", timeout=TIMEOUT_MS)
    assert page.locator("html").get_attribute("data-offline") is None
    server.faults.clear()
    prepare_offline(page)

    (evicted_url,) = (url for url in page.evaluate(GET_CACHED_URLS) if "lab-roc." in url)
    page.evaluate(
        "async url => (await caches.open((await caches.keys())[0])).delete(url)", evicted_url
    )
    page.reload()
    expect(page.locator("[data-action=prepare-offline]")).to_have_text("Save offline (1 MB)")
    server.requests.clear()
    prepare_offline(page)
    assert [path for path in server.requests if ".bin" in path] == [
        evicted_url.removeprefix(server.url)
    ]


def test_new_release_neither_interrupts_nor_mixes_with_the_old(open_page, server, next_release):
    page = open_page("roc")
    wait_until_cached(page, match_urls("index.html", "lab-roc."))
    server.files = next_release
    server.requests.clear()

    newer_page = page.context.new_page()
    open_url(newer_page, f"{server.url}#/roc")
    expect(newer_page.locator(".guide")).to_contain_text("Release B")
    page.click("[data-preset=reversed]")
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "0.000"
    expect(page.locator(".guide")).not_to_contain_text("Release B")
    assert not [path for path in server.requests if path.startswith("python/")]

    # The server lacks the old release's next lab, so the page switches to the new release.
    page.goto(f"{server.url}#/knn")
    expect(page.locator(".guide")).to_contain_text("Release B")
    open_url(page, f"{server.url}#/roc")
    assert read_figure(page, "AUC") == "0.000"


def test_a_returning_visitor_gets_a_new_release_despite_the_http_cache(
    open_page, server, next_release
):
    server.max_age = 10**7
    page = open_page("")
    wait_until_cached(page, match_urls("index.html"))
    server.files = next_release
    later_page = page.context.new_page()
    later_page.goto(f"{server.url}#/roc")
    expect(later_page.locator(".guide")).to_contain_text("Release B")


@requires_thorough
def test_offline_cache_stays_complete_across_a_release(open_page, server, next_release):
    page = open_page("")
    prepare_offline(page)
    server.files = next_release
    server.faults["labs/knn-de"] = FAULTS["missing"]
    server.requests.clear()
    page.reload()
    wait_until_cached(page, lambda _: any("labs/knn-de" in path for path in server.requests))
    server.is_down = True
    page.reload()
    open_url(page, f"{server.url}#/knn?lang=de")
    expect(page.locator(".guide")).not_to_contain_text("Release B")

    server.is_down = False
    server.faults.clear()
    page.reload()
    page.wait_for_selector("html[data-offline=ready]", timeout=TIMEOUT_MS)
    current_urls = {server.url + path for path in [*next_release, "wants-all"]}
    wait_until_cached(page, lambda urls: set(urls) <= current_urls)
    server.is_down = True
    page.reload()
    expect(page.locator(".guide")).to_contain_text("Release B")
    assert not [path for path in server.requests if path.startswith("python/")]


def test_the_site_is_installable(playwright, server, tmp_path):
    with launch_chromium(playwright, profile=tmp_path) as context:
        page = context.new_page()
        page.goto(server.url)
        wait_until_cached(page, match_urls("index.html"))
        report = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert report["installabilityErrors"] == []


def test_plain_http_works_and_reports_missing_features(playwright, server):
    with launch_chromium(playwright, "--host-resolver-rules=MAP school.test 127.0.0.1") as browser:
        page = browser.new_page(locale="en")
        base_url = server.url.replace("127.0.0.1", "school.test")
        open_url(page, f"{base_url}#/roc?scores=0.2,0.8&labels=1,0")
        assert not page.evaluate("isSecureContext")
        page.click("[data-action=prepare-offline]")
        expect(page.get_by_role("alert")).to_contain_text("starts with https")
        page.goto(f"{base_url}#/check")
        expect(page.locator(".conclusion")).to_contain_text("with the limits", timeout=TIMEOUT_MS)
        expect(page.locator("[data-fine=false] strong")).to_have_text(["Offline copy", "Camera"])

        open_url(page, f"{base_url}#/roc")
        run_code(page, "import os\nos.abort()")
        server.is_down = True  # Python must restart from the packs that the page has in memory.
        run_code(page, "import os\nos.abort()")
        wait_until_idle(page)
        assert read_figure(page, "AUC") == "0.000"


def test_device_check_reports_pass_or_fail(open_page, new_page, server):
    page = open_page("check", viewport={"width": 1024, "height": 768})
    expect(page.locator(".conclusion")).to_have_text(re.compile("^Yes, pyml"), timeout=TIMEOUT_MS)
    expect(page.get_by_text("Check again")).to_be_in_viewport()
    restricted_page = new_page()
    restricted_page.add_init_script("delete globalThis.WebAssembly")
    restricted_page.goto(f"{server.url}#/check")
    expect(restricted_page.locator(".conclusion")).to_contain_text("No, Python")


BLOCK_STORAGE = """if (window !== top) {
  for (const name of ["localStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
  }
}"""


def test_embed_snippet_works_cross_origin_without_storage(open_page, new_page):
    teacher = open_page("rock-paper-scissors?k=1")
    teacher.click("[data-action=share]")
    with Server({"index.html": teacher.input_value("[name=snippet]").encode()}) as host_server:
        page = new_page(permissions=["camera"])
        page.add_init_script(BLOCK_STORAGE)
        page.goto(host_server.url.replace("127.0.0.1", "localhost"))
        frame = page.frame_locator("iframe").first
        expect(frame.locator("html")).to_have_attribute("data-state", "live", timeout=TIMEOUT_MS)
        expect(frame.locator("footer")).to_be_hidden()
        frame.get_by_role("button", name="Start camera").click()
        expect(frame.get_by_role("button", name="Stop camera")).to_be_visible()
        frame.locator("[data-value=k] input").press("ArrowRight")
        expect(frame.locator("main > .toast")).to_contain_text("does not let pyml save")
        k = frame.locator("[data-value=k] b").inner_text()
        page.wait_for_timeout(500)
        with page.context.expect_page() as popup:
            frame.locator("[data-action=new-tab]").click()
        expect(popup.value.locator("[data-value=k] b")).to_have_text(k)
        expect(popup.value.locator("footer")).to_be_visible()
