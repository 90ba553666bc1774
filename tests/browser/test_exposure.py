"""The page stores and links a value only as far as its declared exposure allows."""

import json
import re
from urllib.parse import quote_plus

import pytest
from playwright.sync_api import expect

from pyml_site.page import compute_integrity
from support.storage import read_records, save_work_file

SECRET = "secret value"


def set_exposure(server, lab_id, name, exposure):
    """Patch the served declaration, and its size and hash in the site inventory."""
    html = server.files["index.html"].decode()
    (inventory,) = re.findall(r'<script id="site" [^>]*>(.*?)</script>', html)
    site = json.loads(inventory)
    (file,) = (lab["declaration"] for lab in site["labs"] if lab["id"] == lab_id)
    declaration = json.loads(server.files[file["url"]])
    (param,) = (param for param in declaration["params"] if param["name"] == name)
    del param["exposure"]
    if exposure:
        param["exposure"] = exposure
    contents = json.dumps(declaration).encode()
    file.update(size=len(contents), integrity=compute_integrity(contents))
    html = html.replace(inventory, json.dumps(site).replace("<", "\\u003c"))
    server.files = server.files | {"index.html": html.encode(), file["url"]: contents}


@pytest.mark.parametrize(
    ("exposure", "expected"),
    [
        ("link", {"address", "link", "database", "file"}),
        ("link_on_request", {"link", "database", "file"}),
        ("storage", {"database", "file"}),
        ("memory", set()),
        ("unknown", set()),
        (None, set()),
    ],
)
def test_a_value_reaches_only_the_destinations_of_its_exposure(
    new_page, server, exposure, expected
):
    set_exposure(server, "spam", "message", exposure)
    server.block_requests("python/")
    page = new_page()
    page.goto(f"{server.url}#/spam")
    page.fill("[data-value=message] textarea", SECRET)
    page.fill("#notes", "some notes")  # So that a work is stored in every case.

    destinations = {"database": read_records(page), "address": page.url}
    page.click("[data-action=share]")
    expect(page.locator("[name=link]")).to_be_visible()
    for checkbox in page.locator(".ways > div > .checkbox input").all():
        checkbox.check()  # Includes private values.
    destinations["link"] = page.input_value("[name=link]")
    page.keyboard.press("Escape")
    destinations["file"] = save_work_file(page).decode()

    assert "some notes" in destinations["database"] and "some notes" in destinations["file"]
    spellings = (SECRET, quote_plus(SECRET))
    actual = {name for name, text in destinations.items() if any(s in text for s in spellings)}
    assert actual == expected
