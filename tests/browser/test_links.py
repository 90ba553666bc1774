"""Links, QR codes and teachers' tasks."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from support.browser import (
    download_file,
    drag_mouse,
    get_page_positions,
    open_url,
    read_figure,
    wait_until_idle,
)

STORED_LINKS = json.loads(
    (Path(__file__).parents[1] / "fixtures" / "links.json").read_text("utf-8")
)


def read_share_link(page):
    if not page.locator("dialog[open]").count():
        page.click("[data-action=share]")
    return page.input_value("[name=link]")


def read_stage_state(page):
    return page.locator(".points").inner_html().count("path"), page.inner_text(".stage")


def open_link(page, link):
    open_url(page, page.url.partition("#")[0] + "#/")
    open_url(page, page.url.partition("#")[0] + "#" + link.partition("#")[2])


def test_the_qr_code_restores_the_lab_exactly(open_lab, new_page, tmp_path):
    page = open_lab("knn?k=4&seed=7&shape=spiral", "de")
    page.mouse.click(*get_page_positions(page.locator(".points .surface"), [(0.1, 0.1)])[0])
    wait_until_idle(page)
    link, before = read_share_link(page), read_stage_state(page)
    page.wait_for_selector(".qr path[d^=M]")
    page.click(".qr")
    page.screenshot(path=tmp_path / "projector.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "projector.png"))
    assert code.text == link
    other_page = new_page(locale="en")
    open_url(other_page, link)
    assert read_stage_state(other_page) == before


@pytest.mark.parametrize("name", STORED_LINKS)
def test_links_of_every_version_still_open(open_lab, name):
    page = open_lab("roc")
    open_link(page, STORED_LINKS[name])
    expect(page.locator("[data-value=k] b")).to_have_text("3")
    expect(page.locator(".point")).to_have_count(4)
    expect(page.locator(".toast")).to_have_count(0)


def test_truncated_or_altered_link_shows_a_message_and_the_defaults(open_lab):
    page = open_lab("knn?k=13&shape=spiral")
    short_link = read_share_link(page).removesuffix("&lang=en")
    long_link = STORED_LINKS["2, packed, with a task"].removesuffix("&lang=en")
    rng = random.Random(0)
    truncated_links = [
        link[: rng.randrange(link.index("?") + 3, len(link))]
        for link in [short_link, long_link] * 4
    ]
    corrupted_link = long_link[:-20] + ("A" if long_link[-20] != "A" else "B") + long_link[-19:]
    for link in [
        short_link[:-1],
        short_link.replace("k=13", "k=14"),
        corrupted_link,
        *truncated_links,
    ]:
        open_link(page, link)
        expect(page.locator(".toast")).to_contain_text("cut off or altered")
        expect(page.locator("[data-value=k] b")).to_have_text("7")
    open_link(page, short_link.replace("v=2", "v=3"))
    expect(page.locator(".toast")).to_contain_text("newer version")


def test_link_too_long_for_a_qr_code_offers_a_file(open_lab, open_page):
    points = np.random.default_rng(0).uniform(-5, 5, (600, 2)).round(3).tolist()
    page = open_lab(f"knn?points={[[x, y, int(x > y)] for x, y in points]}")
    page.click("[data-action=share]")
    expect(page.locator(".too-long")).to_contain_text("too long for a QR code")
    file = download_file(page, "[data-action=save-link]")
    other_page = open_page("work")
    other_page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "", "buffer": file})
    expect(other_page.locator(".point")).to_have_count(600)


def test_user_text_is_in_a_link_only_on_request(open_lab):
    page = open_lab("spam")
    page.fill("[data-value=message] textarea", "my <b>secret</b> & more")
    assert "secret" not in read_share_link(page) and "packed" not in read_share_link(page)
    page.get_by_label("Put my own table and texts").check()
    link = read_share_link(page)
    page = open_lab("spam")
    open_link(page, link)
    expect(page.locator("[data-value=message] textarea")).to_have_value("my <b>secret</b> & more")
    expect(page).not_to_have_url(re.compile("secret"))


def test_history_navigation_restores_values(open_lab):
    page = open_lab("knn?k=3")
    open_url(page, page.url.partition("#")[0] + "#/knn?k=9")
    page.locator("[data-value=k] input").press("ArrowRight")
    for navigate, k in [(page.go_back, "3"), (page.go_forward, "10")]:
        navigate()
        expect(page.locator("[data-value=k] b")).to_have_text(k)


def test_assignment_link_locks_hides_and_seeds_values(open_lab, new_page):
    teacher = open_lab("knn?k=3")
    teacher.click("[data-action=share]")
    teacher.get_by_text("Set a task").click()
    teacher.fill("[name=instruction]", "<b>Find</b> **a** {k} tie")
    teacher.select_option("select[name=k]", "locked")
    teacher.select_option("select[name=metric]", "hidden")
    teacher.select_option("select[name=points]", "locked")
    teacher.locator(".composer [type=checkbox]").nth(1).uncheck()
    teacher.get_by_label("different seed").check()
    expect(teacher.locator(".composer .notice")).to_have_count(2)
    link = read_share_link(teacher)

    student, other_student = new_page(), new_page()
    for page in (student, other_student):
        open_url(page, link)
    expect(student.locator(".instruction")).to_have_text("<b>Find</b> **a** {k} tie")
    expect(student.locator("[data-value=k] input")).to_be_disabled()
    expect(student.locator("[data-value=metric]")).to_have_count(0)
    expect(student.locator("[data-task]")).to_have_count(2)
    initial_state = read_stage_state(student)
    assert initial_state != read_stage_state(other_student)

    drag_mouse(
        student, get_page_positions(student.locator(".points .surface"), [(0.1, 0.1), (0.15, 0.1)])
    )
    student.locator("[data-value=weighted] input").check()
    student.get_by_label("Reset the lab").click()
    wait_until_idle(student)
    assert read_stage_state(student) == initial_state
    student.fill("#notes", "my answer")
    open_link(student, link)
    assert read_stage_state(student) == initial_state
    expect(student.locator("#notes")).to_have_value("")
    student.get_by_text("Go on with that").click()
    student.reload()
    expect(student.locator("#notes")).to_have_value("my answer")
    expect(student.locator("[data-value=k] input")).to_be_disabled()


def test_projector_mode_enlarges_fonts(open_page):
    page = open_page("roc")
    label = page.locator(".axes text").first
    font_size_script = (
        "() => parseFloat(getComputedStyle(document.querySelector('.guide')).fontSize)"
    )
    before = page.evaluate(font_size_script), label.bounding_box()["height"]
    page.click("[data-action=projector]")
    page.reload()
    wait_until_idle(page)
    after = page.evaluate(font_size_script), label.bounding_box()["height"]
    assert all(large > 1.15 * small for small, large in zip(before, after, strict=True))
    assert read_figure(page, "AUC") == "0.861"
