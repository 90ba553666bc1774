"""The `python` lab: running programs, and stopping those that do not terminate."""

import pytest
from playwright.sync_api import expect

from pyml.checking.registry import find_exercise
from support.browser import (
    TIMEOUT_MS,
    download_file,
    open_url,
    run_code,
    wait_until_idle,
    write_code,
)
from support.scenes import THOROUGH
from support.server import Server


@pytest.fixture(scope="module")
def page(browser, site):
    with Server(site) as server, browser.new_context(locale="en-GB", has_touch=True) as context:
        page = context.new_page()
        open_url(page, f"{server.url}#/python?example=own")
        upload_file(page, "Größen.csv", b"name;cm\nAda;1,5\nBo;2,5\n")
        yield page


def upload_file(page, name, contents):
    file = {"name": name, "mimeType": "text/csv", "buffer": contents}
    page.set_input_files(".uploads input", file)
    page.wait_for_selector(f".uploads button:has-text('{name}')")


def test_a_program_reads_a_file_and_shows_text_a_table_and_a_figure(page):
    run_code(
        page,
        "import pandas as pd\n"
        "table = pd.read_csv('Größen.csv', sep=';', decimal=',')\n"
        "print('<i>mean</i>', table.cm.mean())\n"
        "table.plot.bar(title='Heights')\n"
        "table.to_json('out.json', orient='values')\n"
        "table",
    )
    expect(page.locator(".console pre")).to_have_text("<i>mean</i> 2.0")
    expect(page.locator(".console td")).to_contain_text(["Ada", "1.5"])
    assert page.get_by_alt_text("Heights").evaluate("image => image.decode().then(() => true)")
    assert download_file(page, ".console button") == b'[["Ada",1.5],["Bo",2.5]]'


def test_help_and_untraced_modules_work(page):
    run_code(
        page,
        "from sklearn.manifold import Isomap\nfrom scipy import signal\n"
        "print('peaks', signal.find_peaks([0, 1, 0])[0])\nhelp(Isomap)\nhelp(len)",
    )
    expect(page.locator(".console")).to_contain_text("Non-linear dimensionality reduction")
    assert page.locator(".console").inner_text().count("peaks [1]") == 1


def test_micropip_installs_bundled_packages_and_explains_others(page):
    run_code(
        page,
        "import micropip\nawait micropip.install('openpyxl')\nimport openpyxl\n"
        "print(openpyxl.__version__)\nawait micropip.install('not-carried')",
    )
    expect(page.locator(".console > pre")).to_contain_text("3.1.")
    expect(page.locator(".mistake")).to_contain_text("Line 5. Code in pyml cannot reach")


def assert_recovered(page, program):
    expect(page.locator(".cm-content")).to_contain_text(program.split("\n")[-1])
    run_code(page, "print(len(open('Größen.csv').read()))")
    expect(page.locator(".console")).to_have_text("23")


@pytest.mark.parametrize(
    "statement",
    [
        "while True: pass",
        "while True: print('flood' * 100)",
        "import time; time.sleep(1000)",
        "SVC(kernel='linear', C=1e9).fit(np.random.rand(5000, 5), np.arange(5000) % 2)",
    ],
)
def test_stop_terminates_any_program_and_keeps_code_and_files(page, statement):
    imports = "import numpy as np\nfrom sklearn.svm import SVC\n" * ("SVC" in statement)
    program = f"{imports}print('begun')\n{statement}"
    write_code(page, program)
    page.click("[data-action=run]")
    expect(page.locator(".console")).to_contain_text("begun", timeout=TIMEOUT_MS)
    page.click("[data-action=stop-code]")
    wait_until_idle(page)
    expect(page.locator(".console")).to_contain_text("begun")
    assert_recovered(page, program)


@pytest.mark.parametrize(
    ("program", "expected_text"),
    [
        ("heap = []\nwhile True: heap.append(bytearray(10**7))", "The memory is full"),
        (
            "for n in range(1500):\n    with open(f'/tmp/{n}', 'wb') as f: f.write(bytes(2**20))",
            "files may take 250 MB",
        ),
        ("import os\nos._exit(1)", "brought Python down"),
        ("import os\nos.abort()", "brought Python down"),
    ],
)
def test_python_recovers_from_memory_exhaustion_and_fatal_errors(page, program, expected_text):
    write_code(page, program)
    page.click("[data-action=run]")
    expect(page.locator("main")).to_contain_text(expected_text, timeout=TIMEOUT_MS)
    assert_recovered(page, program)


FILE_LIMIT_PROGRAM = """import os
page = bytes(10**7)
def fits(write):
    try:
        with open("large", "ab", buffering=0) as file: write(file)
    except OSError:
        return False
    finally:
        os.remove("large")
    return True
print([
    fits(lambda file: [file.write(page) for _ in range(3)]),
    fits(lambda file: file.truncate(251 * 10**6)),
    fits(lambda file: (file.truncate(245 * 10**6), file.write(page))),
    all(fits(lambda file: file.truncate(10**8)) for _ in range(5)),
])"""


def test_file_limit_counts_writes_and_truncation_but_no_deleted_file(page):
    run_code(page, FILE_LIMIT_PROGRAM)
    expect(page.locator(".console pre")).to_have_text("[True, False, False, True]")


def test_on_screen_keys_insert_characters(page):
    write_code(page, "print")
    for key in '("")':
        page.locator(".keys").get_by_text(key, exact=True).tap()
    page.get_by_label("Indent", exact=True).tap()
    assert page.locator(".cm-line").text_content() == '    print("")'
    expect(page.locator(".cm-content")).to_have_attribute("autocapitalize", "off")


def test_each_example_keeps_its_edit_and_the_solution_completes_the_task(page):
    write_code(page, "# mine")
    page.click(".tabs [value=exercise]")
    wait_until_idle(page)
    expect(page.locator("[data-passed=true]")).to_have_count(0)
    run_code(page, find_exercise("iris-workflow").read_solution())
    expect(page.locator("[data-passed=true]")).to_have_count(5)
    expect(page.locator("[data-task=exercise]")).to_have_attribute("data-done", "true")
    page.click(".tabs [value=own]")
    expect(page.locator(".cm-content")).to_have_text("# mine")


def test_repeated_stops_leave_one_worker(open_page):
    page = open_page("roc")
    write_code(page, "print('begun')\nwhile True: pass")
    for _ in range(50 if THOROUGH else 2):
        page.click("[data-action=run]")
        page.wait_for_selector(".printed", timeout=TIMEOUT_MS)
        page.click(".editor [data-action=stop-code]")
    wait_until_idle(page)
    page.wait_for_timeout(3000)  # Chromium gives a busy worker two seconds to end.
    assert len(page.workers) == page.locator("iframe").count() == 1


def test_stop_keeps_figures_and_tables(page):
    program = "import matplotlib.pyplot as plt, pandas\nprint('a')\nplt.plot([1]); plt.show()\n"
    write_code(page, f"{program}display(pandas.Series([7]))\nprint('b')\nwhile True: pass")
    page.click("[data-action=run]")
    expect(page.locator(".console pre")).to_have_text(["a", "b"], timeout=TIMEOUT_MS)
    page.click("[data-action=stop-code]")
    expect(page.locator(".console")).to_contain_text("Press Run")
    outputs = page.locator(".console > *").evaluate_all("all => all.map((e) => e.tagName)")
    assert outputs == ["PRE", "IMG", "DIV", "PRE", "P"]
