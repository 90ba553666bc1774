"""The package without the page: text reports, Jupyter output and stock Pyodide."""

import subprocess
import sys
from pathlib import Path

import pytest

import pyml
from pyml.calls.report import format_result
from pyml_site.browser_wheel import WHEEL_NAME
from pyml_site.bundler import bundle_front_end
from pyml_site.wheels import fetch_wheels
from support.scenes import LAB_IDS

WIDGET = "application/vnd.jupyter.widget-view+json"


def test_micropip_installs_the_site_s_wheel_in_stock_pyodide(site, tmp_path):
    wheel = tmp_path / WHEEL_NAME
    wheel.write_bytes(site[f"wheels/{WHEEL_NAME}"])
    lab = "roc" if "roc" in LAB_IDS else LAB_IDS[0]
    program = f"""
import importlib.resources, pyml
assert importlib.resources.files(pyml).joinpath("py.typed").is_file()
run = pyml.run({lab!r})
assert run._repr_mimebundle_() == {{"text/plain": str(run)}}
print(run)
"""
    script = Path(__file__).with_name("with_micropip.mjs")
    command = ["node", script, fetch_wheels()[0].path.parent, wheel, program]
    process = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr[-3000:]
    assert process.stdout.endswith(f"{pyml.run(lab)}\n")


def test_records_with_different_keys_are_aligned():
    result = {
        "one": 0.123456,
        "rows": [{"a": 1}, {"a": None, "long": "x\ny"}],
        "in": {"it": {"b": 2}, "c": 3},
    }
    assert format_result(result) == (
        "one  0.1235\n\nrows\na  long\n-  ----\n1\n-  x y\n\nin\nc  3\n\nin.it\nb  2"
    )


def test_mimebundle_is_text_without_anywidget(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    run = pyml.run("roc", scores=[0.1, 0.4, 0.35, 0.8], labels=[0, 0, 1, 1])
    assert run._repr_mimebundle_() == {"text/plain": repr(run)}
    assert ["auc", "0.75"] in [line.split() for line in repr(run).splitlines()]


def test_mimebundle_has_widget_and_text_with_anywidget():
    bundle_front_end()
    run = pyml.run("roc")
    bundle = run._repr_mimebundle_()
    assert (set(bundle), bundle["text/plain"]) == ({WIDGET, "text/plain"}, repr(run))


@pytest.mark.parametrize(
    ("lab", "values", "expected"),
    [
        ("kNN", {}, "knn, knn-3d"),
        ("knn", {"K": 3}, "k, metric"),
        ("knn", {"metric": 1}, "manhattan"),
    ],
)
def test_errors_list_the_valid_names_and_options(lab, values, expected):
    with pytest.raises(pyml.InputError, match=expected):
        pyml.run(lab, **values)
