from playwright.sync_api import expect

from support.browser import (
    drag_mouse,
    get_centre,
    get_plane_positions,
    read_figure,
    wait_until_idle,
)


def test_calculation_follows_the_query_clamped_to_the_plane(open_lab, drag):
    page = open_lab("naive-bayes")
    expect(page.locator(".working")).to_contain_text("red", ignore_case=True)
    drag(
        page,
        [get_centre(page.locator(".handle")), *get_plane_positions(page, (0.8, 0.6), (1.1, 0.7))],
    )
    wait_until_idle(page)
    expect(page.locator(".working")).to_contain_text("yellow", ignore_case=True)
    expect(page.locator(".stage")).to_contain_text("working for (5.00,")
    expect(page.locator(".toast")).to_have_count(0)


def test_new_point_changes_the_priors_and_a_tap_on_the_densities_does_not(open_lab):
    page = open_lab("naive-bayes?points=[[-3,0,0,0],[3,0,1,0]]")
    page.click("[data-class='0']")
    drag_mouse(page, get_plane_positions(page, (0.2, -0.1)))
    drag_mouse(page, get_plane_positions(page, (0.2, 0.1)))
    wait_until_idle(page)
    expect(page.locator(".stage table").first).to_contain_text("2/3")
    page.get_by_label("Same prior for all classes").check()
    expect(page.locator(".stage table").first).to_contain_text("1/2")


def test_correlated_features_lower_the_score_and_show_a_notice(open_lab):
    page = open_lab("naive-bayes")
    page.click("[data-preset=cross]")
    wait_until_idle(page)
    expect(page.locator(".notice")).to_contain_text("Not independent")
    assert int(read_figure(page, "Validation").rstrip("%")) < 60
