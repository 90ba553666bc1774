"""Autosave, saved files, the hand-in and clearing a device."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import (
    TIMEOUT_MS,
    download_file,
    open_url,
    read_figure,
    run_code,
    wait_until_idle,
)
from support.scenes import requires_thorough
from support.storage import open_work_file, read_records

FIXTURES = Path(__file__).parents[1] / "fixtures"


def locate_k_value(page):
    return page.locator("[data-value=k] b")


def increment_k(page, step_count=1):
    for _ in range(step_count):
        page.locator("[data-value=k] input").press("ArrowRight")


def test_work_and_progress_survive_a_reload_and_a_link(open_page, server):
    page = open_page("knn")
    page.click("[data-task=memory]")
    page.click("[data-guess=same]")
    page.click("[data-action=reveal]")
    page.wait_for_selector(".outcome")
    increment_k(page, 2)
    page.fill("#notes", "so far")
    page.reload()
    expect(locate_k_value(page)).to_have_text("3")
    open_url(page, f"{server.url}#/knn?k=20")
    expect(page.locator("#notes")).to_have_value("")
    expect(locate_k_value(page)).to_have_text("20")
    page.click(".tabs [value=regression]")

    later_page = page.context.new_page()
    later_page.goto(server.url)
    expect(later_page.locator(".card .done")).to_have_text("1 of 3 tasks")
    later_page.click(".card[href='#/knn']")
    expect(locate_k_value(later_page)).to_have_text("3")
    later_page.click("[data-task=memory]")
    expect(later_page.locator(".outcome")).to_contain_text("Not quite")


def test_a_reload_that_loses_the_history_state_resumes_the_work(open_page):
    page = open_page("knn?k=7")
    page.fill("#notes", "so far")
    page.evaluate("addEventListener('beforeunload', () => history.replaceState(null, ''))")
    page.reload()
    expect(page.locator("#notes")).to_have_value("so far")


def test_two_tabs_do_not_overwrite_each_other(open_page, server):
    first = open_page("knn")
    increment_k(first)
    read_records(first)
    second = first.context.new_page()
    open_url(second, f"{server.url}#/knn")
    increment_k(first, 2)
    read_records(first)
    increment_k(second, 5)
    read_records(second)
    for page, k in [(first, "10"), (second, "13")]:
        page.reload()
        expect(locate_k_value(page)).to_have_text(k)
    first.click("[href='#/work']")
    expect(first.locator(".works li")).to_have_count(2)


@requires_thorough
def test_tab_that_rereads_storage_overwrites_nothing(open_page, server):
    first = open_page("knn")
    increment_k(first)
    read_records(first)
    second = first.context.new_page()
    open_url(second, f"{server.url}#/knn")
    increment_k(second, 5)
    read_records(second)
    first.click("[data-action=language]")
    expect(first.locator("[data-value=k]")).to_contain_text("Nachbarn")
    increment_k(first)
    assert {
        work["values"]["k"] for work in json.loads(read_records(first)) if "values" in work
    } == {9, 13}


@pytest.mark.parametrize(
    ("fault_script", "expected_text"),
    [
        ("Object.defineProperty(window, 'indexedDB', {get() { throw Error() }})", "does not let"),
        (
            "IDBObjectStore.prototype.put = () => {"
            "  throw new DOMException('', 'QuotaExceededError') }",
            "storage is full",
        ),
    ],
)
def test_storage_failure_is_reported_and_the_lab_still_works(
    new_page, server, fault_script, expected_text
):
    page = new_page()
    page.add_init_script(fault_script)
    open_url(page, f"{server.url}#/knn")
    increment_k(page)
    expect(page.get_by_role("alert")).to_contain_text(expected_text)
    wait_until_idle(page)
    page.get_by_role("link", name="Not saved").click()
    (work,) = json.loads(download_file(page, "[data-action=save-work]"))["works"]
    assert work["values"]["k"] == 8


def test_snapshots_are_stored_only_on_request(open_page):
    page = open_page("rock-paper-scissors", permissions=["camera"])
    page.get_by_role("button", name="Start camera").click()
    expect(page.get_by_label(re.compile("Delete snapshot"))).to_have_count(0)
    page.get_by_label(re.compile("Take a snapshot for")).first.click()
    expect(page.get_by_label(re.compile("Delete snapshot"))).to_have_count(1)
    page.fill("#notes", "so that there is a record")
    assert "record" in read_records(page) and "bytes" not in read_records(page)
    page.click("[href='#/work']")
    for choice, has_snapshots in [("without", False), ("with", True)]:
        page.click("[data-action=save-work]")
        assert (
            b"bytes" in download_file(page, f"[data-action={choice}-snapshots]")
        ) == has_snapshots
    page.go_back()
    page.get_by_label("Also keep camera snapshots").check()
    assert "bytes" in read_records(page)
    page.reload()
    expect(page.get_by_label(re.compile("Delete snapshot"))).to_have_count(1)
    page.get_by_label("Also keep camera snapshots").uncheck()
    assert "bytes" not in read_records(page)


def test_work_file_transfers_all_work_and_its_code_does_not_autorun(open_page, server):
    page = open_page("roc")
    page.click("[data-preset=reversed]")
    open_url(page, f"{server.url}#/python?example=own")
    page.set_input_files(".uploads input", {"name": "a.txt", "mimeType": "", "buffer": b"\xff42"})
    page.wait_for_selector(".uploads button:has-text('a.txt')")
    run_code(page, "print(open('a.txt', 'rb').read())")
    page.click("[href='#/work']")
    file = download_file(page, "[data-action=save-work]")

    other_page = open_page("")
    open_work_file(other_page, b"\xef\xbb\xbf" + file)
    expect(other_page.get_by_role("alert")).to_contain_text("work in 2 labs")
    open_url(other_page, f"{server.url}#/roc")
    assert read_figure(other_page, "AUC") == "0.000"
    open_url(other_page, f"{server.url}#/python")
    expect(other_page.locator(".cm-content")).to_contain_text("a.txt")
    expect(other_page.locator(".console")).to_have_text("Press Run to see what this program does.")
    other_page.click("[data-action=run]")
    expect(other_page.locator(".console")).to_have_text("b'\\xff42'", timeout=TIMEOUT_MS)


def test_invalid_work_file_changes_nothing(open_page):
    page = open_page("")
    valid_file = (FIXTURES / "work-1.json").read_bytes()
    damaged_files = [
        b"",
        b"null",
        b"[]",
        b"a;b\n1;2",
        valid_file[:-30],
        valid_file.replace(b'"looks"', b'"x"'),
    ]
    newer_file = valid_file.replace(b'"version": 1', b'"version": 3', 1)
    for contents in [*damaged_files, newer_file]:
        open_work_file(page, contents)
        expect(page.get_by_role("alert")).to_contain_text("Nothing has changed")
        page.get_by_label("Close").click()
    assert read_records(page) == "[]"


@pytest.mark.parametrize("source", ["file", "storage"])
def test_version_1_data_loads_completely(open_page, server, source):
    page = open_page("")
    contents = (FIXTURES / "work-1.json").read_bytes()
    if source == "file":
        open_work_file(page, contents)
        expect(page.get_by_role("alert")).to_contain_text("added")
    else:
        read_records(page, json.loads((FIXTURES / "storage-1.json").read_bytes()))
        preferences = (FIXTURES / "preferences-1.json").read_text("utf-8")
        page.evaluate("text => localStorage.setItem('pyml:preferences', text)", preferences)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    open_url(page, f"{server.url}#/knn")
    expect(locate_k_value(page)).to_have_text("3")
    expect(page.locator(".point")).to_have_count(4)
    expect(page.locator("#notes")).to_have_value("Größer heißt glatter.")
    expect(page.locator(".instruction")).to_have_text("Finde einen Gleichstand.")
    page.click("[data-action=show-code]")
    expect(page.locator(".cm-content")).to_contain_text("# Mein Code")
    expect(page.locator("[data-task=memory]")).to_have_attribute("data-done", "true")
    expect(page.locator(".fold .toast")).to_have_count(0)


def test_hand_in_contains_settings_plots_notes_and_code(open_page, server):
    page = open_page("iris?stage=test&seed=5")
    page.get_by_role("button", name="Open the test set").click()
    page.click("[data-task=winner]")
    page.click("[data-guess=tree]")
    page.click("[data-action=reveal]")
    page.wait_for_selector(".outcome", timeout=TIMEOUT_MS)
    page.fill("#notes", "<i>Luck</i> matters")
    open_url(page, f"{server.url}#/knn")
    increment_k(page)
    page.click("text=Make a hand-in")
    page.reload()
    page.wait_for_selector(".hand-in[data-ready=true]", timeout=TIMEOUT_MS)
    knn, iris = page.locator(".sheet").all()
    expect(knn.locator(".settings")).to_contain_text("(k): 8")
    expect(knn.locator(".point")).to_have_count(100)
    for expected_text in [
        "Looks at the test set: 2",
        "Predicted: ",
        "<i>Luck</i>",
        "GridSearchCV",
        ": 42",
    ]:
        expect(iris).to_contain_text(expected_text)
    expect(knn).to_contain_text("Hollow points are validation data")
    expect(page.locator(".hand-in")).to_contain_text("scikit-learn 1.8.0")
    assert page.pdf().count(b"/Type /Page\n") in range(2, 8)
    page.get_by_label("Print unchanged code too").uncheck()
    expect(iris.locator("pre")).to_be_hidden()


def test_clear_device_resets_every_tab_and_only_pyml_data(open_page, server):
    page = open_page("knn")
    increment_k(page)
    page.get_by_label("Dark colours").click()
    other_page = page.context.new_page()
    open_url(other_page, f"{server.url}#/work")
    other_page.evaluate("localStorage.setItem('another project', 'theirs')")
    other_page.on("dialog", lambda dialog: dialog.accept())
    other_page.click("[data-action=clear-device]")
    for tab in (page, other_page):
        expect(tab.locator(".hero")).to_be_visible()
    assert read_records(page) == "[]"
    assert page.evaluate("Object.keys(localStorage)") == ["another project"]
    open_url(page, f"{server.url}#/knn")
    expect(locate_k_value(page)).to_have_text("7")
