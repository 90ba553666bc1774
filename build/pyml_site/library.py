"""All files of Python and the included packages, by their path in Pyodide."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from pyml_site.bundler import ASSETS
from pyml_site.cache import compute_hash
from pyml_site.groups import BASE, GROUPS
from pyml_site.packs import Files
from pyml_site.source_patches import apply_patches
from pyml_site.wheels import Wheel

STANDARD_LIBRARY = "/lib/python3.14"
SITE_PACKAGES = f"{STANDARD_LIBRARY}/site-packages"
BYTECODE_SUFFIX = ".cpython-314.pyc"

PYODIDE_SCRIPTS = Path(__file__).parent / "inside"  # Code that runs in Pyodide.


class Library:
    def __init__(self, wheels: Sequence[Wheel]) -> None:
        standard_zip = (ASSETS / "python_stdlib.zip").read_bytes()
        self.id = compute_hash([standard_zip, *(wheel.sha256 for wheel in wheels)])
        self.files = _read_archive(standard_zip, STANDARD_LIBRARY)
        for name in ("_kept_code.py", "_lazy_imports.py"):
            self.files[f"{STANDARD_LIBRARY}/{name}"] = (PYODIDE_SCRIPTS / name).read_bytes()
        self.group_by_path = dict.fromkeys(self.files, BASE.name)
        groups = {name: group.name for group in (BASE, *GROUPS) for name in group.wheels}
        for wheel in wheels:
            group = groups[wheel.name]
            for path, contents in unpack_wheel(wheel).items():
                self.files[path] = contents
                self.group_by_path[path] = "micropip" if ".dist-info/" in path else group
        self.files = apply_patches(self.files, STANDARD_LIBRARY)

    def get_group_paths(self, group: str) -> list[str]:
        return [path for path, name in self.group_by_path.items() if name == group]


def get_bytecode_path(path: str) -> str:
    """Return the path of a source's bytecode. Any other `path` is returned unchanged."""
    directory, _, name = path.rpartition("/")
    stem, _, suffix = name.rpartition(".")
    is_source = suffix in ("py", "generated")  # For the latter, see inside/_kept_code.py.
    return f"{directory}/__pycache__/{stem}{BYTECODE_SUFFIX}" if is_source else path


def get_source_path(path: str) -> str:
    """Return the path of a bytecode file's source. Any other `path` is returned unchanged."""
    return path.replace("__pycache__/", "").replace(BYTECODE_SUFFIX, ".py")


def unpack_wheel(wheel: Wheel) -> Files:
    """Return the wheel's files, and the PYODIDE_SOURCE file that `micropip.list` requires."""
    files = _read_archive(wheel.path.read_bytes(), SITE_PACKAGES)
    metadata = [path for path in files if path.endswith(f"/{get_top_level_name(path)}/METADATA")]
    return files | {path.removesuffix("METADATA") + "PYODIDE_SOURCE": b"site" for path in metadata}


def _read_archive(archive: bytes, directory: str) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as zip_file:
        names = [name for name in zip_file.namelist() if not name.endswith("/")]
        return {f"{directory}/{name}": zip_file.read(name) for name in names}


def get_top_level_name(path: str) -> str:
    """Return the package or module that contains `path`, or "" for the standard library."""
    return path.partition(f"{SITE_PACKAGES}/")[2].partition("/")[0]


def select_standard_files(files: Files) -> Files:
    return {path: contents for path, contents in files.items() if not get_top_level_name(path)}


def find_entry_points(files: Files) -> list[str]:
    """Return the files that Python opens first to import a package or to read its version."""

    def is_entry_point(path: PurePosixPath) -> bool:
        if path.parent.suffix == ".dist-info":
            return path.name in ("METADATA", "PYODIDE_SOURCE")
        parents = path.parents[path.name == "__init__.py" :]
        is_nested = any(f"{directory}/__init__.py" in files for directory in parents)
        return path.suffix in (".py", ".so") and not is_nested and ".libs" not in path.parent.name

    # Most files lie within a regular package, and are excluded without slow path objects.
    candidates = (
        path
        for path in files
        if (package := get_top_level_name(path))
        and (path == (init := f"{SITE_PACKAGES}/{package}/__init__.py") or init not in files)
    )
    return [path for path in candidates if is_entry_point(PurePosixPath(path))]
