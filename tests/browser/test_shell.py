"""Start page, languages, themes and links."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import read_figure, wait_until_idle
from support.scenes import LAB_IDS


def test_the_start_page_shows_every_lab_with_its_picture(new_page, server):
    page = new_page()
    page.goto(server.url)
    expect(page.locator(".card")).to_have_count(len(LAB_IDS))
    assert not [path for path in server.requests if path.startswith("python/")]
    for card in page.locator(".card").all():
        card.scroll_into_view_if_needed()
        expect(card.locator(".cover .marks").first).to_be_attached()
    page.click(".card[href='#/roc']")
    wait_until_idle(page)
    page.go_back()
    expect(page.locator(".hero")).to_be_visible()


@pytest.mark.parametrize(("locale", "language"), [("de-AT", "de"), ("en-US", "en"), ("fr", "en")])
def test_the_language_follows_the_browser(new_page, server, locale, language):
    page = new_page(locale=locale)
    page.goto(server.url)
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_language_and_theme_switch_and_persist(new_page, server):
    server.block_requests("python/")
    page = new_page(color_scheme="dark")
    page.goto(f"{server.url}#/roc")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert read_figure(page, "AUC") == "0.861"
    page.get_by_label("Light colours").click()
    page.click("[data-action=language]")
    expect(page.locator(".lesson")).to_contain_text("beträgt sie 0,861")
    page.reload()
    expect(page.locator("h1")).to_have_text("ROC-Kurve und AUC")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert page.evaluate("Object.keys(localStorage)") == ["pyml:preferences"]


def test_page_works_without_local_storage(new_page, server):
    page = new_page()
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.goto(server.url)
    page.click("[data-action=language]")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_unknown_lab_error_names_the_id(new_page, server):
    page = new_page()
    page.goto(f"{server.url}#/nope")
    expect(page.get_by_role("alert")).to_contain_text("no lab called “nope”")


def test_values_round_trip_through_the_url(open_lab):
    page = open_lab("roc")
    page.click("[data-preset=reversed]")
    expect(page).to_have_url(
        re.compile(r"#/roc\?v=2&check=\w+&labels=%5B1,1,1,1,1,1,0,0,0,0,0,0%5D&lang=en$")
    )
    address = page.url.partition("#/")[2]
    assert read_figure(open_lab("roc"), "AUC") == "0.861"
    assert read_figure(open_lab(address), "AUC") == "0.000"


@pytest.mark.parametrize(
    ("query", "expected_text"),
    [
        ("scores=[0.1,0.", "could not be read and was left out: scores"),
        ("scores={}&colour=red", "left out: scores, colour"),
        ("labels=[0,1]", "labels has 2 entries, but scores has 12"),
        ("scores=[0.1]&labels=[7]", "between 0 and 1"),
        ("selected=-4", "selected must lie between"),
    ],
)
def test_invalid_link_shows_a_message_and_a_working_lab(new_page, server, query, expected_text):
    page = new_page()
    page.goto(f"{server.url}#/roc?{query}")
    wait_until_idle(page)
    expect(page.locator(".toast")).to_contain_text(expected_text)
    assert read_figure(page, "AUC") == "0.861"


def test_going_back_does_not_lose_the_last_change(open_lab):
    page = open_lab("roc")
    page.click("[data-preset=reversed]")
    expect(page).to_have_url(re.compile("labels"))
    page.evaluate("document.querySelector('[data-preset=perfect]').click(); location.hash = '#/'")
    expect(page.locator(".hero")).to_be_visible()
    page.go_back()
    wait_until_idle(page)
    assert read_figure(page, "AUC") == "1.000"


def test_pending_url_update_does_not_undo_navigation(open_lab):
    page = open_lab("roc")
    page.evaluate("""async () => {
      const later = setTimeout, pending = [];
      window.setTimeout = (act, delay) => (delay > 300 ? pending.push(act) : later(act, delay));
      document.querySelector("[data-preset=perfect]").click();
      while (!pending.length) await new Promise(requestAnimationFrame);
      window.setTimeout = later;
      location.hash = "#/";
      for (const act of pending) act();
    }""")
    expect(page.locator(".hero")).to_be_visible()


def test_replacing_user_text_is_announced_and_can_be_undone(open_lab):
    page = open_lab("spam")
    field = page.locator(".writing :is(input, textarea)").first
    field.fill("my own words")
    page.click("[data-value=language] [value=de]")
    expect(page.locator(".toast")).to_contain_text("Undo brings it back")
    page.get_by_label("Undo").click()
    expect(field).to_have_value("my own words")
    assert "own" not in page.url
