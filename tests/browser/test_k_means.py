from playwright.sync_api import expect

from support.browser import (
    get_centre,
    get_page_positions,
    read_figure,
    wait_until_idle,
)


def test_steps_alternate_assignment_and_update(open_lab):
    page = open_lab("k-means?points=[[0,0,0],[2,0,0],[4,4,0]]&k=2&centres=[[0,1],[4,3]]&step=0")
    expect(page.locator(".point.tone-ink")).to_have_count(3)
    for inertia in ("7.0", "2.0"):
        page.get_by_label("One step on").click()
        wait_until_idle(page)
        assert read_figure(page, "Inertia") == inertia
    expect(page.locator(".point.tone-blue")).to_have_count(2)
    expect(page.locator(".stage table")).to_contain_text("2.0/2 = 1.00")


def test_dragging_an_initial_centre_changes_the_inertia(open_lab, drag):
    page = open_lab(
        "k-means?points=[[-3,1,0],[-3,-1,0],[3,1,0],[3,-1,0]]&k=2&centres=[[0,3],[0,-3]]"
    )
    assert read_figure(page, "Inertia") == "36.0"
    path = get_page_positions(page.locator(".plane .surface"), [(0.4, 0.4), (0.2, 0.5)])
    drag(page, [get_centre(page.locator(".handle").first), *path])
    wait_until_idle(page)
    assert read_figure(page, "Inertia") == "4.0"
    expect(page.locator(".point")).to_have_count(4)


def test_taps_select_an_initialisation_a_k_and_a_shape(open_lab):
    page = open_lab("k-means?mode=starts")
    best_inertia = float(read_figure(page, "Inertia"))
    page.locator(".rects [role=button]").last.click()
    wait_until_idle(page)
    assert float(read_figure(page, "Inertia")) > 1.5 * best_inertia
    page.click(".tabs [value=elbow]")
    page.get_by_label("k = 1:").click()
    wait_until_idle(page)
    assert read_figure(page, "Inertia") == read_figure(page, "With k = 1")
    page.click(".tabs [value=shapes]")
    page.get_by_role("button", name="Stripes").click()
    expect(page.locator(".point.tone-red").first).to_be_visible()
    expect(page.locator("[data-value=k] b")).to_have_text("2")


def test_k_means_plus_plus_initialises_on_data_points(open_lab):
    page = open_lab("k-means?points=[[-3,0,0],[3,0,0]]&k=2&step=1")
    page.get_by_role("button", name="k-means++").click()
    wait_until_idle(page)
    assert read_figure(page, "Inertia") == "0.0"
