"""Editing a lab's algorithm file and experiment."""

from playwright.sync_api import expect

from pyml.registry import find_lab
from support.algorithms import apply_suggestion
from support.browser import (
    download_file,
    open_url,
    read_figure,
    run_code,
    wait_until_idle,
    write_code,
)

KNN_SOURCE = (find_lab("knn").directory / "experiment.py").read_text(encoding="utf-8")


def make_source_with_model(definition):
    signature = "\ndef train(mode, points, samples, k, metric, weighted):\n"
    body = "    return Model().fit(*select_data(mode, points, samples, False))\n"
    return f"{KNN_SOURCE}\n{definition}{signature}{body}"


ALWAYS_RED_SOURCE = make_source_with_model("""
class Model:
    def fit(self, X, y):
        print("fitted on", len(X))
        return self
    def predict(self, X):
        return np.ones(len(X), int)
""")


def run_experiment(page, source):
    run_code(page, source, "experiment.py")


def open_code(page):
    page.click("[data-action=show-code]")
    wait_until_idle(page)


def read_region_image(page):
    return page.locator(".plot:has(.points) canvas").evaluate("canvas => canvas.toDataURL()")


def test_plots_follow_edited_code_through_reset_and_reload(open_page, server):
    page = open_page("knn")
    assert not [path for path in server.requests if "editor" in path]
    open_code(page)
    original = read_region_image(page)
    run_experiment(page, ALWAYS_RED_SOURCE)
    wait_until_idle(page)
    edited = read_region_image(page)
    assert edited != original
    assert read_figure(page, "Validation") == read_figure(page, "Baseline")
    expect(page.locator(".printed")).to_contain_text("fitted on")

    page.reload()
    wait_until_idle(page)
    expect(page.locator(".code-banner")).to_contain_text("your code")
    open_code(page)
    assert read_region_image(page) == edited
    page.click("[data-action=reset-code]")
    wait_until_idle(page)
    assert read_region_image(page) == original
    page.reload()
    open_code(page)
    assert read_region_image(page) == original
    page.click("[data-action=undo-reset]")
    wait_until_idle(page)
    assert read_region_image(page) == edited
    page.click("[data-action=share]")
    assert page.input_value("[name=link]") == f"{server.url}#/knn?v=1&lang=en"
    assert not [path for path in server.requests if "-rest" in path]


def test_numpy_lab_accepts_a_scikit_learn_classifier(open_page):
    page = open_page("knn")
    open_code(page)
    original = read_region_image(page)
    run_experiment(
        page, make_source_with_model("from sklearn.naive_bayes import GaussianNB as Model")
    )
    wait_until_idle(page)
    assert read_region_image(page) != original


def test_error_is_highlighted_and_explained_in_german(open_page):
    page = open_page("knn?lang=de")
    run_experiment(page, "import numpy\n\nprint(„Hallo“)\n")
    expect(page.locator("html")).to_have_attribute("data-state", "error")
    expect(page.locator(".mistake")).to_contain_text("Zeile 3. Das sind typografische")
    expect(page.locator(".mistaken")).to_have_text("print(„Hallo“)")
    run_experiment(page, "def train(points): return 1")
    expect(page.locator(".mistake")).to_contain_text("Das Labor braucht use")
    page.click("[data-action=reset-code]")
    wait_until_idle(page)
    expect(page.locator(".mistake")).to_have_count(0)


def test_edited_code_cannot_affect_another_lab(open_page, server):
    page = open_page("knn")
    run_experiment(
        page, KNN_SOURCE + "\nimport pyml.bridge\npyml.bridge.encoding.SIGNIFICANT_DIGITS = None\n"
    )
    open_url(page, f"{server.url}#/roc?scores=0.2,0.8&labels=1,0")
    assert read_figure(page, "AUC") == "0.000"


def test_infinite_loop_is_stopped_and_not_rerun_on_reload(open_page):
    page = open_page("knn?k=3")
    page.click("[data-action=edit]")
    page.locator(".cm-content").press("ControlOrMeta+Home")
    page.keyboard.type("while True: pass\n")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator(".status")).to_contain_text("Computing")
    page.click("[data-action=stop-code]")
    wait_until_idle(page)
    page.reload()
    wait_until_idle(page)
    expect(page.locator(".code-banner")).to_contain_text("not run yet")
    open_code(page)
    expect(page.locator(".cm-line").first).to_have_text("while True: pass")
    expect(page.locator("[data-value=k] b")).to_have_text("3")


def test_edited_distance_changes_picture_and_arithmetic_and_export_asks_which(open_page, server):
    page = open_page("knn", viewport={"width": 390, "height": 844})
    original, source = read_region_image(page), apply_suggestion(find_lab("knn"))
    expect(page.locator(".stage table")).to_contain_text("√")
    page.click("[data-action=show-code]")
    expect(page.locator("[data-main-plot]")).to_be_hidden()
    run_code(page, source)
    expect(page.locator("[data-main-plot]")).to_be_in_viewport()
    wait_until_idle(page)
    assert read_region_image(page) != original
    expect(page.locator(".stage table")).not_to_contain_text("√")

    write_code(page, source + "# Not run.")
    for version, has_draft in [("running", False), ("draft", True)]:
        page.click("[data-export=py]")
        script = download_file(page, f"[data-action=export-{version}]").decode()
        assert source in script and ("# Not run." in script) == has_draft
    assert not [path for path in server.requests if "-rest" in path]
