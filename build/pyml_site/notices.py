"""The licence notices of everything that the site includes."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path

from pyml_site.bundler import ASSETS
from pyml_site.wheels import Wheel


def read_pyml_licence() -> str:
    return distribution("pyml-playground").read_text("licenses/LICENSE") or ""


def format_notices(wheels: Sequence[Wheel]) -> str:
    line = "=" * 80
    return "".join(f"{line}\n{name}\n{line}\n\n{text}\n\n" for name, text in _read_notices(wheels))


def _read_notices(wheels: Sequence[Wheel]) -> Iterator[tuple[str, str]]:
    yield "pyml", read_pyml_licence()
    for file in sorted((Path(__file__).parent / "licences").glob("*.txt")):
        yield file.stem, file.read_text(encoding="utf-8")
    for wheel in wheels:
        with zipfile.ZipFile(wheel.path) as archive:
            for name in archive.namelist():
                if re.search(r"(licen[cs]e|copying)[^/]*(?<!\.py)$", name, re.IGNORECASE):
                    text = archive.read(name).decode(errors="replace")
                    yield f"{wheel.name} {wheel.version}: {name}", text
    for package in json.loads((ASSETS / "licences.json").read_text(encoding="utf-8")):
        yield package["name"], package["text"]
