from playwright.sync_api import expect

from support.browser import drag_mouse, get_page_positions, read_figure, wait_until_idle
from support.scenes import requires_thorough


@requires_thorough
def test_a_depth_is_chosen_on_the_curves_and_then_tested(open_lab):
    page = open_lab("tree-depth")
    page.get_by_role("button", name="Depth 10", exact=True).click()
    wait_until_idle(page)
    assert read_figure(page, "Cross-validation") == "1,078 of 1,257"
    page.get_by_role("button", name="Test", exact=True).click()
    wait_until_idle(page)
    assert read_figure(page, "Test") == "?"
    page.get_by_role("button", name="Open the test set").click()
    wait_until_idle(page)
    assert read_figure(page, "Test") == "463 of 540"


@requires_thorough
def test_node_lists_its_images_and_a_drawing_shows_its_decision_path(open_lab):
    page = open_lab("tree-depth?mode=tree")
    page.locator("[role=button][data-link=node-2]").click()
    page.get_by_role("button", name="Training image").first.wait_for()
    wait_until_idle(page)
    page.locator(".stage [aria-label^='Training image ']").first.click()
    wait_until_idle(page)
    assert read_figure(page, "Really") == "0"
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(page.locator(".stage")).to_contain_text("Px 36")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".stage")).not_to_contain_text("Px 36")
    drag_mouse(page, get_page_positions(page.locator(".pen .surface"), [(0.5, 0.2), (0.5, 0.8)]))
    expect(page.locator(".stage")).to_contain_text("16 > 0")
