"""Rotating and zooming with `Orbit`, and moving a 3-D position, tested in `knn-3d`."""

import json
import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from pyml.labs.knn_3d.plot_3d import LEFT, RIGHT
from support.browser import get_centre, get_page_positions, wait_until_idle

FRONT_VIEW_ADDRESS = "knn-3d?view=[0,0,1]&query=[1,1,1]"


def get_orbit_positions(page, *fractions):
    return get_page_positions(page.locator(".orbit .surface"), fractions)


def expect_value(page, name, expected, tolerance=0.02):
    """Poll the URL, which is updated after a delay, until `name` is close to `expected`."""
    wait_until_idle(page)
    for _ in range(30):
        text = parse_qs(page.url.partition("?")[2]).get(name, ["[]"])[0]
        actual = json.loads(text if text.startswith("[") else f"[{text}]")
        if actual == pytest.approx(expected, abs=tolerance):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{name} is {actual}, not {expected}")


def read_canvas_image(page):
    return page.locator(".plot:has(.orbit) canvas").evaluate("canvas => canvas.toDataURL()")


def test_dragging_rotates_the_view_and_keeps_the_query(open_lab, drag):
    page = open_lab(FRONT_VIEW_ADDRESS)
    before, ((x, y),) = read_canvas_image(page), get_orbit_positions(page, (0.3, 0.2))
    drag(page, [(x, y), (x + 50, y + 20), (x + 100, y + 40)])
    page.mouse.move(x, y)  # Movement after the release has no effect.
    expect_value(page, "view", [-45, 18, 1])
    expect_value(page, "query", [1, 1, 1])
    assert read_canvas_image(page) != before
    assert page.evaluate("scrollY") == 0


def test_pinch_zooms_and_the_remaining_finger_rotates(open_lab):
    page = open_lab(FRONT_VIEW_ADDRESS)
    ((x, y),) = get_orbit_positions(page, (0.4, 0.15))
    session = page.context.new_cdp_session(page)

    def dispatch_touch(event_type, **fingers):
        touch_points = [{"x": x + dx, "y": y, "id": ord(name)} for name, dx in fingers.items()]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": touch_points})

    dispatch_touch("touchStart", a=-50, b=50)
    for offset in (70, 85, 100):
        dispatch_touch("touchMove", a=-offset, b=offset)
    expect_value(page, "view", [0, 0, 2])
    dispatch_touch("touchEnd", b=100)
    dispatch_touch("touchMove", a=-60)
    dispatch_touch("touchEnd")
    session.detach()
    expect_value(page, "view", [-18, 0, 2])
    assert page.evaluate("visualViewport.scale") == 1


def test_wheel_scrolls_the_page_until_the_plot_is_clicked(open_lab):
    page = open_lab(FRONT_VIEW_ADDRESS)
    page.mouse.move(*get_orbit_positions(page, (0.2, 0.6))[0])
    page.mouse.wheel(0, 40)
    page.wait_for_function("() => scrollY === 40")
    expect_value(page, "view", [0, 0, 1])
    page.mouse.click(*get_orbit_positions(page, (0.2, 0.6))[0])
    scroll_y = page.evaluate("scrollY")
    page.mouse.wheel(0, -100)
    expect_value(page, "view", [0, 0, 1.13])
    assert page.evaluate("scrollY") == scroll_y


def test_keys_rotate_and_zoom_within_limits(open_lab):
    page = open_lab(FRONT_VIEW_ADDRESS)
    orbit = page.get_by_role("application", name="3-D view")
    for key in ["ArrowLeft", "ArrowDown", "ArrowDown", "+", "+", "-"]:
        orbit.press(key)
    expect_value(page, "view", [7.2, 14.4, 1.15])
    for key in ["ArrowDown", "+"] * 12:
        orbit.press(key)
    expect_value(page, "view", [7.2, 90, 3])


def test_three_handles_move_one_query(open_lab, drag):
    page = open_lab("knn-3d?shape=shells&view=[90,0,1]&query=[4,0,3]")
    expect(page.locator(".working")).to_contain_text("Red wins", ignore_case=True)
    front_plot = page.locator(".plot:has(.handle)").last
    drag(
        page,
        [get_centre(front_plot.locator(".handle")), get_centre(front_plot.locator(".rects rect"))],
    )
    expect_value(page, "query", [0, 0, 0], tolerance=0.1)
    expect(page.locator(".working")).to_contain_text("Blue wins", ignore_case=True)
    expect(page.locator("[data-task=core]")).to_have_attribute("data-done", "true")

    x, y = get_centre(page.locator(".plot:has(.orbit) .handle"))
    pixels_per_unit = page.locator(".orbit .surface").bounding_box()["width"] / (RIGHT - LEFT) / 5
    drag(
        page, [(x, y), (x + pixels_per_unit, y), (x + 2 * pixels_per_unit, y)]
    )  # From this side, x₂ runs to the right.
    expect_value(page, "query", [0, 2, 0], tolerance=0.15)
    expect_value(page, "view", [90, 0, 1])


def test_hovering_a_neighbour_highlights_its_row(open_lab):
    page = open_lab("knn-3d?k=1&query=[5,-5,5]")
    page.mouse.move(*get_centre(page.locator(".plot:has(.orbit) .dots [data-link]")))
    expect(page.locator("td[data-lit]")).to_have_text(re.compile(r"√\(.+\+.+\+.+\).="))
