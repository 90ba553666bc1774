"""The recorded import traces, and the placeholders for the files that they omit."""

import pytest

import pyml
from pyml.registry import get_sorted_labs
from pyml_site.browser_wheel import read_package_files
from pyml_site.lab_traces import LabTracer
from pyml_site.library import Library, find_entry_points, get_source_path, get_top_level_name
from pyml_site.site import build_site
from pyml_site.traces import RECORDED, LibraryTraces, read_recording
from pyml_site.wheels import fetch_wheels
from support.packed_python import PackedPython
from support.packs import parse_pack, read_manifest

HINT = "run `python3 build/dev.py trace`"
USER_LAB = """
from pyml.lab import Lab
from pyml.labs.roc.lab import LAB as ROC
from dataclasses import replace
import fractions
LAB = replace(ROC, id="mine")
"""


@pytest.fixture(scope="module")
def library(site):
    return Library(fetch_wheels())


def test_the_recorded_traces_are_current(library):
    libraries = LibraryTraces.load(library)
    assert libraries, HINT
    jobs = LabTracer(library, libraries, read_package_files()).make_jobs(get_sorted_labs())
    assert [name for name, job in jobs.items() if not read_recording(name, job.key)] == [], HINT
    assert {file.stem for file in RECORDED.iterdir()} == {"libraries", *jobs}


def test_only_a_new_import_changes_the_trace_key(library):
    def get_key(appended_code):
        package = read_package_files()
        package["pyml/labs/roc/view.py"] += appended_code
        tracer = LabTracer(library, LibraryTraces.load(library), package)
        return tracer.make_jobs(get_sorted_labs(["roc"]))["lab-roc"].key

    assert get_key(b"") == get_key(b"import json\nLIMIT = 3\n")
    assert len({get_key(b""), get_key(b"import fractions\n"), get_key(b"import scipy.fft\n")}) == 3


def test_each_file_of_an_importable_package_is_present_or_has_a_placeholder(site, library):
    entries = read_manifest(site)["packs"]
    packs = {name: parse_pack(site[entry["url"]]) for name, entry in entries.items()}
    entry_points = set(find_entry_points(library.files))

    def collect_paths(name):
        files, placeholders = packs[name]
        inherited = map(collect_paths, entries[name]["needs"])
        return set(files).union(*placeholders.values(), *inherited)

    for name, (files, placeholders) in packs.items():
        packages = set(
            map(get_top_level_name, entry_points.intersection(map(get_source_path, files)))
        )
        expected = {path for path in library.files if get_top_level_name(path) in packages}
        assert expected <= collect_paths(name), name
        for other, paths in placeholders.items():
            assert set(paths) <= packs[other][0].keys(), (name, other)
    assert {path for path in library.files if not get_top_level_name(path)} <= collect_paths(
        "stdlib"
    )


def test_a_users_own_lab_is_traced_by_the_build(site, tmp_path, monkeypatch):
    get_sorted_labs(["roc"])[0].directory.copy(tmp_path / "mine")
    (tmp_path / "mine" / "lab.py").write_text(USER_LAB)
    monkeypatch.setattr(pyml.labs, "__path__", list(pyml.labs.__path__))
    pyml.add_labs(tmp_path)
    with PackedPython(build_site(["mine", "roc"], is_local=True), "lab-roc", "lab-mine") as visitor:
        auc = visitor.evaluate("import pyml; result = pyml.run('mine').result['auc']")
        assert (round(auc, 3), visitor.fetched_packs) == (0.861, set())
