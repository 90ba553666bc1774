"""Start-up and on-demand loading of modules."""

import re

from playwright.sync_api import expect

from support.browser import get_python_worker, read_figure, wait_for_state, wait_until_idle
from support.packs import get_requested_packs
from support.scenes import requires_thorough
from support.server import FAULTS


@requires_thorough
def test_navigation_uses_one_worker_and_one_origin(new_page, server):
    page = new_page()
    requested_urls = []
    page.context.on("request", lambda request: requested_urls.append(request.url))
    page.goto(f"{server.url}#/roc")
    wait_until_idle(page)
    assert get_requested_packs(server.requests) == ["interpreter", "numpy", "pyml", "stdlib"]
    assert server.bytes_sent <= 8e6
    worker = get_python_worker(page)
    for lab in ("digits", "iris", "rock-paper-scissors"):
        page.goto(f"{server.url}#/{lab}")
        page.wait_for_selector(f"html[data-lab={lab}] .stage")
        wait_until_idle(page)
    assert get_python_worker(page) is worker
    assert get_requested_packs(server.requests) == [
        "interpreter",
        "numpy",
        "pyml",
        "sklearn",
        "stdlib",
    ]
    assert all(url.startswith((server.url, "blob:", "data:")) for url in requested_urls)
    assert not [url for url in requested_urls if re.search(r"\.(whl|zip)\b", url[:200])]


def test_input_is_queued_and_progress_counts_bytes_while_python_loads(new_page, server):
    gate = server.block_requests("python/numpy")
    page = new_page()
    page.goto(f"{server.url}#/roc")
    page.click("[data-preset=perfect]")
    page.click("[data-action=add_blue]")
    page.click("[data-action=add_blue]")
    sizes = {path[7:].partition(".")[0]: len(file) for path, file in server.files.items()}
    loaded_size = sizes["interpreter"] + sizes["stdlib"]
    expect(page.locator(".status progress")).to_have_js_property("value", loaded_size)
    expect(page.locator(".status progress")).to_have_js_property(
        "max", loaded_size + sizes["numpy"] + sizes["pyml"] + sizes["lab-roc"]
    )
    expect(page.locator("html")).to_have_attribute("data-state", "preview")
    gate.set()
    wait_until_idle(page)
    assert page.locator(".point.tone-blue").count() == 8
    assert read_figure(page, "AUC") != "0.861"


def test_a_numpy_lab_does_not_wait_for_scikit_learn(new_page, server):
    server.block_requests("python/sklearn")
    page = new_page()
    page.goto(f"{server.url}#/iris")
    wait_for_state(page, "preview")
    page.goto(f"{server.url}#/roc")
    page.wait_for_selector("html[data-lab=roc] .stage")
    wait_until_idle(page)


def test_stalled_download_times_out(new_page, server):
    server.block_requests("python/numpy")
    page = new_page()
    page.clock.install()
    page.goto(f"{server.url}#/roc")
    page.wait_for_selector("progress")
    page.clock.fast_forward(31_000)
    wait_for_state(page, "error")


def test_worker_restarts_after_a_crash(new_page, server):
    page = new_page()
    page.goto(f"{server.url}#/roc")
    page.click("[data-preset=reversed]")
    wait_until_idle(page)
    get_python_worker(page).evaluate(
        "void setTimeout(() => dispatchEvent(new Event('unhandledrejection')), 50)"
    )
    expect(page.locator("iframe")).to_have_count(0)
    page.click("[data-action=add_red]")
    wait_until_idle(page)
    assert page.locator(".point").count() == 13
    # The new red point is above 3 blue ones, of 42 pairs.
    assert read_figure(page, "AUC") == "0.071"


def test_missing_webassembly_shows_an_error_and_the_preview(new_page, server):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(f"{server.url}#/roc")
    expect(page.get_by_role("alert")).to_contain_text("no WebAssembly")
    assert read_figure(page, "AUC") == "0.861"


def test_file_url_suggests_pyml_serve(new_page, site, tmp_path):
    (tmp_path / "index.html").write_bytes(site["index.html"])
    page = new_page()
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("pyml serve")


def test_truncated_page_offers_a_retry(new_page, server):
    server.faults["index"] = FAULTS["cut off"]
    page = new_page()
    page.goto(server.url)
    expect(page.get_by_role("link", name="Retry")).to_be_visible(timeout=10_000)


# An init script for the sandbox's frame. iPads report "MacIntel", and only touch tells them apart.
EMULATE_IPAD = """{
  Object.defineProperty(navigator, "maxTouchPoints", {value: 5});
  const prelude = `Object.defineProperty(navigator, "platform", {get() {
    (self.seenTouchPoints ??= []).push(navigator.maxTouchPoints ?? null);
    return "MacIntel";
  }});`;
  if (window !== top) {
    window.Blob = class extends Blob {
      constructor(parts, options) { super([prelude, ...parts], options); }
    };
  }
}"""


def test_pyodide_detects_an_ipad_each_time_that_it_checks(new_page, server):
    page = new_page()
    page.add_init_script(EMULATE_IPAD)
    page.goto(f"{server.url}#/roc")
    wait_until_idle(page)
    seen_touch_points = get_python_worker(page).evaluate("seenTouchPoints")
    assert len(seen_touch_points) >= 2
    assert set(seen_touch_points) == {5}
