"""A user's own table in the page."""

import io
import re
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from support.browser import open_tab, wait_until_idle
from support.passengers import make_passengers

FILE_INPUT = ".file-input input[type=file]"
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.querySelector(".side").dispatchEvent(drop);
}"""


def upload_file(page, name, contents):
    page.set_input_files(FILE_INPUT, {"name": name, "mimeType": "", "buffer": contents})
    expect(page.locator(".stage")).to_contain_text(name.partition(".")[0])
    wait_until_idle(page)


def test_german_workbook_leads_to_saved_predictions(open_lab):
    table = make_passengers(100).rename(columns={"Survived": "Überlebt", "Age": "<b>Geheim"})
    workbook = io.BytesIO()
    table.to_excel(workbook, index=False, startrow=2)
    page = open_lab("own-data", "de")
    upload_file(page, "Liste.xlsx", workbook.getvalue())
    expect(page.locator(".stage")).to_contain_text("100 × 10")

    open_tab(page, "columns")
    page.get_by_label("Ziel: Was wird vorhergesagt?").select_option(label="Überlebt")
    wait_until_idle(page)
    expect(page.get_by_label("PassengerId")).not_to_be_checked()
    expect(page.locator("tr", has_text="PassengerId")).to_contain_text("Weggelassen")
    page.get_by_label("Parch").uncheck()
    expect(page.locator(".stage h2")).to_contain_text("6 von 9")

    open_tab(page, "test")
    page.get_by_role("button", name="Testdaten öffnen").click()
    expect(page.locator(".stage .figures")).to_contain_text("von 20")

    open_tab(page, "predict")
    page.get_by_role("textbox", name="<b>Geheim").fill("400,5")
    page.keyboard.press("Enter")
    expect(page.locator(".stage .notice")).to_contain_text("<b>Geheim = 400,5")
    new_rows_csv = table.head(7).drop(columns="Überlebt").to_csv(index=False).encode()
    page.set_input_files(FILE_INPUT, {"name": "neu.csv", "mimeType": "", "buffer": new_rows_csv})
    expect(page.locator(".stage tbody tr")).to_have_count(7)
    for file_format in ("csv", "xlsx"):
        with page.expect_download() as download:
            page.click(f"[data-action={file_format}]")
        file = download.value.path()
        saved_table = (
            pd.read_csv(file, sep=";", decimal=",")
            if file_format == "csv"
            else pd.read_excel(file, engine="openpyxl")
        )
        assert saved_table["Fare"].tolist() == table["Fare"].head(7).tolist()
        assert set(saved_table["Überlebt (vorhergesagt)"]) <= {0, 1}
    page.wait_for_timeout(400)  # Wait for the URL update.
    assert not [
        word for word in ("berlebt", "Geheim", "Fare", "400") if word in page.url.split("#")[1]
    ]


def test_the_split_by_group_is_explained_and_can_be_overruled(open_lab):
    file = Path(__file__).parents[1] / "fixtures" / "tables" / "repeated_persons.csv"
    page = open_lab("own-data")
    upload_file(page, file.name, file.read_bytes())
    open_tab(page, "compare")
    expect(page.locator(".side .notice")).to_contain_text("would have claimed 100.0%")
    open_tab(page, "columns")
    page.get_by_label("m4").uncheck()
    page.get_by_role("button", name="at random").click()
    expect(page.locator(".side")).to_contain_text("The split is random, although")
    page.get_by_role("button", name="by time").click()
    page.get_by_label("Rows are ordered by").select_option(label="m2")
    expect(page.locator(".side")).to_contain_text("earlier in “m2”")
    expect(page.get_by_label("m4", exact=True)).not_to_be_checked()
    page.wait_for_timeout(400)  # Wait for the URL update.
    assert "m2" not in page.url


def test_ambiguous_paste_asks_and_an_invalid_file_changes_nothing(open_lab):
    page = open_lab("own-data")
    page.evaluate(PASTE, "cost\tkind\n1.234\tx\n2.345\ty\n")
    expect(page.locator(".stage .notice")).to_contain_text("thousands or decimals")
    page.get_by_role("button", name="comma").click()
    expect(page.locator(".records tbody tr").first).to_contain_text("1234")
    page.locator("[data-value='correction.decimal'] select").select_option(label="point")
    expect(page.locator(".records tbody tr").first).to_contain_text("1.234")

    page.evaluate(DROP, "%PDF-1.7")
    expect(page.locator(".stage .notice")).to_contain_text("not a table")
    upload_file(page, "big.csv", b"1,2\n" * 5_300_000)
    expect(page.locator(".stage .notice")).to_contain_text("limit of 20 MB")
    page.get_by_role("button", name="Go back to it").click()
    expect(page.locator(".stage")).to_contain_text("Pasted cells: 2 × 2")


def test_columns_transfer_to_another_lab_but_not_to_the_url(open_lab):
    page = open_lab("own-data")
    upload_file(page, "list.csv", make_passengers(100).to_csv(index=False).encode())
    open_tab(page, "scatter")
    page.click("[data-action=send_points]")
    page.wait_for_selector("html[data-lab=knn]")
    wait_until_idle(page)
    expect(page.locator(".stage")).to_contain_text("Fare")
    page.wait_for_timeout(400)
    assert "points" not in page.url


def test_centres_derived_from_a_table_are_dropped_with_it(open_lab):
    page = open_lab("own-data?stage=scatter&taker=k-means")
    page.click("[data-action=send_points]")
    page.wait_for_selector("html[data-lab=k-means]")
    wait_until_idle(page)
    page.click("[data-action=random]")
    wait_until_idle(page)
    page.get_by_role("button", name="Data", exact=True).click()
    page.get_by_role("button", name="New points").click()
    expect(page).to_have_url(re.compile("seed="))
    assert "centres" not in page.url
