"""Writes a built site to a directory or a ZIP file."""

import json
import struct
import time
import zipfile
from collections.abc import Iterable
from pathlib import Path

from pyml_site.packs import Files

# Lists the site's files, so that a later build into the same directory removes only those.
INVENTORY = "pyml-files.json"


def write_directory(site: Files, directory: Path) -> None:
    inventory = directory / INVENTORY
    previous_paths = json.loads(inventory.read_bytes())["files"] if inventory.exists() else []
    for path in site.keys() - previous_paths:
        if (directory / path).exists() and (directory / path).read_bytes() != site[path]:
            raise _make_overwrite_error(directory / path)

    directory.mkdir(parents=True, exist_ok=True)
    inventory.write_bytes(_encode_inventory({*previous_paths, *site}))
    # index.html is written last, so that it never refers to files that do not exist yet.
    for path in sorted(site, key=lambda path: path == "index.html"):
        (directory / path).parent.mkdir(exist_ok=True)
        (directory / path).write_bytes(site[path])
    for path in set(previous_paths) - site.keys():
        if (directory / path).resolve().is_relative_to(directory.resolve()):
            (directory / path).unlink(missing_ok=True)
    inventory.write_bytes(_encode_inventory(site))


def write_zip(site: Files, file: Path) -> None:
    if file.exists() and not (zipfile.is_zipfile(file) and zipfile.Path(file, INVENTORY).exists()):
        raise _make_overwrite_error(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    # A web server compares modification times, so an earlier release must have an earlier one.
    now = int(time.time())
    with zipfile.ZipFile(file, "w") as archive:
        for path, contents in (site | {INVENTORY: _encode_inventory(site)}).items():
            entry = zipfile.ZipInfo(path, time.localtime(now)[:6])
            entry.extra = struct.pack("<2sHBL", b"UT", 5, 1, now)  # The same time, in UTC.
            entry.external_attr = 0o100644 << 16  # Readable for the web server.
            method = zipfile.ZIP_STORED if path.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, contents, method)


def _encode_inventory(paths: Iterable[str]) -> bytes:
    return json.dumps({"version": 1, "files": sorted(paths)}, indent=1).encode()


def _make_overwrite_error(path: Path) -> OSError:
    return OSError(f"{path} was not built by pyml and would be overwritten. Use another path.")
