"""A page that records the timing of each request to Python."""

import json
from contextlib import contextmanager
from pathlib import Path

from benchmarks.inputs import make_route

from support.browser import TIMEOUT_MS, launch_chromium, wait_for_state, wait_until_idle
from support.server import Server


@contextmanager
def open_timed_page(playwright, site):
    camera = "--use-fake-device-for-media-stream=fps=30"
    with Server(site) as server, launch_chromium(playwright, camera) as browser:
        page = browser.new_page(permissions=["camera"], viewport={"width": 1280, "height": 720})
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page.goto(server.url)
        yield page


def open_lab(page, lab, values, until_idle=True):
    """Open `lab` with `values`, and return the responses that opening it caused."""
    base_url = page.url.partition("#")[0]
    page.goto(f"{base_url}#/")
    page.wait_for_selector(".start")
    take_responses(page)
    page.goto(base_url + make_route(lab, values))
    page.wait_for_selector(f"html[data-lab={lab.id}] .stage")
    wait_for_responses(page)
    wait_until_idle(page) if until_idle else wait_for_state(page, "live")
    return take_responses(page)


def wait_for_responses(page, count=1):
    # The page's security policy forbids the `eval` that `wait_for_function` needs.
    for _ in range(TIMEOUT_MS // 100):
        if page.evaluate("responses.length") >= count:
            return
        page.wait_for_timeout(100)
    raise TimeoutError(f"expected {count} responses within {TIMEOUT_MS} ms")


def take_responses(page):
    return page.evaluate("responses.splice(0)")


def compute_latencies(responses):
    """Return the milliseconds from each input until its response was laid out."""
    return [
        response["layoutTime"] - response["inputTime"]
        for response in responses
        if response["inputTime"]
    ]


def measure_longest_task(page, function):
    """Return the longest main-thread task during `function`, in ms, with 4x CPU throttling."""
    session, browser = page.context.new_cdp_session(page), page.context.browser
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
    function()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()
    main_threads = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    return max(
        event.get("dur", 0) / 1e3
        for event in events
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) in main_threads
    )
