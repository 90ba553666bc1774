from playwright.sync_api import expect

from support.browser import get_centre, read_figure, wait_until_idle


def test_dragging_a_point_updates_its_row(open_lab, drag):
    page = open_lab("features")
    x, y = get_centre(page.locator(".handle[data-link=sizes-0]"))
    drag(page, [(x, y), (x, y - 200), (x, y - 420)])
    wait_until_idle(page)
    expect(page.locator("tbody tr").first).to_contain_text("8,000")
    expect(page.locator("[data-task=heaviest]")).to_have_attribute("data-done", "true")


def test_rows_and_points_highlight_each_other(open_lab):
    page = open_lab("features")
    page.locator("tbody tr", has_text="Luna").locator("td").first.hover()
    expect(page.locator(".handle[data-lit]")).to_have_attribute("data-link", "sizes-2")
    page.locator(".handle[data-link=sizes-4]").hover()
    expect(page.locator("tbody th[data-lit]")).to_have_text("Zora")


def test_one_hot_coding_makes_three_columns_and_equal_distances(open_lab):
    page = open_lab("features?mode=scales", "de")
    page.click("[data-value=home_coding] [value=one_hot]")
    expect(page.locator(".stage thead th")).to_have_count(5)
    expect(page.locator(".working strong")).to_have_text(["1,41"] * 3)


def test_unit_changes_the_neighbour_and_a_tap_selects_a_distance(open_lab):
    page = open_lab("features?mode=nearest")
    assert read_figure(page, "Nearest dragon") == "Nox"
    page.click("[data-value=weight_unit] [value=t]")
    wait_until_idle(page)
    assert read_figure(page, "Nearest dragon") == "Knut"
    expect(page.locator(".working")).to_contain_text("√(1.44 + 0.81) = 1.5")
    page.mouse.click(*get_centre(page.get_by_role("button", name="Tara").first))
    expect(page.get_by_role("heading", name="The distance to")).to_contain_text("Tara")
