from playwright.sync_api import expect

from support.browser import wait_until_idle


def read_table_rows(page):
    return [row.split("\t") for row in page.locator(".side tbody tr").all_inner_texts()]


def test_test_scores_appear_only_after_opening_the_test_set(open_lab):
    page = open_lab("iris?stage=search")
    expect(page.locator(".stage [role=button]")).to_have_count(20)
    expect(page.locator(".side")).to_contain_text("The winner is linear, C = 100")
    page.get_by_role("button", name="5 Test").click()
    wait_until_idle(page)
    stage = page.locator(".stage")
    page.locator(".side").get_by_role("button", name="Tree").click()
    wait_until_idle(page)
    expect(stage).not_to_contain_text("of 45,")
    page.get_by_role("button", name="Open the test set").click()
    expect(stage).to_contain_text("44 of 45, 88–100%")
    expect(stage).not_to_contain_text("41 of 45")
    expect(page.locator(".side")).to_contain_text("Your choice: Tree")
    page.click("[data-preset=textbook]")
    wait_until_idle(page)
    assert [row[3] for row in read_table_rows(page)] == [
        "91.1%",
        "97.8%",
        "91.1%",
        "91.1%",
        "93.3%",
    ]
    expect(stage).to_contain_text("41 of 45")


def test_selected_flower_is_highlighted_in_all_twelve_plots(open_lab):
    page = open_lab("iris")
    page.locator("[data-link=f15]").first.tap()
    expect(page.locator("[data-lit]")).to_have_count(12)
    expect(page.locator(".side")).to_contain_text("Flower 16")


def test_valid_seed_changes_the_table_and_invalid_seed_is_rejected(open_lab):
    page = open_lab("iris?stage=compare")
    initial_rows = read_table_rows(page)
    seed = page.get_by_label("Seed of the split")
    seed.fill("2")
    seed.press("Enter")
    wait_until_idle(page)
    assert read_table_rows(page) != initial_rows
    seed.fill("-1")
    seed.press("Enter")
    expect(page.locator(".toast")).to_contain_text("must lie between")
    expect(seed).to_have_value("2")


def test_test_set_openings_are_counted_and_cannot_be_undone(new_page, server):
    page = new_page()
    page.goto(f"{server.url}#/iris?stage=test")
    page.click("[data-preset=textbook]")
    expect(page.locator(".side")).to_contain_text("First look", timeout=60_000)
    page.get_by_role("button", name="6 Luck?").click()
    page.get_by_label("Seed of the split").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".side")).to_contain_text("Sealed again, after one look", timeout=30_000)
    page.get_by_role("button", name="Open the test set").click()
    expect(page.locator(".side")).to_contain_text("2 looks at the test set", timeout=30_000)
    for button in ("Undo", "Redo", "Reset the lab"):
        page.get_by_label(button).click()
    wait_until_idle(page)
    expect(page.locator(".side")).to_contain_text("Sealed again, after 2 looks")


def test_stop_keeps_partial_results_and_resumes(open_lab):
    page = open_lab("iris?stage=luck&seed=5")
    page.get_by_role("button", name="Repeat with 100").click()
    expect(page.locator(".stage .dots path").nth(40)).to_be_attached(timeout=30_000)
    page.click("[data-action=stop]")
    expect(page.locator("[data-action=stop]")).to_have_text("Go on")
    for tab in ("1 Look", "6 Luck?"):
        page.get_by_role("button", name=tab).click()
    page.wait_for_timeout(1000)
    dot_count = page.locator(".stage .dots path").count()
    page.wait_for_timeout(500)
    assert 0 < page.locator(".stage .dots path").count() == dot_count < 400
    page.click("[data-action=stop]")
    wait_until_idle(page)
    expect(page.locator(".stage .dots path")).to_have_count(400)
