from playwright.sync_api import expect

from support.browser import drag_mouse, get_page_positions, wait_until_idle
from support.scenes import requires_thorough


@requires_thorough
def test_one_training_serves_the_mistakes_drawing_and_test_tabs(open_lab):
    page = open_lab("six-methods?mode=mistakes")
    page.locator(".side").get_by_role("button", name="Tree").click()
    wait_until_idle(page)
    cell = page.get_by_role("button", name="8 read as 9:")
    mistake = cell.get_attribute("aria-label")
    cell.click()
    expect(page.locator(".stage")).to_contain_text(mistake)

    page.get_by_role("button", name="Draw", exact=True).click()
    strokes = [(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)], [(0.4, 0.5), (0.75, 0.5)]
    for stroke in strokes:
        drag_mouse(page, get_page_positions(page.locator(".pen .surface"), stroke))
    wait_until_idle(page)
    assert page.locator(".stage text[font-size='28']").all_text_contents().count("7") >= 4

    page.get_by_role("button", name="Test", exact=True).click()
    scores = page.locator(".side tbody tr > :last-child")
    page.get_by_role("button", name="Open the test set").click()
    expect(page.locator(".side")).to_contain_text("Only it is tested")
    expect(scores).to_have_count(0)
    page.click("[data-preset=textbook]")
    expect(scores).to_have_text(["96.7%", "98.7%", "85.2%", "96.5%", "98.3%", "97.8%"])
