import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from pyml.datasets.hands import draw_hand
from support.browser import drag_touch, get_centre, launch_chromium, wait_until_idle

LAB = "rock-paper-scissors"
RECORD_STREAMS = """
window.streams = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (constraints) => {
  streams.push(await open(constraints));
  return streams.at(-1);
};
"""
TRACK_STATES = "streams.map((stream) => stream.getTracks()[0].readyState)"
COUNT_REQUESTS = """
window.inFlight = {now: 0, most: 0, all: 0};
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message, transfer) {
  if (message?.operation === "ask") {
    inFlight.all++;
    inFlight.most = Math.max(inFlight.most, ++inFlight.now);
    const answer = this.onmessage;
    this.onmessage = (event) => { inFlight.now--; this.onmessage = answer; answer(event); };
  }
  post.call(this, message, transfer);
};
"""


def make_photo_file(gesture, seed, image_format="PNG", is_rotated=False):
    image, exif = Image.fromarray(draw_hand(gesture, seed)).resize((640, 480)), Image.Exif()
    if is_rotated:  # As a phone saves it: rotated, with an EXIF orientation tag.
        image, exif[0x0112] = image.rotate(90, expand=True), 6
    file = io.BytesIO()
    image.convert("CMYK" if image_format == "CMYK" else "RGB").save(
        file, image_format.replace("CMYK", "JPEG"), exif=exif
    )
    return {"name": f"{gesture}.img", "mimeType": "image/png", "buffer": file.getvalue()}


def read_snapshot_counts(page):
    return list(map(int, page.locator(".shutter .count").all_inner_texts()))


def test_camera_collects_classifies_plays_and_stops_on_leaving(new_page, server):
    page = new_page(permissions=["camera"])
    page.add_init_script(RECORD_STREAMS + COUNT_REQUESTS)
    page.goto(f"{server.url}#/{LAB}")
    wait_until_idle(page)
    assert page.evaluate(TRACK_STATES) == []
    page.click("[data-action=camera]")
    expect(page.locator(".stage")).to_contain_text("There are no snapshots yet")

    shutters = page.locator(".shutter")
    shutters.nth(1).click()
    assert read_snapshot_counts(page) == [0, 1, 0]
    drag_touch(page, [get_centre(shutters.nth(1))], hold_ms=1500)
    snapshot_count = read_snapshot_counts(page)[1]
    assert snapshot_count >= 4
    rock_files = [make_photo_file("rock", seed) for seed in range(3)]
    page.locator(".gallery input[type=file]").first.set_input_files(rock_files)
    expect(shutters.first).to_have_text("3")
    expect(page.locator(".verdict")).to_have_text("Paper")
    page.get_by_label("Delete snapshot 1 of Paper", exact=True).click()
    assert read_snapshot_counts(page) == [3, snapshot_count - 1, 0]

    page.click("[data-action=play]")
    expect(page.locator(".countdown")).to_be_visible()
    expect(page.locator(".side .panel .note")).to_contain_text("Paper", timeout=15_000)

    requests = page.evaluate("inFlight")
    assert requests["all"] > 10
    assert requests["most"] == 1
    assert "snapshots" not in page.url
    page.click(".brand")
    expect(page.locator(".hero")).to_be_visible()
    assert page.evaluate(TRACK_STATES) == ["ended"]


def test_switching_camera_releases_the_first(playwright, server):

    with launch_chromium(
        playwright, "--use-fake-device-for-media-stream=device-count=2"
    ) as browser:
        page = browser.new_context(permissions=["camera"], locale="en").new_page()
        page.add_init_script(RECORD_STREAMS)
        page.goto(f"{server.url}#/{LAB}")
        page.click("[data-action=camera]")
        page.get_by_label("Camera", exact=True).select_option(index=1)
        page.wait_for_selector("video")
        assert page.evaluate(TRACK_STATES) == ["ended", "live"]
        page.get_by_role("button", name="Stop camera").click()
        expect(page.locator("video")).to_have_count(0)
        assert page.evaluate(TRACK_STATES) == ["ended", "ended"]


