"""Other file formats, and the corrections of cells and second files, in `own-data`."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import TIMEOUT_MS, open_tab, open_url, wait_until_idle
from support.packs import get_requested_packs
from support.scenes import THOROUGH

TABLES = Path(__file__).parents[1] / "fixtures" / "tables"
FILE_INPUT = ".file-input input[type=file]"


def upload_file(page, name, contents=None):
    contents = (TABLES / name).read_bytes() if contents is None else contents
    page.set_input_files(FILE_INPUT, {"name": name, "mimeType": "", "buffer": contents})


@pytest.mark.parametrize(
    ("names", "shape", "pack"),
    [
        (["libreoffice.ods", "libreoffice.xls"], "6 × 12", "workbooks"),
        *[(["plants.arff"], "3 × 2", "sklearn-more")] * THOROUGH,
    ],
)
def test_readers_of_other_formats_come_on_demand(new_page, server, names, shape, pack):
    page = new_page()
    open_url(page, f"{server.url}#/own-data")
    starting_packs = set(get_requested_packs(server.requests))
    for name in names:
        upload_file(page, name)
        expect(page.locator(".stage")).to_contain_text(f"{name}: {shape}", timeout=TIMEOUT_MS)
    assert set(get_requested_packs(server.requests)) - starting_packs == {pack}


def test_cells_of_both_files_can_be_corrected(open_lab):
    page = open_lab("own-data?algorithm=linear", "de")
    upload_file(page, "leer.csv", b"")
    expect(page.locator(".stage .notice")).to_contain_text("steht nichts")
    wait_until_idle(page)  # Fails if the empty file's next request raises in Python.
    upload_file(page, "mixed_units.csv")
    page.get_by_role("textbox", name="Zeile 5: height").fill("159,5")
    page.keyboard.press("Enter")
    expect(page.locator(".records tbody tr").nth(3)).to_contain_text("159,5")
    page.get_by_role("button", name="Diese Zellen umrechnen").click()
    expect(page.get_by_role("textbox", name="Zeile 13: height")).to_have_value("155")
    wait_until_idle(page)

    open_tab(page, "predict")
    upload_file(page, "neu.csv", b"height;Name\n1,650;Al\nca. 170;Bo\n")
    page.get_by_role("button", name="Komma").click()
    expect(page.locator(".records tbody tr").nth(1)).to_contain_text("ca. 170 (?)")
    page.get_by_role("textbox", name="Zeile 3: height").fill("170")
    page.keyboard.press("Enter")
    expect(page.locator(".records tbody tr").nth(1)).not_to_contain_text("(?)")


HOLD_REQUESTS = """() => {
  const { postMessage } = MessagePort.prototype;
  const heldCalls = [];
  MessagePort.prototype.postMessage = function (...values) {
    heldCalls.push(() => postMessage.apply(this, values));
  };
  window.releaseRequests = () => {
    MessagePort.prototype.postMessage = postMessage;
    for (const call of heldCalls) call();
  };
}"""


def test_file_chosen_while_another_is_being_read_is_not_lost(open_lab):
    page = open_lab("own-data")
    page.evaluate(HOLD_REQUESTS)
    try:
        upload_file(page, "empty.csv", b"")
        expect(page.locator("html")).to_have_attribute("data-state", "busy")
        upload_file(page, "next.csv", b"a,b\n1,2\n3,4")
        page.wait_for_timeout(300)  # The page reads the file asynchronously.
    finally:
        page.evaluate("releaseRequests()")
    expect(page.locator(".stage")).to_contain_text("next.csv: 2 × 2")
