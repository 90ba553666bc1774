"""Every lab starts in Firefox and WebKit too, and responds to real pointer or key input."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support import engines
from support.scenes import LAB_IDS
from support.server import Server

GET_STATE = """const {lab, state} = document.documentElement.dataset;
return [lab, state, document.querySelector(".problem, .mistake")?.textContent ?? ""]"""
GET_OUTPUT_HTML = """const parts = ".stage .marks, .stage table, .figures, .chips, .console";
return [...document.querySelectorAll(parts)].map((part) => part.innerHTML).join()"""


@pytest.fixture(scope="module")
def server(site):
    with Server(site) as server:
        server.max_age = 0
        yield server


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(engines, f"launch_{request.param}")() as driver:
        driver.set_window_size(1300, 900)
        yield driver


def find_element(driver, selector):
    return next(iter(driver.find_elements("css selector", selector)), None)


def wait_until(driver, condition):
    return WebDriverWait(driver, 180, poll_frequency=0.05).until(lambda _: condition())


def wait_until_live(driver, lab):
    def get_final_state():
        current_lab, state, problem = driver.execute_script(GET_STATE)
        return current_lab == lab and state in ("live", "error") and [state, problem]

    assert wait_until(driver, get_final_state) == ["live", ""]


def load_lab(driver, server, lab):
    driver.get(f"{server.url}#/{lab}")
    wait_until_live(driver, lab)


def run_program(driver, program):
    wait_until(driver, lambda: find_element(driver, ".cm-content")).click()
    keys = ActionChains(driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys(program).perform()
    find_element(driver, "[data-action=run]").click()


def send_input(driver):
    if find_element(driver, ".stage .editor"):
        run_program(driver, "6*7")
    elif surface := find_element(driver, ".stage :is(.points, .pen, .cells, .orbit)"):
        # Use coordinates, since WebKit's driver cannot target an SVG group.
        box = driver.execute_script("return arguments[0].getBoundingClientRect()", surface)
        actions = ActionChains(driver, duration=30)
        x, y = box["x"] + box["width"] / 2 - 30, box["y"] + box["height"] / 2 - 20
        actions.w3c_actions.pointer_action.move_to_location(x, y)
        actions.click_and_hold().move_by_offset(30, 25).move_by_offset(30, 15).release().perform()
    elif tab := find_element(driver, ".main-area .tabs [aria-pressed=false]"):
        tab.click()
    else:
        find_element(driver, "[type=range]").send_keys(Keys.END)


@pytest.mark.parametrize("lab", LAB_IDS)
def test_lab_starts_and_responds_to_input(driver, server, lab):
    load_lab(driver, server, lab)
    initial_html = driver.execute_script(GET_OUTPUT_HTML)
    send_input(driver)
    WebDriverWait(driver, 60, 0.05).until(
        lambda _: driver.execute_script(GET_OUTPUT_HTML) != initial_html
    )
    wait_until_live(driver, lab)


def test_code_is_sandboxed_and_can_be_stopped(driver, server):
    load_lab(driver, server, "python")
    with Server({"probe": b""}) as other_server:
        run_program(
            driver, f"from pyodide.http import open_url;open_url('{other_server.url}probe')"
        )
        wait_until(driver, lambda: find_element(driver, ".mistake"))
        assert other_server.requests == []
    run_program(driver, "import js;js.indexedDB.open('pyml:work')")
    wait_until(driver, lambda: "SecurityError" in find_element(driver, ".console").text)
    run_program(driver, "print('begun');exec('while True: pass')")
    wait_until(driver, lambda: "begun" in find_element(driver, ".console").text)
    find_element(driver, "[data-action=stop-code]").click()
    run_program(driver, "111*3")
    wait_until(driver, lambda: find_element(driver, ".console").text == "333")


def test_work_and_cached_labs_are_available_offline(driver, server):
    load_lab(driver, server, "roc")
    find_element(driver, "#notes").send_keys("kept")
    driver.execute_async_script(
        "navigator.serviceWorker.ready.then(() => setTimeout(arguments[0], 600))"
    )
    server.is_down = True
    try:
        # `driver.refresh()` would bypass the service worker.
        driver.execute_script("window.isOld = true; location.reload()")
        wait_until(driver, lambda: not driver.execute_script("return window.isOld"))
        wait_until_live(driver, "roc")
    finally:
        server.is_down = False
    assert find_element(driver, "#notes").get_property("value") == "kept"
