"""Exported scripts, notebooks and images match what the page displays."""

import io
import json
import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pyml.registry import find_lab
from support.browser import drag_mouse, get_page_positions, wait_until_idle
from support.exports import assert_close, make_changed_values, parse_printed_result, run_script
from support.results import DESKTOP_TOLERANCE, RECORD_RESULTS, read_result
from support.scenes import LAB_IDS, SAMPLED_LABS
from support.server import Server

GET_IMAGE_ORIGIN = """() => {
  const { left, top } = document.querySelector("image").getBoundingClientRect();
  return [left, top];
}"""


@pytest.fixture(scope="module")
def server(site):
    with Server(site) as server:
        yield server


@pytest.fixture(scope="module")
def open_lab(browser, server):
    """One page for all these tests, and for no others, since exporting loads more of Python."""
    with browser.new_context(locale="en-GB", viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(RECORD_RESULTS)

        def open_address(address, language="en"):
            lab, _, query = address.partition("?")
            page.goto(f"{server.url}#/")
            page.goto(f"{server.url}#/{lab}?{query}&v=1&lang={language}")
            page.wait_for_selector(f"html[data-lab={lab}][lang={language}] .stage")
            wait_until_idle(page)
            return page

        yield open_address


def click_and_download(page, button):
    with page.expect_download() as event:
        button.click()
    return event.value.suggested_filename, event.value.path().read_bytes()


def export_script(page):
    """Return the displayed run's result and the exported script."""
    return read_result(page), click_and_download(page, page.locator("[data-export=py]"))[1]


@pytest.mark.parametrize("lab_id", SAMPLED_LABS)
def test_exported_script_reproduces_the_page_result(lab_id, open_lab, tmp_path):
    lab = find_lab(lab_id)
    values = make_changed_values(lab)
    query = {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in values.items()
    }
    page = open_lab(f"{lab.id}?{urlencode(query)}")
    page_result, script = export_script(page)
    if lab.program:
        assert run_script(script, tmp_path) == page_result["printed"] != ""
    else:
        # The page leaves out the trainings of other tabs.
        assert_close(
            parse_printed_result(script, tmp_path),
            page_result,
            bool(lab.only_on),
            **DESKTOP_TOLERANCE,
        )


@pytest.mark.skipif("python" not in LAB_IDS, reason="PYML_LABS leaves out python")
def test_matplotlib_figures_are_exported(open_lab):
    page = open_lab("python?example=line")
    _, svg = click_and_download(page, page.locator("[data-export=svg]"))
    _, png = click_and_download(page, page.locator("[data-export=png]"))
    root, image = ElementTree.fromstring(svg), Image.open(io.BytesIO(png))
    assert root.find(".//*[@id='axes_1']") is not None
    assert image.width == pytest.approx(4 * float(root.get("width").removesuffix("pt")), abs=3)
    assert image.convert("L").getextrema() == (0, 255)


@pytest.mark.skipif("own-data" not in LAB_IDS, reason="PYML_LABS leaves out own-data")
def test_exported_image_has_its_legend(open_lab):
    page = open_lab("own-data?stage=scatter")
    _, svg = click_and_download(page, page.locator("[data-export=svg]"))
    labels = {text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert {"Adélie", "Chinstrap", "Gentoo", "Bill length (mm)"} <= labels


@pytest.mark.skipif("knn" not in LAB_IDS, reason="PYML_LABS leaves out knn")
class TestWithPoints:
    def test_exported_script_includes_edited_points(self, server, open_lab, tmp_path):
        page = open_lab("knn?k=1&points=[[-4,-4,0],[4,4,1]]&query=[3,-3]")
        drag_mouse(page, get_page_positions(page.locator(".points .surface"), [(0.75, 0.75)]))
        page_result, script = export_script(page)
        assert page_result["neighbours"][0]["index"] == 2
        assert_close(parse_printed_result(script, tmp_path), page_result, **DESKTOP_TOLERANCE)
        assert f"pip install numpy {server.url}wheels/" in script.decode()

    def test_notebook_uses_the_page_language(self, open_lab):
        page = open_lab("knn", "de")
        name, notebook = click_and_download(page, page.locator("[data-export=ipynb]"))
        assert name == "pyml_knn.ipynb"
        assert ["## Deine Werte"] in [cell["source"] for cell in json.loads(notebook)["cells"]]

    def test_exported_images_match_the_screenshot(self, open_lab, new_page):
        page = open_lab("knn")
        name, svg = click_and_download(page, page.locator("[data-export=svg]").first)
        _, png = click_and_download(page, page.locator("[data-export=png]").first)
        assert name == "Which-colour-belongs-here.svg"
        assert not re.findall(rb".{30}(?:var\(|class=| style=|color\().{30}", svg)
        root = ElementTree.fromstring(svg)
        size = {side: int(root.get(side)) for side in ("width", "height")}
        svg_page = new_page(viewport=size)
        svg_page.goto("about:blank")
        svg_page.set_content(f"<body style='margin:0'>{svg.decode()}")

        page.mouse.move(0, 0)
        plot = page.locator(".stage .plot").first
        screenshot = Image.open(io.BytesIO(plot.screenshot()))
        left, top = (round(float(coordinate)) for coordinate in svg_page.evaluate(GET_IMAGE_ORIGIN))
        for image_bytes in (svg_page.screenshot(), png):
            exported_image = Image.open(io.BytesIO(image_bytes)).resize(
                size.values(), Image.Resampling.BOX
            )
            assert (
                compute_max_difference(
                    exported_image.crop(
                        [left, top, left + screenshot.width, top + screenshot.height]
                    ),
                    screenshot,
                )
                < 25
            )


def compute_max_difference(first, second):
    """Return the largest difference between corresponding 10 x 10 patches, a point's size."""
    patches = [np.array(image.convert("RGB").reduce(10), dtype=int) for image in (first, second)]
    return np.abs(patches[0] - patches[1]).max()
