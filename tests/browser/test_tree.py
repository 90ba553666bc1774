from playwright.sync_api import expect

from support.browser import (
    drag_mouse,
    drag_touch,
    get_centre,
    get_page_positions,
    read_figure,
    wait_until_idle,
)


def locate_node(page, node_id):
    """Return the locator of the node's tappable element."""
    prefix_selectors = ", ".join(f"[data-link^='node-{node_id}{separator}']" for separator in " +")
    return page.locator(f"[role=button]:is([data-link='node-{node_id}'], {prefix_selectors})")


def drag_handle(page, drag, fraction):
    (target,) = get_page_positions(page.locator(".plane .surface"), [fraction])
    drag(page, [get_centre(page.locator(".handle").last), target])
    wait_until_idle(page)


def test_query_selects_its_leaf_and_a_node_highlights_its_region(open_lab):
    page = open_lab("tree")
    expect(page.locator(".working")).to_contain_text("red", ignore_case=True)
    drag_handle(page, drag_touch, (0.3, 0.1))
    expect(page.locator(".working")).to_contain_text("blue", ignore_case=True)
    locate_node(page, 2).hover()
    expect(page.locator(".plot:has(.plane) rect[data-lit]")).to_have_count(3)


def test_stepping_grows_the_tree_and_the_probe_scores_other_splits(open_lab):
    page = open_lab("tree?mode=grow&step=0")
    assert read_figure(page, "Training") == "50%"
    page.get_by_label("One step on").click()
    expect(page.locator(".stage")).to_contain_text("after cut 1 of 5")
    expect(page.locator(".stage")).to_contain_text("no other cut is as good")
    page.click("[data-value=probe] [value=horizontal]")
    wait_until_idle(page)
    drag_handle(page, drag_mouse, (0.5, 0.7))
    expect(page.locator(".stage")).to_contain_text("cuts are better")


def test_three_manual_splits_beat_the_greedy_tree_on_xor(open_lab):
    page = open_lab("tree?mode=build&shape=xor")
    drag_handle(page, drag_mouse, (0.5, 0.05))
    for _ in range(2):
        page.get_by_role("button", name="+ Horizontal").click()
        wait_until_idle(page)
    expect(page.locator("[data-task=greedy]")).to_have_attribute("data-done", "true")


def test_three_questions_solve_the_card_task(open_lab):
    page = open_lab("tree?mode=cards")
    for node_id, question in [(1, "Horns?"), (2, "One\xa0eye?"), (3, "Spots?")]:
        locate_node(page, node_id).click()
        wait_until_idle(page)
        page.get_by_role("button", name=question, exact=True).click()
        wait_until_idle(page)
    expect(page.locator("[data-task=shortest]")).to_have_attribute("data-done", "true")
