from playwright.sync_api import expect

from support.browser import read_figure, wait_until_idle


def test_sliders_change_the_boundary_and_the_prediction(open_lab):
    page = open_lab("logistic-regression")
    expect(page.locator(".working")).to_contain_text("red", ignore_case=True)
    page.locator("[data-value=w2] input").fill("1")
    expect(page.locator(".working")).to_contain_text("blue", ignore_case=True)
    page.locator("[data-value=bias] input").fill("0")
    wait_until_idle(page)
    assert read_figure(page, "Training") == "100%"
    page.click("[data-value=activation] [value=sigmoid]")
    expect(page.locator(".working")).to_contain_text("p = 0.50")


def test_perceptron_updates_until_it_converges(open_lab):
    page = open_lab("logistic-regression?mode=perceptron")
    expected_weight = page.locator(".working").last.locator(".strong").first.inner_text()
    page.get_by_label("One step on").click()
    expect(page.locator(".stage svg [data-link=term-0]").last).to_have_text(
        f"w₁ = {expected_weight}"
    )
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".side")).to_contain_text("No mistakes are left", timeout=30_000)


def test_logistic_regression_fails_on_xor(open_lab):
    page = open_lab("logistic-regression?mode=logistic&step=60")
    assert read_figure(page, "Training") == "100%"
    page.click("[data-preset=xor]")
    expect(page.locator(".side .notice")).to_contain_text("About as good as guessing")
