"""The sources of the WebAssembly wheels. A loopback server replaces the CDN."""

import pytest

from pyml_site import carrier, wheels
from support.server import Server

NAMES = ["joblib", "threadpoolctl"]


@pytest.fixture
def wheel_files(site):
    return fetch_files()


@pytest.fixture
def cdn(wheel_files, monkeypatch, tmp_path):
    with Server(wheel_files) as server:
        monkeypatch.setenv("PYML_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("PYML_RUNTIME_SOURCE", "cdn")
        monkeypatch.setattr(wheels, "CDN", server.url)
        yield server


def fetch_files():
    return {wheel.file_name: wheel.path.read_bytes() for wheel in wheels.fetch_wheels(NAMES)}


def test_wheels_are_downloaded_once_with_progress(cdn, wheel_files, monkeypatch):
    fractions = []
    monkeypatch.setattr(
        wheels, "report_progress", lambda _, fraction, *__: fractions.append(fraction)
    )
    assert fetch_files() == fetch_files() == wheel_files
    assert cdn.requests == list(wheel_files)
    assert fractions == [0, 0.5, 1]


def test_source_may_be_a_url_or_a_directory(cdn, wheel_files, monkeypatch, tmp_path):
    for name, contents in wheel_files.items():
        (tmp_path / name).write_bytes(contents)
    for index, source in enumerate([str(tmp_path), cdn.url.rstrip("/")]):
        monkeypatch.setenv("PYML_CACHE", str(tmp_path / str(index)))
        monkeypatch.setenv("PYML_RUNTIME_SOURCE", source)
        assert fetch_files() == wheel_files
        assert bool(cdn.requests) == bool(index)


@pytest.mark.parametrize(
    ("fault", "message"),
    [(lambda body: (200, body + b"!"), "SHA-256"), (lambda _: (404, b""), "404")],
)
def test_failed_download_is_not_cached(cdn, tmp_path, fault, message):
    cdn.faults["joblib"] = fault
    with pytest.raises(OSError, match=message):
        fetch_files()
    assert not list(tmp_path.rglob("joblib*"))


def test_corrupt_cache_entry_is_replaced(cdn, wheel_files):
    wheels.fetch_wheels(NAMES)[0].path.write_bytes(b"half")
    assert fetch_files() == wheel_files


def test_cdn_failure_falls_back_to_pypi(cdn, wheel_files, monkeypatch):
    cdn.faults["threadpoolctl"] = lambda _: (503, b"")
    monkeypatch.delenv("PYML_RUNTIME_SOURCE")
    monkeypatch.setattr(carrier, "read_wheels", lambda names: map(wheel_files.get, names))
    assert fetch_files() == wheel_files


def test_pypi_source_sends_no_request_to_the_cdn(cdn, wheel_files, monkeypatch):
    monkeypatch.setenv("PYML_RUNTIME_SOURCE", "pypi")
    assert fetch_files() == wheel_files
    assert cdn.requests == []
