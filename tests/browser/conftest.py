import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from pyml.datasets.hands import draw_hand
from support.browser import (
    drag_mouse,
    drag_touch,
    launch_chromium,
    open_url,
    wait_for_state,
    wait_until_idle,
)
from support.server import Server

expect.set_options(timeout=20_000)  # Other test processes compete for the CPU.


def write_video(file, images):
    """Write RGB images as a Y4M file for Chromium's fake camera."""
    height, width, _ = images[0].shape
    frames = [f"YUV4MPEG2 W{width} H{height} F15:1 Ip A1:1 C420jpeg\n".encode()]
    for image in images:
        y, cb, cr = np.moveaxis(np.array(Image.fromarray(image).convert("YCbCr")), 2, 0)
        frames += [b"FRAME\n", y.tobytes(), cb[::2, ::2].tobytes(), cr[::2, ::2].tobytes()]
    file.write_bytes(b"".join(frames))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser(playwright, tmp_path_factory):
    video = tmp_path_factory.mktemp("camera") / "paper.y4m"
    # Mirrored, because the page mirrors a front camera back.
    write_video(video, [draw_hand("paper", seed)[:, ::-1] for seed in range(30, 40)])
    camera_flags = [
        "--use-fake-ui-for-media-stream",  # The headless shell cannot grant a permission otherwise.
        "--use-fake-device-for-media-stream=device-count=2",
        f"--use-file-for-fake-video-capture={video}",
    ]
    # Most pages live for seconds, so optimising their WebAssembly would only waste CPU time.
    tiering_flag = "--js-flags=--wasm-tiering-budget=2000000000"
    with launch_chromium(playwright, *camera_flags, tiering_flag, prefers_shell=True) as instance:
        yield instance


@pytest.fixture(params=[drag_mouse, drag_touch])
def drag(request):
    return request.param


@pytest.fixture
def server(site):
    with Server(site) as server:
        yield server


def create_page(browser, errors, **options):
    defaults = {"locale": "en-GB", "viewport": {"width": 1280, "height": 720}, "has_touch": True}
    page = browser.new_context(**defaults | options).new_page()
    page.set_default_timeout(30_000)
    page.on("pageerror", lambda error: errors.append(str(error)))
    return page


@pytest.fixture
def new_page(browser):
    """A factory of pages with an empty profile. Any script error fails the test."""
    errors, pages = [], []

    def make_page(**options):
        pages.append(create_page(browser, errors, **options))
        return pages[-1]

    yield make_page
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture(scope="session")
def shared_page(browser, site):
    errors = []
    with Server(site) as server:
        page = create_page(browser, errors)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(server.url)
        yield page, server, errors
        page.context.close()


@pytest.fixture
def open_lab(shared_page):
    """A function that opens `lab?values` in the shared page, whose Python is already running."""
    page, server, errors = shared_page

    def leave_lab():
        """A lab that stayed open would go on training or playing during other tests."""
        # Snapshots survive navigation, so they need a reset.
        page.evaluate("document.querySelector('.toolbar > button:last-child')?.click()")
        page.goto(f"{server.url}#/privacy")  # Quicker to render than the start page.
        page.wait_for_selector(".document", state="attached")

    def open_address(address, language="en", waits_for_idle=True):
        lab, _, query = address.partition("?")
        page.set_viewport_size({"width": 1280, "height": 720})
        leave_lab()
        version = "" if "v=2" in query else "&v=1"
        page.goto(f"{server.url}#/{lab}?{query}{version}&lang={language}")
        page.wait_for_selector(f"html[data-lab={lab}][lang={language}] .stage")
        wait_until_idle(page) if waits_for_idle else wait_for_state(page, "live")
        return page

    yield open_address
    leave_lab()
    error_messages, errors[:] = list(errors), []
    assert not error_messages
    assert not [path for path in server.requests if "-rest" in path], "a fast pack lacks a file"


@pytest.fixture
def open_page(new_page, server):
    """A function that opens `lab?values`, or another route, with an empty profile."""

    def open_address(address, **options):
        page = new_page(**options)
        open_url(page, f"{server.url}#/{address}")
        return page

    return open_address
