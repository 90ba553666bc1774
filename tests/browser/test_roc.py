from playwright.sync_api import expect

from support.browser import drag_mouse, get_centre, read_figure, wait_until_idle


def get_point_centre(page, index):
    return get_centre(page.locator(f".point[data-link=point-{index}] path"))


def test_dragging_a_point_moves_curve_and_threshold(open_lab, drag):
    page = open_lab("roc")
    (x, y), (left, _) = get_point_centre(page, 11), get_point_centre(page, 0)
    drag(page, [(x, y), (x - 100, y), (left - 200, y)])
    wait_until_idle(page)
    # 25 of 36 pairs are ranked correctly.
    assert (read_figure(page, "AUC"), read_figure(page, "Gini")) == ("0.694", "+38.9%")
    expect(page.get_by_role("heading", name="At the threshold 0.00")).to_be_visible()
    page.keyboard.press("Control+z")
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "0.861"


def test_curve_updates_during_a_drag(open_lab):
    page = open_lab("roc")
    (x, y), (target, _) = get_point_centre(page, 3), get_point_centre(page, 9)
    drag_mouse(page, [(x, y), (target, y)], release=False)
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "0.944"
    page.mouse.up()


def test_points_are_added_and_dragged_out(open_lab, drag):
    page = open_lab("roc?scores=0.1,0.9&labels=0,1")
    (left, blue_lane), (right, red_lane) = get_point_centre(page, 0), get_point_centre(page, 1)
    drag(page, [((left + right) / 2, blue_lane)])
    expect(page.locator(".point.tone-blue")).to_have_count(2)
    drag(page, [(right, red_lane), (right, red_lane + 100), (right, red_lane + 250)])
    wait_until_idle(page)
    expect(page.locator(".point")).to_have_count(2)
    expect(page.locator(".stage")).to_contain_text("no curve without red points")
    page.get_by_label("Reset the lab").click()
    expect(page.locator(".point")).to_have_count(12)


def test_the_keyboard_can_make_a_tie(open_lab):
    page = open_lab("roc?scores=0.49,0.5&labels=0,1&selected=0")
    page.locator(".points").press("ArrowRight")
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "0.500"
    page.keyboard.press("Delete")
    expect(page.locator(".point")).to_have_count(1)


def test_hovering_a_pair_highlights_its_two_points(open_lab):
    page = open_lab("roc")
    page.locator("[data-tip^='Wrong: red 0.62']").hover()
    expect(page.locator(".point[data-lit]")).to_have_count(2)
    expect(page.locator(".tip")).to_have_text("Wrong: red 0.62 is below blue 0.7")


def test_solved_task_is_marked_done(open_lab):
    page = open_lab("roc")
    page.mouse.click(*get_point_centre(page, 3))
    expect(page.locator("[data-task=catch_all]")).to_have_attribute("data-done", "true")
    page.get_by_role("button", name="See why").click()
    expect(page.locator(".guide .outcome")).to_contain_text("Solved!")
