import re

from playwright.sync_api import expect

from support.browser import wait_until_idle


def locate_prediction(page):
    return page.locator(".side .figures dd").first


def test_typing_changes_the_prediction_and_a_tap_explains_a_word(open_lab):
    page = open_lab("spam?language=en")
    expect(locate_prediction(page)).to_have_text("Spam")
    page.get_by_label("Type here").fill("Free after school, Zebra?")
    expect(locate_prediction(page)).to_have_text("Not spam")
    expect(page.locator(".chips")).to_contain_text("zebra ?")
    page.get_by_role("button", name="free", exact=True).click()
    expect(page.locator(".stage")).to_contain_text("The factor of “free”")


def test_without_smoothing_one_word_rules_out_spam(open_lab):
    page = open_lab("spam?language=de", "de")
    page.click("[data-preset=zero]")
    wait_until_idle(page)
    expect(locate_prediction(page)).to_have_text("Spam")
    page.locator("[data-value=smoothing] input").press("Home")
    expect(locate_prediction(page)).to_have_text("Kein Spam")
    expect(page.locator(".stage")).to_contain_text("Eine einzige Null schließt Spam aus")


def test_messages_are_added_relabelled_and_removed_without_entering_the_url(open_lab):
    page = open_lab("spam?language=en&mode=training")
    first_row = page.locator(".stage tbody tr").first
    page.get_by_label("Type here").fill("zebra zebra")
    page.click("[data-action=add_spam]")
    expect(first_row).to_contain_text("zebra zebra")
    expect(locate_prediction(page)).to_have_text("Spam")
    first_row.locator("[data-action=relabel]").click()
    expect(locate_prediction(page)).to_have_text("Not spam")
    page.locator("[data-value=smoothing] input").press("End")
    expect(page).to_have_url(re.compile("smoothing=3"))
    assert "zebra" not in page.url and "labels" not in page.url
    first_row.get_by_label("Remove this message").click()
    expect(page.locator(".stage")).to_contain_text("Messages 1 to 8 of 40")
    page.get_by_label("Undo").click()
    expect(first_row).to_contain_text("zebra zebra")


def test_the_count_table_is_sorted_and_paged(open_lab):
    page = open_lab("spam?language=en&mode=counts")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".stage")).to_contain_text("words 13 to 24")
    page.get_by_role("button", name="For spam").click()
    expect(page.locator(".stage tbody tr").first).to_contain_text("click")
