"""The wheel that Pyodide runs: the `pyml` package, without the site builder and the front end."""

import tempfile
import zipfile
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from wheel.wheelfile import WheelFile

import pyml
from pyml.lab import Lab
from pyml.registry import list_user_directories
from pyml_site.packs import Files

PACKAGE_DIRECTORY = Path(pyml.__file__).parent
WIDGET_PATH = "pyml/notebook/front"
# Python in the page reads neither the widget nor the documents, which the build renders to HTML.
EXCLUDED_PREFIXES = (WIDGET_PATH, "pyml/texts/pages/")
USER_PACKAGES = {"labs": "lab.py", "exercises": "exercise.py"}  # With the file that marks one.
WHEEL_STEM = f"pyml_playground-{pyml.__version__}"
WHEEL_NAME = f"{WHEEL_STEM}-py3-none-any.whl"

# The page runs Pyodide's Python and its libraries, which are older than a desktop's.
METADATA = f"""Metadata-Version: 2.4
Name: pyml-playground
Version: {pyml.__version__}
License-Expression: MIT
Requires-Python: >=3.14
Requires-Dist: numpy
Requires-Dist: scikit-learn>=1.8
Requires-Dist: pandas>=3.0
Requires-Dist: charset-normalizer
Provides-Extra: excel
Requires-Dist: openpyxl; extra == "excel"
Requires-Dist: python-calamine; extra == "excel"
Requires-Dist: xlrd; extra == "excel"
Provides-Extra: notebook
Requires-Dist: anywidget; extra == "notebook"
"""
WHEEL = "Wheel-Version: 1.0\nGenerator: pyml\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def read_package_files() -> Files:
    """Return the files of `pyml` and of users' labs and exercises, except `EXCLUDED_PREFIXES`."""
    files = _read_directory(PACKAGE_DIRECTORY, "pyml")
    files = {path: data for path, data in files.items() if not path.startswith(EXCLUDED_PREFIXES)}
    for directory, (package, name) in product(list_user_directories(), USER_PACKAGES.items()):
        for file in sorted(Path(directory).glob(f"*/{name}")):
            prefix = f"pyml/{package}/{file.parent.name}"
            if f"{prefix}/{name}" not in files:  # As in an import, the first match wins.
                files |= _read_directory(file.parent, prefix)
    return files


def select_labs(package: Files, labs: Iterable[Lab]) -> Files:
    """Return `package` without the directories of other labs."""
    prefixes = tuple(f"pyml/labs/{lab.directory.name}/" for lab in labs)
    return {
        path: contents
        for path, contents in package.items()
        if path.startswith(prefixes) or not (path.startswith("pyml/labs/") and path.count("/") > 2)
    }


def read_widget_files() -> Files:
    return _read_directory(PACKAGE_DIRECTORY.parent / WIDGET_PATH, WIDGET_PATH)


def make_dist_info(licence: str) -> Files:
    texts = {"METADATA": METADATA, "WHEEL": WHEEL, "licenses/LICENSE": licence}
    return {f"{WHEEL_STEM}.dist-info/{name}": text.encode() for name, text in texts.items()}


def _read_directory(directory: Path, prefix: str) -> Files:
    files = (file.relative_to(directory) for file in sorted(directory.rglob("*")) if file.is_file())
    return {
        f"{prefix}/{file.as_posix()}": (directory / file).read_bytes()
        for file in files
        if not any(part.startswith((".", "__pycache__")) for part in file.parts)
    }


def build_wheel(members: Files) -> bytes:
    """Return a reproducible wheel: equal `members` give equal bytes."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, WHEEL_NAME)
        with _ReproducibleWheel(path, "w") as wheel:
            for name, contents in members.items():
                wheel.writestr(name, contents)
        return path.read_bytes()


class _ReproducibleWheel(WheelFile):  # type: ignore[misc]
    def writestr(self, name: str, contents: bytes | str) -> None:
        entry = zipfile.ZipInfo(name)
        entry.external_attr = 0o100644 << 16
        entry.compress_type = zipfile.ZIP_DEFLATED
        super().writestr(entry, contents)
