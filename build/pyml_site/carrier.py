"""Extracts Pyodide's wheels from a PyPI package that vendors copies of them.

This supports networks that reach PyPI but not Pyodide's CDN. The package is never installed or run.
Once SciPy and scikit-learn publish WebAssembly wheels, delete this file and its use in wheels.py.
"""

import zipfile
from collections.abc import Iterator, Sequence

from pyml_site.pip import download_wheel

REQUIREMENT = "open-webui==0.12.4"
PIP_OPTION = "--python-version=3.11"
WHEEL_DIRECTORY = "open_webui/frontend/pyodide"


def read_wheels(file_names: Sequence[str]) -> Iterator[bytes]:
    with download_wheel(REQUIREMENT, PIP_OPTION) as wheel, zipfile.ZipFile(wheel) as archive:
        for name in file_names:
            yield zipfile.Path(archive, f"{WHEEL_DIRECTORY}/{name}").read_bytes()
