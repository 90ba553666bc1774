from playwright.sync_api import expect

from support.browser import drag_mouse, drag_touch, get_page_positions, read_figure, wait_until_idle

SMALL_SEVEN = [[(0.6, 0.1), (0.8, 0.1), (0.68, 0.4)], [(0.66, 0.25), (0.83, 0.25)]]


def test_drawn_digit_is_classified(open_lab, drag):
    page = open_lab("digits")
    assert read_figure(page, "Answer") == "3"
    for stroke in SMALL_SEVEN:
        drag(page, get_page_positions(page.locator(".pen .surface"), stroke))
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "7"
    page.get_by_role("button", name="Clear").click()
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "?"


def test_prediction_updates_during_a_stroke(open_lab):
    page = open_lab("digits")
    drag_mouse(
        page,
        get_page_positions(page.locator(".pen .surface"), [(0.5, 0.2), (0.5, 0.8)]),
        release=False,
    )
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "1"
    page.mouse.up()


def test_keyboard_draws_a_digit(open_lab):
    page = open_lab("digits")
    for key in ["Space", *["ArrowDown"] * 6, "Space"]:
        page.locator(".pen").press(key)
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "1"


def test_reset_and_playback_change_the_accuracy(open_lab):
    page = open_lab("digits")
    page.get_by_role("button", name="Forget everything").click()
    wait_until_idle(page)
    assert int(read_figure(page, "Recognised")[:-1]) < 25
    page.get_by_label("Play", exact=True).click()
    page.wait_for_selector(".player b:text-matches('^[3-9].$')")
    page.get_by_label("Pause").click()
    wait_until_idle(page)
    assert int(read_figure(page, "Recognised")[:-1]) > 80
    page.get_by_label("Back to the start").click()
    wait_until_idle(page)
    assert int(read_figure(page, "Recognised")[:-1]) < 25


def test_grid_cell_changes_the_prediction_and_a_pattern_can_be_trained(open_lab):
    page = open_lab("digits?pad=grid")
    page.get_by_label("Row 2, column 1").tap()
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "9"
    page.get_by_label("Row 5, column 2").press("Space")
    page.locator("[data-action=teach]").nth(4).click()
    wait_until_idle(page)
    assert read_figure(page, "Answer") == "4"
    expect(page.locator(".stage")).to_contain_text("21 of 21 patterns")
    page.get_by_role("button", name="Untrain").click()
    wait_until_idle(page)
    expect(page.locator(".stage")).not_to_contain_text("21 of 21 patterns")
    page.get_by_label("One step on").click()
    expect(page.locator(".player b")).to_have_text("1")


def test_tap_after_a_fast_stroke_is_handled(open_lab):
    page = open_lab("digits")
    drag_touch(
        page,
        get_page_positions(
            page.locator(".pen .surface"), [(0.5, step / 10) for step in range(1, 10)]
        ),
    )
    page.get_by_role("button", name="Clear").tap()
    expect(page.locator(".pen path")).to_have_attribute("d", "")
