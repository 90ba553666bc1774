"""The point editor that the 2-D labs share, tested in `knn`."""

from playwright.sync_api import expect

from support.browser import (
    drag_mouse,
    get_centre,
    get_plane_positions,
    read_figure,
    wait_until_idle,
)

TWO_POINTS = "knn?points=[[-3,0,0,0],[3,0,1,0]]&k=1&query=[1,3]"


def test_the_regions_follow_a_dragged_point(open_lab, drag):
    page = open_lab(TWO_POINTS)
    expect(page.locator(".working")).to_contain_text("Red wins", ignore_case=True)
    boundary = page.locator(".contours path").get_attribute("d")
    drag(page, get_plane_positions(page, (0.2, 0.5), (0.4, 0.4), (0.5, 0.25)))
    wait_until_idle(page)
    expect(page.locator(".working")).to_contain_text("Blue wins", ignore_case=True)
    assert page.locator(".contours path").get_attribute("d") != boundary
    page.get_by_label("Undo").click()
    wait_until_idle(page)
    assert page.locator(".contours path").get_attribute("d") == boundary


def test_points_are_added_sprayed_erased_and_dragged_out(open_lab, drag):
    page = open_lab(TWO_POINTS)
    spray_path = [(0.1 + 0.04 * step, 0.85) for step in range(20)]
    page.click("[data-class='3']")
    drag(page, get_plane_positions(page, (0.2, 0.1)))
    expect(page.locator(".point.tone-green")).to_have_count(1)
    drag(page, get_plane_positions(page, (0.2, 0.1), (0.2, 0), (0.2, -0.2)))
    expect(page.locator(".point")).to_have_count(2)

    page.click("[data-tool=spray]")
    drag(page, get_plane_positions(page, *spray_path))
    wait_until_idle(page)
    assert page.locator(".point.tone-green").count() >= 10
    assert read_figure(page, "Validation") != "–"
    page.click("[data-tool=erase]")
    for y in (0.81, 0.89):
        drag(page, get_plane_positions(page, *((0.02 + 0.04 * step, y) for step in range(25))))
    expect(page.locator(".point")).to_have_count(2)
    page.click("[data-class='0']")


def test_the_query_can_be_dragged_without_adding_a_point(open_lab, drag):
    page = open_lab(TWO_POINTS)
    drag(
        page,
        [get_centre(page.locator(".handle")), *get_plane_positions(page, (0.4, 0.3), (0.3, 0.3))],
    )
    wait_until_idle(page)
    expect(page.locator(".working")).to_contain_text("Blue wins", ignore_case=True)
    expect(page.locator(".point")).to_have_count(2)


def test_keyboard_adds_moves_and_deletes_points(open_lab):
    page = open_lab(TWO_POINTS)
    for key in ["Enter", "Space", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Space"]:
        page.locator(".plane").press(key)
    wait_until_idle(page)
    expect(page.locator(".stage table")).to_contain_text("= 1.00")
    page.keyboard.press("Delete")
    expect(page.locator(".point")).to_have_count(2)
    page.locator(".handle").press("Shift+ArrowDown")
    wait_until_idle(page)
    expect(page.locator(".stage table")).not_to_contain_text("3.00²")


def test_shape_replaces_edited_points_and_undo_restores_them(open_lab):
    page = open_lab(TWO_POINTS)
    page.get_by_role("button", name="Data").click()
    page.click("[data-value=shape] [value=spiral]")
    expect(page.locator(".point")).to_have_count(100)
    page.get_by_label("Points", exact=False).and_(page.locator("input")).press("End")
    expect(page.locator(".point")).to_have_count(1000)
    wait_until_idle(page)
    drag_mouse(page, get_plane_positions(page, (0.02, 0.02)))
    expect(page.locator(".toast")).to_contain_text("room for 1,000 points")
    for _ in range(2):
        page.get_by_label("Undo").click()
    expect(page.locator(".point")).to_have_count(2)


def test_lesson_links_to_the_glossary_and_back(open_lab):
    page = open_lab(TWO_POINTS, "de")
    page.get_by_role("link", name="Überanpassung").click()
    expect(page.locator("[aria-current=true]")).to_contain_text("der Trainingsdaten")
    expect(page.locator("[aria-current=true]")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".point")).to_have_count(2)


def test_link_points_may_omit_the_last_column(open_lab):
    page = open_lab("knn?points=[[-3,0,0],[3,0,1]]")
    drag_mouse(page, get_plane_positions(page, (0.1, 0.9)))
    wait_until_idle(page)
    expect(page.locator(".point")).to_have_count(3)


def test_points_transfer_to_every_other_model(open_lab):
    address = "knn?shape=spiral&classes=4&size=60"
    page = open_lab(address)
    page.get_by_role("button", name="Other models").click()
    link_count = page.locator(".carry a").count()
    assert link_count >= 7
    for index in range(link_count):
        page = open_lab(address)
        page.get_by_role("button", name="Other models").click()
        page.locator(".carry a").nth(index).click()
        page.wait_for_selector("html:not([data-lab=knn]) .stage")
        wait_until_idle(page)
        expect(page.locator(".point")).to_have_count(60)
        expect(page.locator(".toast")).to_have_count(0)
