"""The widget in a browser, with this process as its kernel and a stub in place of Jupyter."""

import pandas as pd
import pytest

import pyml
from pyml.datasets.hands import draw_hand
from pyml_site.bundler import bundle_front_end
from support.browser import read_figure

MOUNT_WIDGET = """async ({ _esm, ...state }) => {
  const listeners = new Set();
  const model = {
    get: (name) => state[name],
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    async send(message, _, buffers = []) {
      const sent = buffers.map((buffer) => [...new Uint8Array(buffer)]);
      for (const [reply, blobs] of await kernel(message, sent)) {
        const views = blobs.map((blob) => new DataView(Uint8Array.from([0, ...blob]).buffer, 1));
        for (const listener of listeners) listener(reply, views);
      }
    },
  };
  const module = await import(URL.createObjectURL(new Blob([_esm], { type: "text/javascript" })));
  const { render } = module.default();
  window.show = () => {
    document.body.replaceChildren();
    render({ model, el: document.body });
  };
  show();
}"""


@pytest.fixture(scope="module")
def widget_class():
    bundle_front_end()
    from pyml.notebook.widget import LabWidget  # It reads the bundles.

    return LabWidget


@pytest.fixture
def render_widget(new_page, widget_class):
    def render(run):
        widget, page = widget_class(run), new_page()

        def handle_message(message, buffers):
            replies = []
            widget.send = lambda reply, blobs=(): replies.append([reply, list(map(list, blobs))])
            widget._handle_custom_msg(message, [memoryview(bytes(buffer)) for buffer in buffers])
            return replies

        page.expose_function("kernel", handle_message)
        page.evaluate(MOUNT_WIDGET, widget.get_state(["_esm", "title", "page"]))
        return page, wait_for_live_frame(page)

    return render


def wait_for_live_frame(page):
    frame = page.frame_locator("iframe")
    frame.locator("html[data-state=live] .status.ready[data-rough=false]").wait_for()
    return frame


def test_widget_starts_with_the_run_values_and_responds_to_controls(render_widget):
    values = {"shape": "spiral", "query": [0.123456789, 1]}
    run = pyml.run("knn", k=1, **values)
    page, frame = render_widget(run)
    assert read_figure(frame, "Training") == "100%"
    assert pyml.run("knn", k=1, **values)._shared.model is run._shared.model, (
        "the model must stay cached"
    )

    frame.locator("[data-value=k] input").fill("20")
    expected = f"{pyml.run('knn', k=20, **values).result['scores']['training']:.0%}"
    assert read_figure(wait_for_live_frame(page), "Training") == expected
    page.evaluate("show()")  # As when its cell is moved.
    assert read_figure(wait_for_live_frame(page), "Training") == expected
    assert page.evaluate("frames[0].innerHeight === frames[0].document.body.scrollHeight")


def test_images_round_trip_and_names_are_escaped(render_widget):
    name = "</script><b>x"
    snapshots = {name: [draw_hand("rock", 0)], "b": [draw_hand("paper", 0)]}
    run = pyml.run("rock-paper-scissors", snapshots=snapshots, frame=draw_hand("rock", 0), k=1)
    page, frame = render_widget(run)
    assert name in frame.locator(".camera").inner_text()
    page.evaluate("show()")
    assert name in wait_for_live_frame(page).locator(".camera").inner_text()


def test_data_frame_round_trips(render_widget):
    table = pd.DataFrame({"width": [1.5, 2, 3], "height": [4, 6, 5], "kind": ["a", "b", "a"]})
    _, frame = render_widget(pyml.run("own-data", table=table))
    assert "height" in frame.locator(".stage").inner_text()
    assert not frame.locator(".toast").count()