@pytest.mark.parametrize(
    ("script", "expected_text"),
    [
        ("", "not allowed"),
        ("delete Navigator.prototype.mediaDevices", "starts with https"),
        (
            "MediaDevices.prototype.getUserMedia = () => Promise.reject({name: 'NotFoundError'})",
            "No camera was found",
        ),
    ],
)
def test_unavailable_camera_shows_the_cause_and_keeps_the_examples(
    playwright, server, script, expected_text
):
    server.block_requests("python/")
    with launch_chromium(playwright, "--use-fake-device-for-media-stream") as browser:
        page = browser.new_page(locale="en", permissions=[])
        page.add_init_script(script)
        page.goto(f"{server.url}#/{LAB}")
        page.click("[data-action=camera]")
        expect(page.get_by_role("alert")).to_contain_text(expected_text)
        assert read_snapshot_counts(page) == [4, 4, 4]
        page.get_by_role("alert").get_by_label("Close").click()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_first_photo_replaces_the_examples_and_offers_undo(open_lab):
    page = open_lab(LAB)
    page.locator(".gallery input[type=file]").first.set_input_files(make_photo_file("rock", 50))
    expect(page.locator(".toast")).to_contain_text("drawn hands have made way")
    assert read_snapshot_counts(page) == [1, 0, 0]
    page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(page.locator(".shutter .count")).to_have_text(["4", "4", "4"])


@pytest.mark.parametrize(
    ("image_format", "is_rotated"),
    [("PNG", False), ("JPEG", True), ("WEBP", False), ("CMYK", False)],
)
def test_photo_formats_and_exif_rotation_are_decoded(open_lab, image_format, is_rotated):
    page = open_lab(LAB)
    page.set_input_files(
        ".camera input[type=file]", make_photo_file("paper", 50, image_format, is_rotated)
    )
    expect(page.locator(".verdict")).to_have_text("Paper")
    page.get_by_role("button", name="Example").click()
    expect(page.locator(".verdict")).to_have_text("Rock")


def test_unreadable_photo_is_reported_and_the_others_are_added(open_lab):
    page = open_lab(LAB)
    invalid_file = {"name": "<b>notes.heic", "mimeType": "image/heic", "buffer": b"no picture"}
    page.locator(".gallery input[type=file]").first.set_input_files(
        [invalid_file, make_photo_file("rock", 9)]
    )
    expect(page.locator(".toast")).to_contain_text("cannot read <b>notes.heic")
    assert read_snapshot_counts(page) == [1, 0, 0]
    page.get_by_label("Undo").click()
    expect(page.locator(".shutter")).to_have_text(["4", "4", "4"])


def test_class_names_are_escaped_and_unique(open_lab):
    page = open_lab(LAB)
    names = page.get_by_label("Name of the class")
    for index, name in [(2, "<i>**{k}**"), (0, "__proto__"), (1, "__proto__")]:
        names.nth(index).fill(name)
        names.nth(index).press("Enter")
    expect(page.locator(".toast")).to_contain_text("already a class")
    expect(page.locator(".verdict")).to_have_text("<i>**{k}**")
    page.click("[data-action=add-class]")
    wait_until_idle(page)
    assert [name.input_value() for name in names.all()] == [
        "__proto__",
        "Paper",
        "<i>**{k}**",
        "Class 4",
    ]


def test_video_resumes_after_visibility_change(open_lab):
    page = open_lab(LAB)
    page.click("[data-action=camera]")
    video = page.locator("video")
    expect(video).to_have_js_property("paused", False)
    video.evaluate("video => video.pause()")  # As iOS does while another app is in front.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(video).to_have_js_property("paused", False)
    page.click("[data-action=camera]")
