"""Behaviour common to all plot inputs: scrolling, projector zoom and locking."""

import json
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from support.browser import (
    drag_mouse,
    drag_touch,
    get_centre,
    get_page_positions,
    open_url,
    wait_until_idle,
)

TWO_POINTS = "knn?points=[[-3,0,0,0],[3,0,1,0]]&k=1&query=[1,3]"


def swipe_up(page, x, y):
    """Swipe up from (x, y) and return the scroll distance in pixels."""
    before = page.evaluate("scrollY")
    drag_touch(page, [(x, y - 12 * step) for step in range(8)], hold_ms=150)
    return page.evaluate("scrollY") - before


def set_phone_viewport(page, width=390, height=844):
    page.set_viewport_size({"width": width, "height": height})
    wait_until_idle(page)
    return page


def test_swipe_scrolls_unless_it_starts_on_a_draggable(open_lab):
    page = set_phone_viewport(open_lab(TWO_POINTS))
    surface = page.locator(".plane .surface")
    assert swipe_up(page, *get_page_positions(surface, [(0.5, 0.8)])[0]) > 30
    assert swipe_up(page, *get_page_positions(surface, [(-0.05, 0.8)])[0]) > 30  # On the axis.
    expect(page.locator(".point")).to_have_count(2)

    transform = page.locator(".point").first.get_attribute("transform")
    assert swipe_up(page, *get_centre(page.locator(".point").first)) == 0
    assert page.locator(".point").first.get_attribute("transform") != transform
    assert swipe_up(page, *get_centre(page.locator(".handle"))) == 0


@pytest.mark.parametrize("size", [(390, 500), (844, 390)])
@pytest.mark.parametrize("lab", ["knn", "knn-3d", "digits"])
def test_no_input_fills_a_phone_viewport(open_lab, lab, size):
    page = set_phone_viewport(open_lab(lab), *size)
    for plot in page.locator(".plot:has(.input)").all():
        assert plot.bounding_box()["height"] <= 0.71 * size[1]


def test_projector_zoom_scales_plots_and_pointer_coordinates(open_lab):
    page = open_lab(TWO_POINTS)
    tick, surface = page.locator(".axes text").first, page.locator(".plane .surface")
    height = tick.bounding_box()["height"]
    page.evaluate("document.body.style.setProperty('--plot-zoom', 1.35)")
    try:
        wait_until_idle(page)
        assert tick.bounding_box()["height"] == pytest.approx(1.35 * height, rel=0.1)
        start, target = get_page_positions(surface, [(0.2, 0.5), (0.7, 0.9)])
        drag_mouse(page, [start, target])
        expect(page.locator(".point")).to_have_count(2)
        np.testing.assert_allclose(get_centre(page.locator(".point").first), target, atol=2)
    finally:
        page.evaluate("document.body.style.removeProperty('--plot-zoom')")


def test_the_keyboard_adds_a_point_to_a_lane_and_changes_its_class(open_lab):
    page = open_lab("roc?scores=[0.2,0.8]&labels=[0,1]&selected=0")
    page.locator(".points").press("Enter")
    expect(page.locator(".point.tone-blue")).to_have_count(2)
    page.locator(".points").press("Space")
    expect(page.locator(".point.tone-red")).to_have_count(2)


def make_locking_query(value):
    """Return the query of an assignment link that locks `value`, with its FNV-1a checksum."""
    assignment = json.dumps({"text": "", "hidden": [], "locked": [value], "tasks": []})
    checksum = 0x811C9DC5
    for byte in json.dumps([["assignment", assignment]], separators=(",", ":")).encode():
        checksum = (checksum ^ byte) * 0x01000193 % 2**32
    return urlencode(
        {"v": 2, "check": np.base_repr(checksum, 36).lower().zfill(7), "assignment": assignment}
    )


@pytest.mark.parametrize(
    ("lab", "value", "selector"),
    [
        ("knn", "points", ".plane"),
        ("knn", "query", ".handle"),
        ("roc", "scores", ".points"),
        ("digits", "strokes", ".pen"),
        ("knn-3d", "view", ".input.orbit"),
        ("q-learning", "cells", ".cells"),
    ],
)
def test_locked_input_allows_touch_scrolling(open_lab, lab, value, selector):
    page = open_lab(lab)
    base_url = page.url.partition("#")[0]
    open_url(page, f"{base_url}#/")
    open_url(page, f"{base_url}#/{lab}?{make_locking_query(value)}")
    target = set_phone_viewport(page, height=600).locator(selector)
    expect(target).to_have_attribute("aria-disabled", "true")
    before = target.evaluate("element => element.outerHTML")
    if value == "query":  # Locking a handle leaves the other inputs enabled.
        expect(page.locator(".plane")).not_to_have_attribute("aria-disabled", "true")
    assert swipe_up(page, *get_page_positions(target, [(0.4, 0.6)])[0]) > 30
    assert target.evaluate("element => element.outerHTML").replace(' data-lit=""', "") == before
    assert page.locator(".point-tools:visible").count() == (value == "query")
