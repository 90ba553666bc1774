import pytest
from playwright.sync_api import expect

from support.browser import get_centre, read_figure, wait_until_idle


def locate_cell(page, column, row):
    return page.locator(f"[data-link=cell-{7 * row + column}]")


def test_fast_drag_paints_a_continuous_wall(open_lab, drag):
    page = open_lab("q-learning")
    drag(page, [get_centre(locate_cell(page, 2, 0)), get_centre(locate_cell(page, 2, 4))])
    expect(page.locator(".stage")).to_contain_text("There is no way to a goal")
    page.get_by_label("Undo").click()
    expect(page.locator(".stage")).to_contain_text("by a shortest way")


def test_start_snaps_to_a_cell_within_the_grid(open_lab, drag):
    page = open_lab("q-learning?mode=episodes&episode=150")
    x, y = get_centre(locate_cell(page, 6, 4))
    drag(page, [get_centre(page.locator(".handle")), (x - 90, y), (x + 60, y + 60)])
    expect(page.locator(".stage")).to_contain_text("Moves needed: 4.")
    assert get_centre(page.locator(".handle")) == pytest.approx((x, y), abs=3)


def test_keyboard_paints_cells(open_lab):
    page = open_lab("q-learning")
    page.click("[data-value=brush] [value=goal]")
    locate_cell(page, 0, 0).focus()
    for key in [*["ArrowRight"] * 6, "Space"]:
        page.keyboard.press(key)
    expect(page.locator(".stage")).to_contain_text("This world has no goal")
    for key in ["ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Row 2, column 7: Goal")).to_be_focused()
    expect(page.locator(".stage")).not_to_contain_text("This world has no goal")


def test_player_runs_from_the_first_step_to_the_last_episode(open_lab):
    page = open_lab("q-learning")
    page.get_by_role("button", name="First episode").click()
    expect(page.locator(".stage")).to_contain_text("knows nothing yet")
    page.get_by_label("One step on").click()
    expect(page.locator(".working")).to_contain_text("0.00 + 0.50 · (−0.10 − 0.00) = −0.05")
    page.click(".tabs [value=episodes]")
    page.locator("[data-value=episode] input").press("End")
    wait_until_idle(page)
    assert read_figure(page, "Episode") == "150"
    expect(page.locator(".stage")).to_contain_text("Moves needed: 10.")
