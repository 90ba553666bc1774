"""Launch Chromium and drive the page through real input events."""

import os
import shutil

import pyml

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
TIMEOUT_MS = 180_000


def launch_chromium(playwright, *arguments, profile=None, prefers_shell=False):
    """Start the browser named by PYML_CHROMIUM, or the system's, or else Playwright's own.

    Chromium's headless shell has the same engine. Having no windows, it opens pages with less work.
    """
    names = ["chromium-headless-shell"] * prefers_shell + ["chromium"]
    path = os.environ.get("PYML_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    options = {"executable_path": path} if path else {"channel": "chromium"}
    if profile:
        return playwright.chromium.launch_persistent_context(
            profile, args=CHROMIUM_FLAGS, **options
        )
    return playwright.chromium.launch(args=[*CHROMIUM_FLAGS, *arguments], **options)


def wait_for_state(page, state):
    selector = f"html[data-state={state}], html[data-state=error]"
    page.wait_for_selector(selector, state="attached", timeout=TIMEOUT_MS)
    assert state == "error" or not page.locator(".problem").all_text_contents()


def wait_until_idle(page):
    """Wait until Python has responded to the current values and has no pending work."""
    page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_selector(
        "html[data-state=live] .status.ready[data-rough=false], html[data-state=error]",
        state="attached",
        timeout=TIMEOUT_MS,
    )
    problems = page.locator(".problem").all_text_contents()
    assert not problems, problems
    page.evaluate("new Promise(requestAnimationFrame)")


def get_centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def get_page_positions(locator, fractions):
    """Convert (x, y) fractions of the element's width and height to page coordinates."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in fractions]


def get_plane_positions(page, *fractions):
    return get_page_positions(page.locator(".plane .surface"), fractions)


def drag_mouse(page, positions, release=True):
    page.mouse.move(*positions[0])
    page.mouse.down()
    for position in positions[1:]:
        page.mouse.move(*position, steps=2)
    if release:
        page.mouse.up()


def drag_touch(page, positions, hold_ms=0):
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(positions):
        event_type = "touchMove" if index else "touchStart"
        session.send(
            "Input.dispatchTouchEvent", {"type": event_type, "touchPoints": [{"x": x, "y": y}]}
        )
    page.wait_for_timeout(hold_ms)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def read_figure(page, label):
    """Return the text of the figure with the given `label`."""
    return page.locator(f".figures > div:has(dt:text-is('{label}')) dd").inner_text()


def open_url(page, url):
    """Navigate to `url` and, if it names a lab, wait for the lab's response."""
    page.goto(url)
    name = url.partition("#/")[2].partition("?")[0]
    if name in pyml.lab_ids():
        page.wait_for_selector(f"html[data-lab={name}] .stage")
        wait_until_idle(page)


def open_tab(page, tab):
    page.click(f".main-area .tabs [value={tab}]")
    wait_until_idle(page)


def get_python_worker(page):
    (worker,) = (worker for worker in page.workers if worker.url.startswith("blob:null"))
    return worker


def write_code(page, text, file=None):
    """Replace the text of `file`, or else of the file that the editor opens."""
    if page.locator("[data-action=edit]").count():
        page.locator("[data-action=edit]").dispatch_event("click")
    if file:
        page.click(f"[data-file='{file}']")
    page.locator(".cm-content").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def run_code(page, text, file=None):
    """Enter `text` in the editor, run it, and wait for the response or an error."""
    write_code(page, text, file)
    page.click("[data-action=run]")
    page.wait_for_selector(
        "html[data-state=live] .status.ready, html[data-state=error]",
        state="attached",
        timeout=TIMEOUT_MS,
    )


def download_file(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path().read_bytes()
