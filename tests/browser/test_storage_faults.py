"""No storage error counts as "empty", and nothing reports a success that was not confirmed."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import download_file
from support.storage import STORAGE_FAULTS, open_work_file, read_records, save_work_file

EXCEED_QUOTA = (
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
)


@pytest.fixture
def page(new_page, server):
    """A page with stored notes in `roc`. Python is blocked, since storage does not need it."""
    server.block_requests("python/")
    page = new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{server.url}#/roc")
    page.fill("#notes", "stored")
    assert "stored" in read_records(page)
    return page


def expect_notice(page, expected_text):
    expect(page.locator("main > .toast")).to_contain_text(expected_text)
    page.locator("main > .toast").get_by_label("Close").click()


@pytest.mark.parametrize("fault", STORAGE_FAULTS)
def test_saving_deleting_and_clearing_report_the_fault(page, fault):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.click(".masthead [href='#/work']")
    expect(page.locator(".works li")).to_have_count(1)
    page.evaluate(STORAGE_FAULTS[fault])
    page.click("[data-action=save-work]")
    expect_notice(page, "No file was saved")
    page.locator(".works li").get_by_label("Delete").click()
    expect_notice(page, "could not be deleted")
    page.click("[data-action=clear-device]")
    expect_notice(page, "has not been cleared")
    page.evaluate("repairStorage()")
    assert "stored" in read_records(page)
    assert downloads == []


@pytest.mark.parametrize("fault", STORAGE_FAULTS)
def test_every_route_reports_a_read_failure(page, server, fault):
    page.evaluate(STORAGE_FAULTS[fault])
    for route in ("", "hand-in", "knn", "work"):
        page.goto(f"{server.url}#/{route}")
        expect(page.locator(".read-failure")).to_be_visible()
        expect(page.locator("main")).not_to_contain_text("There is no work yet")
    page.evaluate("repairStorage()")
    page.click("[data-action=read-again]")
    expect(page.locator(".works li")).to_have_count(1)


@pytest.mark.parametrize("fault", STORAGE_FAULTS)
def test_unconfirmed_write_is_reported_and_retried(page, fault):
    file = save_work_file(page).replace(b'"roc"', b'"knn"')
    page.go_back()
    expect(page.locator("#notes")).to_have_value("stored")
    page.evaluate(STORAGE_FAULTS[fault])
    page.fill("#notes", "newer")
    expect(page.locator(".masthead")).to_contain_text("Not saved")
    open_work_file(page, file)
    expect(page.locator("main > .toast")).to_contain_text("could not be stored", timeout=40_000)
    page.evaluate("repairStorage()")
    page.fill("#notes", "latest")
    expect(page.locator(".masthead")).not_to_contain_text("Not saved")
    works = [record for record in json.loads(read_records(page)) if "notes" in record]
    # The file's work has values that knn cannot read, so it stays unchanged beside the new one.
    expected = [("knn", "latest"), ("knn", "stored"), ("roc", "newer")]
    assert sorted((work["lab"], work["notes"]) for work in works) == expected


def test_reload_with_full_storage_asks_for_confirmation(page):
    dialogs = []
    page.on("dialog", lambda dialog: dialogs.append(dialog.type))
    page.evaluate(f"() => {{ {EXCEED_QUOTA} }}")
    page.click("#notes")
    page.fill("#notes", "only in memory")
    expect(page.locator(".masthead")).to_contain_text("Not saved")
    page.click(".masthead [href='#/work']")
    (work,) = json.loads(download_file(page, "[data-action=save-work]"))["works"]
    assert work["notes"] == "only in memory"
    page.reload()
    assert dialogs == ["beforeunload"]
    assert "only in memory" in read_records(page)
