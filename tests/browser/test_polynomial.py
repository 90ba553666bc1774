from playwright.sync_api import expect

from support.browser import drag_touch, get_centre, read_figure, wait_until_idle


def test_error_curve_tap_selects_the_degree_and_a_drag_refits(open_lab):
    page = open_lab("polynomial")
    expect(page.locator(".side")).to_contain_text("Overfitting")
    page.get_by_role("button", name="Degree 4", exact=True).click()
    wait_until_idle(page)
    assert read_figure(page, "Training") == "0.026"
    x, y = get_centre(page.locator(".point").nth(12))
    drag_touch(page, [(x, y), (x, y - 60), (x, y - 120)])
    wait_until_idle(page)
    assert float(read_figure(page, "Training")) > 0.04
    expect(page.locator(".point")).to_have_count(25)


def test_changing_the_degree_reseals_the_test_scores(open_lab):
    page = open_lab("polynomial?mode=test")
    test_errors = page.locator(".stage tbody tr > :last-child")
    expect(test_errors).to_have_text(["?"] * 5)
    page.click("[data-preset=textbook]")
    expect(test_errors).to_have_text(["0.248", "0.068", "0.076", "0.509", "1,009.9"])
    page.locator("[data-value=degree] input").press("ArrowLeft")
    expect(test_errors).to_have_text(["?"] * 5)


def test_the_degree_trades_bias_for_variance(open_lab):
    page = open_lab("polynomial?mode=variance")
    expect(page.locator(".stage")).to_contain_text("300 fresh samples")
    for key, component in [("Home", "bias"), ("End", "variance")]:
        page.locator("[data-value=degree] input").press(key)
        expect(page.locator(".side")).to_contain_text(f"Mostly {component}")


def test_both_model_kinds_predict_at_the_dragged_query(open_lab):
    page = open_lab("polynomial?mode=kinds")
    expect(page.get_by_text("answers at x = 0.30")).to_be_visible()
    x, y = get_centre(page.locator(".handle").first)
    drag_touch(page, [(x, y), (x + 80, y)])
    expect(page.get_by_text("answers at x = 0.5")).to_be_visible()
