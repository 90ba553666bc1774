from playwright.sync_api import expect

from support.browser import wait_until_idle


def test_preset_split_sets_the_subset_sizes(open_lab):
    page = open_lab("split")
    expect(page.locator(".stage")).to_contain_text("Training: 80")
    page.get_by_role("button", name="60/20/20").click()
    for label in ("Training: 60", "Validation: 20", "Test: 20"):
        expect(page.locator(".stage")).to_contain_text(label)


def test_playback_ends_at_the_trained_scores(open_lab):
    page = open_lab("split?mode=train")
    trained_scores = page.locator(".side .figures").inner_text()
    page.get_by_label("Back to the start").click()
    expect(page.locator(".side .figures")).not_to_have_text(trained_scores, use_inner_text=True)
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".player b")).to_have_text("30", timeout=30_000)
    expect(page.locator(".side .figures")).to_have_text(trained_scores, use_inner_text=True)


def test_changing_the_model_reseals_the_test_set(open_lab):
    page = open_lab("split?mode=test")
    expect(page.locator(".stage")).not_to_contain_text("of 20")
    page.get_by_role("button", name="Open the test set").click()
    expect(page.locator(".stage")).to_contain_text("18 of 20")
    page.get_by_role("button", name="Memoriser").click()
    expect(page.locator(".side")).to_contain_text("Sealed again")
    expect(page.locator(".stage")).not_to_contain_text("of 20")


def test_dragging_the_query_changes_the_prediction(open_lab):
    page = open_lab("split?mode=predict")
    expect(page.locator(".stage")).to_contain_text("The model says: dog")
    box = page.locator(".handle").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y + 200, steps=4)
    page.mouse.up()
    wait_until_idle(page)
    expect(page.locator(".stage")).to_contain_text("The model says: cat")
