"""Work belongs to a learner and an assignment, and not to the device."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import TIMEOUT_MS, open_url, wait_until_idle
from support.server import FAULTS, Server
from support.storage import open_work_file, read_records, save_work_file

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def open_preview(new_page, server):
    """A function that opens a route with an empty profile. Python is blocked, to save time."""
    server.block_requests("python/")

    def open_address(address, page=None):
        page = page or new_page()
        page.goto(f"{server.url}#/{address.partition('#/')[2] or address}")
        return page

    return open_address


def enter_name(page, name):
    page.click(".masthead [href='#/work']")
    page.fill("[name=learner]", name)


def create_assignment_link(page, locked=()):
    """Return the link of an assignment with a seed for each learner."""
    page.click("[data-action=share]")
    page.get_by_text("Set a task").click()
    page.fill("[name=instruction]", "Explain it.")
    for name in locked:
        page.select_option(f"select[name={name}]", "locked")
    page.get_by_label("different seed").check()
    link = page.input_value("[name=link]")
    page.keyboard.press("Escape")
    return link


def read_latest_work(page):
    """Return the newest stored work."""
    works = [record for record in json.loads(read_records(page)) if "notes" in record]
    return max(works, key=lambda work: work["saved"])


def test_switching_learners_isolates_and_restores_work(open_preview):
    page = open_preview("knn")
    link = create_assignment_link(page)
    enter_name(page, "Ada")
    open_preview(link, page).fill("#notes", "by Ada")
    expect(page.locator(".learner-name")).to_have_text("Ada")
    first_seed = read_latest_work(page)["values"]["seed"]
    assert "Ada" not in page.url

    page.click(".masthead [data-action=new-learner]")
    expect(page.locator(".learner-name")).to_have_text("Guest")
    expect(page.locator(".instruction")).to_have_text("Explain it.")
    expect(page.locator("#notes")).to_have_value("")
    page.fill("#notes", "by the next")
    assert read_latest_work(page)["values"]["seed"] != first_seed
    assert b"Ada" not in save_work_file(page)

    page.locator(".learners").get_by_text("Ada").click()
    open_preview(link, page)
    expect(page.locator("#notes")).to_have_value("by Ada")


def test_restored_file_continues_the_assignment_with_the_same_seed(open_preview):
    page = open_preview("knn")
    link = create_assignment_link(page)
    open_preview(link, page).fill("#notes", "so far")
    seed = read_latest_work(page)["values"]["seed"]
    file = save_work_file(page)

    other_page = open_preview("")
    open_work_file(other_page, file)
    expect(other_page.locator("#notes")).to_have_value("so far")
    later_page = open_preview(link, other_page.context.new_page())
    expect(later_page.locator("#notes")).to_have_value("so far")
    later_page.fill("#notes", "and on")
    assert read_latest_work(later_page)["values"]["seed"] == seed
    later_page.click("[data-action=share]")
    assert later_page.input_value("[name=link]") != link  # It holds the pupil's seed as a value.
    expect(later_page.get_by_label("different seed")).to_be_checked()


def test_each_opened_file_has_its_own_name_and_progress(open_preview):
    page = open_preview("knn")
    page.fill("#notes", "the teacher's")
    enter_name(page, "Teacher")
    first = json.loads((FIXTURES / "work-2.json").read_bytes())
    second = first | {"learner": first["learner"] | {"name": "Ben"}, "progress": []}
    for contents, is_done in [(first, "true"), (second, "false")]:
        open_work_file(page, json.dumps(contents).encode())
        expect(page.locator(".learner-name")).to_have_text(contents["learner"]["name"])
        expect(page.locator("[data-task=memory]")).to_have_attribute("data-done", is_done)
    page.click(".masthead [href='#/work']")
    expect(page.locator(".learners strong")).to_have_count(2)
    page.locator(".learners").get_by_text("Teacher").click()
    expect(page.locator(".works li")).to_have_count(1)
    open_preview("knn", page)
    expect(page.locator("#notes")).to_have_value("the teacher's")
    expect(page.locator("[data-task=memory]")).to_have_attribute("data-done", "false")


def test_version_2_storage_loads_completely(open_preview):
    page = open_preview("")
    read_records(page, json.loads((FIXTURES / "storage-2.json").read_bytes()))
    preferences = (FIXTURES / "preferences-2.json").read_text("utf-8")
    page.evaluate("text => localStorage.setItem('pyml:preferences', text)", preferences)
    later_page = open_preview("knn", page.context.new_page())
    expect(later_page.locator(".learner-name")).to_have_text("Ada")
    expect(later_page.locator("#notes")).to_have_value("Größer heißt glatter.")
    expect(later_page.locator("[data-task=memory]")).to_have_attribute("data-done", "true")


def test_earlier_notes_are_offered_and_deleted_notes_stay_deleted(open_preview):
    page = open_preview("knn")
    page.fill("#notes", "earlier")
    open_preview("knn?k=3", page)
    expect(page.locator("#notes")).to_have_value("")
    page.click("[data-action=take-notes]")
    expect(page.locator("#notes")).to_have_value("earlier")
    page.click(".masthead [href='#/work']")
    for count in (2, 1):
        expect(page.locator(".works li")).to_have_count(count)
        page.locator(".works li").first.get_by_label("Delete").click()
    expect(page.locator(".works li")).to_have_count(0)
    open_preview("knn", page)
    expect(page.locator("#notes")).to_have_value("")


def test_back_after_clearing_shows_no_previous_data(open_preview):
    page = open_preview("iris?stage=test&open_test=true&seed=7")
    page.on("dialog", lambda dialog: dialog.accept())
    page.fill("#notes", "mine")
    page.click(".masthead [href='#/work']")
    page.click("[data-action=clear-device]")
    expect(page.locator(".hero")).to_be_visible()
    page.go_back()
    expect(page).not_to_have_url("seed")
    assert "seed" not in page.url
    assert read_records(page) == "[]"


def test_assignment_starts_sealed_and_unsolved(open_page):
    page = open_page("screening?mode=test&open_test=true")
    open_url(page, create_assignment_link(page))
    expect(page.locator(".side")).to_contain_text("The test set is sealed")

    base_url = page.url.partition("#")[0]
    open_url(page, f"{base_url}#/knn?k=2&points=[[0,0,0],[2,2,1]]")
    expect(page.locator("[data-task=tie]")).to_have_attribute("data-done", "true")
    page.click("[data-action=share]")
    page.get_by_text("Set a task").click()
    page.fill("[name=instruction]", "Find a tie.")
    link = page.input_value("[name=link]")
    assert "[" not in link
    page.keyboard.press("Escape")
    open_url(page, link)
    page.wait_for_timeout(1200)  # A solution must persist this long to count.
    expect(page.locator("[data-task=tie]")).to_have_attribute("data-done", "false")
    for key in ("ArrowLeft", "End"):
        page.locator("[data-value=k] input").press(key)
        wait_until_idle(page)
    expect(page.locator("[data-task=tie]")).to_have_attribute("data-done", "true")


def test_prediction_setup_is_temporary_in_an_assignment(open_page):
    page = open_page("knn?k=9")
    open_url(page, create_assignment_link(page, locked=["k"]))
    page.fill("#notes", "mine")
    own_values = read_latest_work(page)["values"]
    page.click("[data-task=memory]")
    page.click("[data-guess=perfect]")
    page.click("[data-action=reveal]")
    expect(page.locator(".outcome")).to_contain_text("Right")
    expect(page.locator("[data-value=k] b")).to_have_text("1")
    page.fill("#notes", "still mine")
    assert read_latest_work(page)["values"] == own_values
    page.click("[data-action=end-prediction]")
    expect(page.locator("[data-value=k] b")).to_have_text("9")


def test_hand_in_uses_this_tab_s_notes_and_tolerates_a_python_failure(new_page, server):
    server.faults["python/numpy."] = FAULTS["missing"]
    first = new_page()
    first.goto(f"{server.url}#/roc")
    first.fill("#notes", "this tab")
    read_records(first)
    second = first.context.new_page()
    second.goto(f"{server.url}#/roc")
    second.fill("#notes", "the other tab")
    read_records(second)
    first.click(".masthead [href='#/work']")
    first.click("[data-action=hand-in]")
    first.wait_for_selector(".hand-in[data-ready=true]", timeout=TIMEOUT_MS)
    first.fill("[name=learner]", "Ada")
    read_records(first)
    first.reload()
    expect(first.locator(".answers")).to_have_text("this tab")
    expect(first.locator("[name=learner]")).to_have_value("Ada")


def test_work_transfers_from_an_iframe_to_a_new_tab(new_page, server):
    server.block_requests("python/")
    snippet = f'<iframe src="{server.url}#/roc?v=1&embed=1" width="1100" height="700"></iframe>'
    with Server({"index.html": snippet.encode()}) as host_server:
        page = new_page()
        page.goto(host_server.url.replace("127.0.0.1", "localhost"))
        frame = page.frame_locator("iframe").first
        frame.locator("#notes").fill("typed in the frame")
        expect(frame.locator(".notes")).to_contain_text("may forget your work")
        with page.context.expect_page() as popup:
            frame.locator("[data-action=new-tab]").click()
        expect(popup.value.locator("#notes")).to_have_value("typed in the frame")
