import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.browser import drag_mouse, get_centre, get_page_positions, read_figure, wait_until_idle


def click_button(page, name):
    page.get_by_role("button", name=name).click()
    wait_until_idle(page)


def test_playback_trains_and_rewinding_resets(open_lab):
    page = open_lab("network?epoch=0")
    untrained_score = read_figure(page, "Training")
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".player b")).to_have_text(re.compile(r"\d{3}"), timeout=60_000)
    page.get_by_label("Pause").click()
    wait_until_idle(page)
    assert int(read_figure(page, "Training").strip("%")) > 95
    click_button(page, "Back to the start")
    assert read_figure(page, "Training") == untrained_score


def test_diagram_buttons_edit_the_architecture(open_lab):
    page = open_lab("network")
    for name in ["Add a unit to layer 2", "Add a hidden layer", "Use x₁² as an input"]:
        click_button(page, name)
    click_button(page, "Remove a unit from layer 1")
    expect(page.get_by_label("layers have 3-3-3-3-2 units")).to_be_visible()
    click_button(page, "B3: bias")
    expect(page.get_by_role("heading", name="Unit B3")).to_be_visible()


@pytest.mark.parametrize("viewport", [(1280, 720), (1024, 768), (390, 844)])
def test_the_largest_network_fits_and_can_be_tapped(open_lab, viewport):
    page = open_lab("network?hidden=[8,8,8,8,8,8]&classes=4&epoch=1")
    page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
    wait_until_idle(page)
    stage = page.locator(".stage").bounding_box()
    assert viewport[0] < 900 or stage["y"] + stage["height"] <= viewport[1]
    boxes = [button.bounding_box() for button in page.get_by_role("button", name="Remove").all()]
    assert len(boxes) == 7
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert min(next_box["x"] - box["x"] for box, next_box in pairwise(boxes)) >= 43.5


def test_query_handle_selects_the_point_of_the_calculation(open_lab):
    page = open_lab("network?tab=forward&points=[[-3,1,0,0],[3,2,1,0]]&query=[2,2]")
    expect(page.locator(".working").last).to_contain_text("red, so", ignore_case=True)
    drag_mouse(
        page,
        [
            get_centre(page.locator(".handle")),
            *get_page_positions(page.locator(".side .plot"), [(0.3, 0.4)]),
        ],
    )
    wait_until_idle(page)
    expect(page.locator(".working").first).to_contain_text("−3.00")
    click_button(page, "Backward pass")
    click_button(page, "B2: bias")
    expect(page.get_by_role("heading", name="One learning step for B2")).to_be_visible()


def test_clicked_input_has_no_fill_or_outline(open_lab):
    page = open_lab("network")
    target = page.locator(".dots [role=button][fill-opacity='0']").nth(3)
    target.click()
    wait_until_idle(page)
    target.hover()
    expect(target).to_have_attribute("data-lit", "")
    expect(target).to_have_css("fill-opacity", "0")
    expect(target).to_have_css("outline-style", "none")
