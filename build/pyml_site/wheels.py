"""Fetches the WebAssembly wheels from any source, and verifies their pinned hashes."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from pyml_site import carrier
from pyml_site.bundler import ASSETS
from pyml_site.cache import get_cache_directory, write_atomically
from pyml_site.groups import PACKAGES
from pyml_site.pip import download_wheel
from pyml_site.progress import report_progress

PYODIDE_VERSION = "314.0.4"  # docs/runtime.md says why it is not the latest.
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PLATFORM = "pyemscripten_2026_0_wasm32"
PIP_OPTIONS = ("--python-version=3.14", "--implementation=cp", f"--platform={PLATFORM}")

# From PyPI. Pyodide's lock lacks these, or has builds that the carrier lacks.
PINNED_WHEELS = {
    "openpyxl": {
        "version": "3.1.5",
        "file_name": "openpyxl-3.1.5-py2.py3-none-any.whl",
        "sha256": "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    },
    "python-calamine": {
        "version": "0.12.0",
        "file_name": f"python_calamine-0.12.0-cp314-cp314-{PLATFORM}.whl",
        "sha256": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    },
    "xlrd": {
        "version": "2.0.2",
        "file_name": "xlrd-2.0.2-py2.py3-none-any.whl",
        "sha256": "ea762c3d29f4cca48d82df517b6d89fbce4db3107f9d78713e48cd321d5c9aa9",
    },
    "et-xmlfile": {
        "version": "2.0.0",
        "file_name": "et_xmlfile-2.0.0-py3-none-any.whl",
        "sha256": "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    },
}

Source = Callable[[Sequence[str]], Iterator[bytes]]


@dataclass(frozen=True)
class Wheel:
    name: str
    version: str
    file_name: str
    sha256: str

    @property
    def path(self) -> Path:
        return get_cache_directory() / "wheels" / self.file_name

    def matches_hash(self, contents: bytes) -> bool:
        return hashlib.sha256(contents).hexdigest() == self.sha256

    def is_cached(self) -> bool:
        return self.path.exists() and self.matches_hash(self.path.read_bytes())


@cache
def read_pyodide_lock() -> dict[str, Any]:
    lock = json.loads((ASSETS / "pyodide-lock.json").read_text(encoding="utf-8"))
    return dict(lock["packages"])


def read_locked_wheels(names: Sequence[str] = PACKAGES) -> list[Wheel]:
    lock = read_pyodide_lock() | PINNED_WHEELS
    fields = ("version", "file_name", "sha256")
    return [Wheel(name, *(lock[name][field] for field in fields)) for name in names]


def fetch_wheels(names: Sequence[str] = PACKAGES) -> list[Wheel]:
    wheels = read_locked_wheels(names)
    pinned = [wheel for wheel in wheels if wheel.name in PINNED_WHEELS]
    _download_missing([wheel for wheel in wheels if wheel not in pinned], _get_sources())
    # Pyodide's CDN does not have the pinned wheels, but the user's own directory or mirror may.
    custom = [(label, source) for label, source in _get_sources() if label not in ("cdn", "pypi")]
    _download_missing(pinned, [*custom, ("pip", _fetch_with_pip)])
    return wheels


def _download_missing(wheels: Sequence[Wheel], sources: Sequence[tuple[str, Source]]) -> None:
    errors = []
    for label, source in sources:
        missing = [wheel for wheel in wheels if not wheel.is_cached()]
        if not missing:
            return
        try:
            files = source([wheel.file_name for wheel in missing])
            report_progress("Downloading", 0)
            for count, (wheel, contents) in enumerate(zip(missing, files, strict=True), 1):
                if not wheel.matches_hash(contents):
                    raise OSError(f"{wheel.file_name} does not have the pinned SHA-256")
                write_atomically(wheel.path, contents)
                report_progress("Downloading", count / len(missing), wheel.name)
            return
        except (OSError, HTTPException) as error:
            errors.append(f"{label}: {error}")
    raise OSError(
        "The WebAssembly wheels could not be fetched.\n  "
        + "\n  ".join(errors)
        + "\nPYML_RUNTIME_SOURCE may be cdn, pypi, a URL or a directory."
    )


def _get_sources() -> list[tuple[str, Source]]:
    sources: dict[str, Source] = {"cdn": partial(_fetch_from_url, CDN), "pypi": carrier.read_wheels}
    setting = os.environ.get("PYML_RUNTIME_SOURCE", "").strip()
    if not setting:
        return list(sources.items())
    is_url = setting.startswith(("http://", "https://"))
    read_wheels = _fetch_from_url if is_url else _read_from_directory
    return [(setting, sources.get(setting) or partial(read_wheels, setting))]


def _fetch_from_url(base: str, file_names: Sequence[str]) -> Iterator[bytes]:
    for name in file_names:
        with urlopen(f"{base.rstrip('/')}/{name}", timeout=30) as response:
            yield response.read()


def _fetch_with_pip(file_names: Sequence[str]) -> Iterator[bytes]:
    for name in file_names:
        with download_wheel("==".join(name.split("-")[:2]), *PIP_OPTIONS) as wheel:
            yield wheel.read_bytes()


def _read_from_directory(base: str, file_names: Sequence[str]) -> Iterator[bytes]:
    return (Path(base, name).expanduser().read_bytes() for name in file_names)
