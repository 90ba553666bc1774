"""The links, files and storage of release 0.2.0 load completely, for each of its labs."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.storage import open_work_file, read_records, save_work_file

RELEASE_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "release-0.2.0"
LINKS = json.loads((RELEASE_DIRECTORY / "links.json").read_bytes())
WORK_FILE = json.loads((RELEASE_DIRECTORY / "work.json").read_bytes())


@pytest.fixture
def page(new_page, server):
    server.block_requests(
        "python/"
    )  # tests/labs/test_released_work.py runs the values and the code.
    page = new_page()
    page.goto(server.url)
    return page


def test_every_link_opens_with_its_values(page, server):
    for lab, entry in LINKS.items():
        page.goto(server.url + entry["link"])
        page.wait_for_selector(f"html[data-lab={lab}] .stage")
        page.fill("#notes", "saved")
        expect(page.locator(".fold .toast")).to_have_count(0)
    for work in json.loads(save_work_file(page))["works"]:
        assert work["values"].items() >= LINKS.pop(work["lab"])["values"].items()
    assert not LINKS


@pytest.mark.parametrize("source", ["file", "storage"])
def test_all_work_loads_and_is_saved_again_without_loss(page, server, source):
    if source == "file":
        open_work_file(page, (RELEASE_DIRECTORY / "work.json").read_bytes())
        expect(page.get_by_role("alert")).to_contain_text("work in 26 labs has been added")
    else:
        read_records(page, json.loads((RELEASE_DIRECTORY / "storage.json").read_bytes()))
        preferences = (RELEASE_DIRECTORY / "preferences.json").read_text("utf-8")
        page.evaluate("text => localStorage.setItem('pyml:preferences', text)", preferences)
        page.reload()
    for work in WORK_FILE["works"]:
        page.goto(f"{server.url}#/{work['lab']}")
        page.wait_for_selector(f"html[data-lab={work['lab']}] .stage")
        expect(page.locator("#notes")).to_have_value(work["notes"])
        expect(page.locator(".fold .toast")).to_have_count(0)
        page.fill("#notes", f"{work['notes']} More.")  # Forces a write in the current format.
    page.reload()

    saved = json.loads(save_work_file(page))
    works = {work["lab"]: work for work in saved["works"]}
    assert len(saved["works"]) == len(WORK_FILE["works"]) == 26
    for old in WORK_FILE["works"]:
        new = works[old["lab"]]
        assert new["notes"] == f"{old['notes']} More."
        assert new["values"].items() >= old["values"].items()
        assert new["snapshots"] == old.get("snapshots", {})
        assert [code["text"] for code in new["code"].values()] == [
            code["text"] for code in old["code"].values()
        ]
        assert new.get("assignment", {}).items() >= old.get("assignment", {}).items()
    for old in WORK_FILE["progress"]:
        assignment_id = works[old["lab"]].get("assignment", {}).get("id", "")
        (new,) = (
            progress
            for progress in saved["progress"]
            if (progress["lab"], progress["assignmentId"]) == (old["lab"], assignment_id)
        )
        assert all(new[field] == old[field] for field in ("guesses", "done", "looks")), old["lab"]

    page.goto(
        server.url + json.loads((RELEASE_DIRECTORY / "links.json").read_bytes())["knn"]["task"]
    )
    if source == "storage":  # Whoever follows the link here may be another pupil.
        page.get_by_text("Go on with that").click()
    expect(page.locator("#notes")).to_have_value("Meine Antwort zu knn. More.")
