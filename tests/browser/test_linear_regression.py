from playwright.sync_api import expect

from support.browser import (
    drag_mouse,
    drag_touch,
    get_centre,
    get_page_positions,
    read_figure,
    wait_until_idle,
)


def to_page_position(page, x, y):
    """Convert data coordinates of the main plot to page coordinates."""
    return get_page_positions(page.locator(".plane .surface"), [(0.5 + x / 10, 0.5 - y / 10)])[0]


def test_dragging_the_line_lowers_the_error_and_the_best_line_can_be_revealed(open_lab):
    page = open_lab("linear-regression")
    initial_error = float(read_figure(page, "Training"))
    for index, position in enumerate([(-4, -1.7), (4, 3)]):
        drag_touch(
            page,
            [get_centre(page.locator(".handle").nth(index)), to_page_position(page, *position)],
        )
    wait_until_idle(page)
    assert float(read_figure(page, "Training")) < initial_error / 2
    page.get_by_role("button", name="Reveal the best line").click()
    expect(page.locator(".side .working")).to_contain_text("covariance")


def test_dragging_the_outlier_changes_the_slope_sign(open_lab):
    page = open_lab("linear-regression?mode=outlier")
    expect(page.locator(".working strong")).to_contain_text("−")
    drag_mouse(page, [get_centre(page.locator(".handle").first), to_page_position(page, -4, -4.8)])
    expect(page.locator(".working strong")).to_contain_text("+")


def test_gradient_descent_rewinds_and_diverges(open_lab):
    page = open_lab("linear-regression?mode=descent")
    expect(page.locator(".side")).to_contain_text("against the gradient")
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".side")).to_contain_text("Arrived", timeout=30_000)
    page.get_by_label("Back to the start").click()
    page.get_by_label("One step on").click()
    expect(page.locator(".side")).to_contain_text("against the gradient")
    page.locator("[data-value=rate] input").press("End")
    expect(page.locator(".side .notice")).to_contain_text("The loss is growing")


def test_the_threshold_decides_the_class(open_lab):
    page = open_lab("linear-regression?mode=classification&query=[0,0]")
    for key, colour in [("Home", "red"), ("End", "blue")]:
        page.locator("[data-value=threshold] input").press(key)
        expect(page.locator(".working")).to_contain_text(colour, ignore_case=True)
