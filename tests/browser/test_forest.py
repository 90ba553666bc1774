from playwright.sync_api import expect

from support.browser import drag_mouse, get_centre, get_page_positions, wait_until_idle


def test_the_vote_follows_the_query(open_lab):
    page = open_lab("forest")
    expect(page.locator(".stage td.tinted.tone-blue")).to_contain_text("/50")
    corner = get_page_positions(page.locator(".plane .surface"), [(0.6, 0.7), (0.8, 0.8)])
    drag_mouse(page, [get_centre(page.locator(".handle")), *corner])
    wait_until_idle(page)
    expect(page.locator(".stage td.tinted.tone-red")).to_contain_text("/50")


def test_thumbnail_opens_its_tree(open_lab):
    page = open_lab("forest")
    page.get_by_label("Tree 23", exact=True).click()
    page.get_by_label("Open tree 27").click()
    expect(page.locator(".stage h2").first).to_contain_text("Tree 27")
    assert 30 < page.locator(".point.tone-muted").count() < 60
    page.get_by_role("button", name="Next tree").click()
    expect(page.locator(".stage h2").first).to_contain_text("Tree 28")


def test_boosting_steps_one_tree_at_a_time(open_lab):
    page = open_lab("forest?mode=boosting")
    page.get_by_label("Back to the start").click()
    expect(page.locator(".note.empty")).to_contain_text("no tree yet")
    page.get_by_label("One step on").click()
    expect(page.locator(".stage")).to_contain_text("The sum after one tree")
    expect(page.locator(".working")).to_contain_text("0.00 + 0.2 ·")
