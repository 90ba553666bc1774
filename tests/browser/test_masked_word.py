from playwright.sync_api import expect

from pyml.datasets.moon_story import load_moon_story
from support.browser import read_figure, wait_until_idle


def test_tapping_a_word_masks_it_and_makes_a_training_pair(open_lab):
    page = open_lab("masked-word?step=0&language=de", "de")
    page.locator(".chips button", has_text="einmal").click()
    expect(page.locator(".chips")).not_to_contain_text("einmal")
    expect(page.locator("tbody tr").first.locator("td")).to_have_text("einmal")
    page.locator(".player-buttons button").last.click()
    expect(page.locator("tbody tr").first.locator("td")).to_have_text("ein")


def test_unknown_word_is_explained(open_lab):
    page = open_lab("masked-word?mode=check&language=en")
    page.locator(".chips button", has_text="nodded").click()
    expect(page.locator(".stage .note")).to_contain_text("never counted nodded")
    expect(page.locator("[data-task=unknown]")).to_have_attribute("data-done", "true")


def test_game_runs_ten_rounds_and_restarts(open_lab):
    page = open_lab("masked-word?mode=game&language=en")
    for round_number in range(1, 11):
        expect(page.get_by_role("heading", name=f"Round {round_number} of 10")).to_be_visible()
        page.locator(".stage .buttons button").first.click()
        wait_until_idle(page)
        if round_number < 10:
            page.get_by_role("button", name="Next round").click()
    expect(page.locator(".stage")).to_contain_text("The model wins")
    page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("heading", name="Round 1 of 10")).to_be_visible()
    assert read_figure(page, "Model") == "0"


def test_pasted_text_is_trained_on_and_excluded_from_the_url(open_lab):
    page = open_lab("masked-word?mode=text&language=en")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".note.empty")).to_contain_text("too short")
    page.locator(".stage textarea").fill((load_moon_story("de") * 10)[:50_000])
    wait_until_idle(page)
    assert int(read_figure(page, "Training pairs").replace(",", "")) > 6000
    page.click(".main-area .tabs [value=check]")
    page.get_by_role("button", name="Later sentences").click()
    expect(page.get_by_role("button", name="Earlier sentences")).to_be_enabled()
    page.wait_for_url("**place=250**")
    assert "Roboter" not in page.url
    page.click(".main-area .tabs [value=text]")
    page.get_by_role("button", name="Example story").click()
    expect(page.locator(".stage textarea")).to_have_value(load_moon_story("en"))
