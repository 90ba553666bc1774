"""Solving an exercise in the page."""

import pytest
from playwright.sync_api import expect

from pyml.checking.registry import find_exercise, list_exercise_ids
from support.browser import open_url, run_code, wait_until_idle

DISTANCE = find_exercise("distance")


def read_labels(page):
    return page.locator("[data-main-plot] .marks text").all_text_contents()


def test_learner_gets_feedback_solves_it_and_keeps_the_progress(new_page, server):
    page = new_page(locale="de", viewport={"width": 1024, "height": 768})
    page.goto(f"{server.url}#/knn")
    page.click(".exercise-links a:has-text('Abstand')")
    page.wait_for_selector("html[data-lab=exercise-distance] .stage")
    wait_until_idle(page)
    expect(page.locator(".cm-content")).to_contain_text("Addiere hier")
    page.get_by_text("Tipp 1 von 3").click()
    expect(page.locator(".form")).to_contain_text("Pythagoras")

    run_code(page, DISTANCE.make_wrong_solution("no_root"))
    expect(page.locator(".form")).to_contain_text("Die Wurzel fehlt")
    assert page.locator(".snippet pre").all_text_contents()[1:] == ["5.0", "25.0"]
    assert read_labels(page) == ["25,00", "5,00"]
    run_code(page, "def distance(a, b):\n    while True: pass")
    expect(page.locator(".mistake")).to_contain_text("Zeile 2. Der Code wurde angehalten")

    run_code(page, DISTANCE.read_solution())
    assert read_labels(page) == ["5,00", "5,00"]
    page.get_by_role("button", name="Musterlösung").click()
    expect(page.locator(".snippet")).to_contain_text("math.sqrt(total)")
    page.wait_for_selector("[data-task=solved][data-done=true]")
    page.click(".onwards a[href='#/exercises']")
    page.reload()
    expect(page.locator(".card")).to_have_count(len(list_exercise_ids()))
    expect(page.locator(".card:has(.done) h2")).to_have_text("1. Abstand")
    page.goto(f"{server.url}#/hand-in")
    page.reload()
    page.wait_for_selector("[data-ready=true]")
    expect(page.locator("pre.edited")).to_contain_text("math.sqrt(total)")
    assert not [path for path in server.requests if "-rest" in path or "sklearn" in path]


@pytest.mark.parametrize("width", [390, 1024])
def test_every_exercise_fits_the_screen_before_python_has_loaded(new_page, server, width):
    server.block_requests("python/")
    page = new_page(locale="de", viewport={"width": width, "height": 768})
    for exercise_id in list_exercise_ids():
        open_url(page, f"{server.url}#/exercise-{exercise_id}")
        page.wait_for_selector(f"html[data-lab=exercise-{exercise_id}] .plot svg")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        box = page.locator(".stage").bounding_box()
        assert width < 900 or box["y"] + box["height"] <= 768, exercise_id
