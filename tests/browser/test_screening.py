from playwright.sync_api import expect

from support.browser import get_centre, wait_until_idle


def test_lowest_threshold_gives_full_sensitivity_and_zero_specificity(open_lab, drag):
    page = open_lab("screening")
    x, y = get_centre(page.locator(".handle"))
    drag(page, [(x, y), (x / 2, y), (2, y)])
    wait_until_idle(page)
    expect(page.locator(".side")).to_contain_text("Sensitivity = 68 / (68 + 0) = 100%")
    expect(page.locator(".side")).to_contain_text("Specificity = 0 / (0 + 114) = 0%")


def test_changing_the_threshold_reseals_the_test_set(open_lab):
    page = open_lab("screening?mode=test&open_test=1")
    expect(page.locator(".side")).to_contain_text("84 of 114")
    page.click(".tabs [value=costs]")
    page.get_by_role("button", name="Use the cheapest").click()
    expect(page.locator(".stage")).to_contain_text("Cost at threshold 0.40")
    page.click(".tabs [value=test]")
    expect(page.locator(".side")).to_contain_text("Sealed again")
