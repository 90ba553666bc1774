"""Nothing leaves the device, whatever the learner does or their code tries."""

from playwright.sync_api import expect

from support.browser import get_python_worker, open_url, run_code, wait_for_state, wait_until_idle
from support.scenes import LAB_IDS
from support.server import Server

JS_ATTEMPTS = """async (urls) => {
  const attempts = {
    database: () => indexedDB.open("pyml"),
    cache: () => caches.open("pyml"),
    files: () => navigator.storage.getDirectory(),
  };
  for (const url of urls) {
    attempts[`fetch ${url}`] = () => fetch(url, {mode: "no-cors"});
    attempts[`import ${url}`] = () => import(url);
    attempts[`request ${url}`] = () => {
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.send();
    };
    attempts[`socket ${url}`] = () => new Promise((resolve, reject) => {
      Object.assign(new WebSocket(url.replace("http", "ws")), {onopen: resolve, onerror: reject});
    });
  }
  const succeeded = [];
  for (const [name, attempt] of Object.entries(attempts)) {
    await (async () => attempt())().then(() => succeeded.push(name), () => {});
  }
  return [origin, succeeded];
}"""


def test_the_worker_reaches_neither_network_nor_storage(new_page, server):
    page = new_page()
    page.goto(f"{server.url}#/roc")
    wait_until_idle(page)
    with Server({"probe": b""}) as other_server:
        urls = [f"{other_server.url}probe", f"{server.url}probe"]
        assert get_python_worker(page).evaluate(JS_ATTEMPTS, urls) == ["null", []]
        assert other_server.requests == []
    assert "probe" not in server.requests


PYTHON_ATTEMPTS = """
import js, urllib.request
from pyodide.http import open_url

def worker(url):
    script = js.Blob.new([f"fetch({url!r}, {{mode: 'no-cors'}}).catch(() => 0)"])
    js.Worker.new(js.URL.createObjectURL(script))

for url in URLS:
    for attempt in (
        urllib.request.urlopen, open_url, worker,
        lambda url: js.fetch(url).catch(print),
        lambda url: js.EventSource.new(url),
        lambda url: js.FontFace.new("f", f"url({url})").load().catch(print),
    ):
        try:
            attempt(url)
        except Exception:
            pass
for name, attempt in {
    "database": lambda: js.indexedDB.deleteDatabase("pyml:work"),
    "cache": lambda: js.caches.keys(),
}.items():
    try:
        attempt()
    except Exception:
        print("no", name)
js.BroadcastChannel.new("pyml:cleared").postMessage(None)

import matplotlib.pyplot as plt
plt.title("a", url=URLS[0])
plt.gcf().savefig = lambda file, **_: file.write(
    f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{URLS[0]}" width="9" height="9"/></svg>'
)
print(f'<img src="{URLS[0]}">')
"""

INSPECT_STORAGE = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return [(await indexedDB.databases()).map(({name}) => name), (await cache.keys()).length > 5];
}"""


def test_user_code_reaches_neither_network_nor_stored_work(open_page, server):
    page = open_page("roc")
    page.fill("#notes", "mine")
    open_url(page, f"{server.url}#/python")
    with Server({"probe": b""}) as other_server:
        urls = [f"{other_server.url}probe", f"{server.url}probe"]
        run_code(page, f"URLS = {urls!r}{PYTHON_ATTEMPTS}")
        expect(page.locator(".console")).to_contain_text("no database\nno cache\n<img src=")
        expect(page.locator(".console img")).to_have_count(1)
        page.wait_for_timeout(500)
        assert other_server.requests == []
    assert "probe" not in server.requests
    assert page.evaluate(INSPECT_STORAGE) == [["pyml:work"], True]
    open_url(page, f"{server.url}#/roc")
    page.reload()
    expect(page.locator("#notes")).to_have_value("mine")


def test_all_routes_request_only_the_site_files(new_page, server):
    for extension in (".whl", ".zip"):  # As some schools' filters do.
        server.faults[extension] = lambda _: (403, b"")
    page = new_page()
    requests, violations = [], []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    page.on(
        "console",
        lambda message: "Security Policy" in message.text and violations.append(message.text),
    )
    for route in ("", "teachers", "privacy", "glossary", "work"):
        page.goto(f"{server.url}#/{route}")
        page.wait_for_selector("main h1")
    for lab in LAB_IDS:
        page.goto(f"{server.url}#/{lab}")
        page.wait_for_selector(f"html[data-lab={lab}] .stage")
        wait_for_state(page, "live")
    page.click("[data-action=share]")
    expect(page.locator(".qr")).to_be_visible()
    fetched = {(method, url.split("#")[0]) for method, url in requests if url.startswith("http")}
    assert fetched <= {("GET", server.url + path) for path in ["", *server.files]}
    assert not [path for path in server.requests if path.endswith((".whl", ".zip"))]
    assert not violations
    assert page.context.cookies() == []
