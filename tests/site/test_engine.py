import subprocess
import sys

SCRIPT = """
from concurrent.futures import ThreadPoolExecutor
from pyml_site.engine import create_v8, start_pyodide
from pyml_site.library import Library
from pyml_site.wheels import fetch_wheels
ThreadPoolExecutor(1).submit(lambda: create_v8().close()).result()
with start_pyodide(Library(fetch_wheels()).files) as python:
    python.run_code("")
print("closed")
"""


def test_pyodide_can_be_closed_by_a_thread_that_is_older_than_v8():
    """Runs in a subprocess, as a failure is a crash where the processor has protection keys."""
    stdout = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert stdout.endswith("closed\n")
