from playwright.sync_api import expect

from support.browser import drag_mouse, drag_touch, get_page_positions, wait_until_idle


def test_only_a_support_vector_moves_the_margin(open_lab):
    page = open_lab("svm?points=[[-1,0,0,0],[1,0,1,0],[4,0,1,0]]&c=100&query=[0,4]")
    plane, stage = page.locator(".plane .surface"), page.locator(".stage")
    expect(stage).to_contain_text("1.00 = 2.00")
    drag_mouse(page, get_page_positions(plane, [(0.9, 0.5), (0.9, 0.7)]))
    wait_until_idle(page)
    expect(stage).to_contain_text("1.00 = 2.00")
    drag_mouse(page, get_page_positions(plane, [(0.6, 0.5), (0.7, 0.5), (0.8, 0.5)]))
    expect(stage).to_contain_text("2 / 0.50 =")
    page.get_by_role("button", name="Keep only support vectors").click()
    expect(page.locator(".point")).to_have_count(2)


def test_each_kernel_shows_its_own_parameter(open_lab):
    page = open_lab("svm")
    page.click("[data-value=kernel] [value=rbf]")
    expect(page.locator("[data-value=gamma]")).to_be_visible()
    expect(page.locator(".working")).to_contain_text("exp(−0.2")
    page.click("[data-value=kernel] [value=poly]")
    expect(page.locator("[data-value=degree]")).to_be_visible()


def test_lifted_view_can_be_rotated(open_lab):
    page = open_lab("svm?mode=lift")
    hyperplane = page.locator(".line path.tone-accent")
    before = hyperplane.get_attribute("d")
    drag_touch(
        page,
        get_page_positions(page.locator(".orbit .surface"), [(0.3, 0.2), (0.4, 0.2), (0.5, 0.3)]),
    )
    wait_until_idle(page)
    assert hyperplane.get_attribute("d") != before
