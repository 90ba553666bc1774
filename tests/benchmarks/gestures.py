"""The user inputs that are timed in the page."""

import math

import numpy as np
from benchmarks.page import take_responses, wait_for_responses

from support.browser import get_page_positions

WAIT_FOR_RESPONSE = """async () => {
  do await new Promise(requestAnimationFrame);
  while (document.documentElement.dataset.state === "busy");
}"""


def drag_along(page, positions):
    page.mouse.move(*positions[0])
    page.mouse.down()
    for position in positions[1:]:
        page.mouse.move(*position)
        page.evaluate(WAIT_FOR_RESPONSE)
    page.mouse.up()


def make_circle_path(surface, move_count):
    angles = np.arange(move_count) / 8
    return get_page_positions(
        surface, zip(0.5 + 0.3 * np.sin(angles), 0.5 - 0.3 * np.cos(angles), strict=True)
    )


def drag_point(page, move_count):
    start = get_page_positions(page.locator(".point").first, [(0.5, 0.5)])
    drag_along(page, start + make_circle_path(page.locator(".points .surface").first, move_count))


def draw_stroke(page, move_count):
    drag_along(page, make_circle_path(page.locator(".pen .surface"), move_count))


def rotate_view(page, move_count):
    drag_along(page, make_circle_path(page.locator(".orbit .surface"), move_count))


def drag_handle(page, move_count):
    ((x, y),) = get_page_positions(page.locator(".handle").first, [(0.5, 0.5)])
    angles = [move / 3 for move in range(move_count)]
    drag_along(
        page, [(x + 90 * math.sin(angle), y - 90 + 90 * math.cos(angle)) for angle in angles]
    )


def start_camera(page):
    page.click("[data-action=camera]")
    page.wait_for_selector("video")
    for shutter in page.locator(".shutter").all():
        shutter.focus()
        while int(shutter.inner_text()) < 50:
            page.keyboard.press("Enter")
    page.evaluate(WAIT_FOR_RESPONSE)


def wait_for_frames(page, move_count):
    wait_for_responses(page, move_count)


def press_keys(page, field, keys):
    field.focus()
    for key in keys:
        page.keyboard.press(key)
        page.evaluate(WAIT_FOR_RESPONSE)


def move_slider(page, move_count):
    keys = ["ArrowLeft" if move // 5 % 2 == 0 else "ArrowRight" for move in range(move_count)]
    press_keys(page, page.locator(".workbench input[type=range]").first, keys)


def type_text(page, move_count):
    text = " win a free prize now, or see you at the cinema tomorrow" * move_count
    press_keys(
        page, page.locator(".workbench .writing :is(input, textarea)").first, text[:move_count]
    )


def click_marks(page, move_count):
    for move in range(move_count):
        page.locator(".marks [role=button]").nth(move % 2).dispatch_event("click")
        page.evaluate(WAIT_FOR_RESPONSE)


GESTURES = [
    (".point", "drag a point", drag_point),
    (".pen", "pen stroke", draw_stroke),
    (".camera", "camera frame, 150 snapshots", wait_for_frames),
    (".orbit", "turn", rotate_view),
    (".writing", "key", type_text),
    (".handle", "drag a handle", drag_handle),
    ("input[type=range]", "slider", move_slider),
    (".marks [role=button]", "tap a mark", click_marks),
]


def prepare_gesture(page):
    """Return the name and function of the open tab's first gesture, ready to be timed."""
    available = (entry[1:] for entry in GESTURES if page.locator(f".workbench {entry[0]}").count())
    name, gesture = next(available, (None, None))
    if gesture is wait_for_frames:
        start_camera(page)
    take_responses(page)
    return name, gesture
