from playwright.sync_api import expect

from support.browser import wait_until_idle


def test_unstratified_folds_of_sorted_data_score_zero(open_lab):
    page = open_lab("cross-validation?k=3")
    page.get_by_label("Stratify by species").click()
    expect(page.locator(".stage")).to_contain_text("(0/50 + 0/50 + 0/50) / 3", timeout=30_000)
    expect(page.locator(".stage")).to_contain_text("never seen a virginica")


def test_row_and_player_select_the_round(open_lab):
    page = open_lab("cross-validation")
    page.locator(".stage [role=button]").nth(1).tap()
    expect(page.locator(".stage")).to_contain_text("round 2 of 5", timeout=30_000)
    page.get_by_label("One step on").click()
    expect(page.locator(".stage")).to_contain_text("round 3 of 5", timeout=30_000)


def test_repeated_shuffles_add_dots(open_lab):
    page = open_lab("cross-validation?mode=luck&k=2")
    page.get_by_role("button", name="Repeat with 100").click()
    expect(page.locator(".stage .dots path")).to_have_count(200, timeout=60_000)
    wait_until_idle(page)
    expect(page.locator(".stage")).to_contain_text("one of 100 shuffles")
