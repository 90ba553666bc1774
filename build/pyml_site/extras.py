"""`pyml build --with`: extra packages for users' own code, each in a pack fetched on demand."""

import hashlib
import zipfile
from collections.abc import Iterator, Sequence
from email import message_from_bytes
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from pyml_site.cache import write_atomically
from pyml_site.groups import BASE
from pyml_site.library import find_entry_points, unpack_wheel
from pyml_site.packs import FAST_LEVEL, Pack
from pyml_site.pip import download_wheel
from pyml_site.wheels import PIP_OPTIONS, PLATFORM, Wheel, fetch_wheels, read_pyodide_lock

MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": "3.14.2",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_system": "Emscripten",
    "python_full_version": "3.14.2",
    "python_version": "3.14",
    "sys_platform": "emscripten",
}


def resolve_extras(specs: Sequence[str], included_wheels: Sequence[Wheel]) -> list[Wheel]:
    """Resolve `specs` (names, requirements, wheel paths) and their dependencies to new wheels."""
    wheels = {wheel.name: wheel for wheel in included_wheels}
    queue = []
    # Wheel files come first, so that dependencies resolve to them.
    for spec in sorted(specs, key=lambda spec: not spec.endswith(".whl")):
        if spec.endswith(".whl"):
            wheel = _cache_wheel_file(Path(spec).expanduser())
            if wheels.setdefault(wheel.name, wheel) != wheel:
                raise OSError(f"--with {spec}: the site already includes {wheel.name}.")
            queue.append(Requirement(wheel.name))
        else:
            queue.append(_parse_requirement(spec))
    visited: set[tuple[str, str]] = set()
    while queue:
        requirement = queue.pop(0)
        name = canonicalize_name(requirement.name)
        if name not in wheels:
            wheels[name] = _fetch_wheel(name, requirement)
        wheel = wheels[name]
        if not requirement.specifier.contains(wheel.version, prereleases=True):
            raise OSError(f"{requirement} is required, but the site has {name} {wheel.version}.")
        extras = {extra for extra in ("", *requirement.extras) if (name, extra) not in visited}
        visited.update((name, extra) for extra in extras)
        for extra in sorted(extras):
            queue += _find_dependencies(wheel, extra)
    return sorted(set(wheels.values()).difference(included_wheels), key=lambda wheel: wheel.name)


def make_extra_packs(wheels: Sequence[Wheel]) -> tuple[dict[str, Pack], dict[str, list[str]]]:
    """Return the packs and the paths of their entry points, both by pack name."""
    packs, entry_points = {}, {}
    for wheel in wheels:
        name, files = f"with-{wheel.name}", unpack_wheel(wheel)
        # A shared library is on the same search path as the packages.
        is_shared = wheel.path.suffix == ".zip"
        entry_points[name] = list(files) if is_shared else find_entry_points(files)
        packs[name] = Pack(files, [f"{BASE.name}-rest"], level=FAST_LEVEL)
    return packs, entry_points


def _parse_requirement(spec: str) -> Requirement:
    try:
        return Requirement(spec)
    except InvalidRequirement:
        raise OSError(f"--with {spec}: expected a package name or a .whl path.") from None


def _fetch_wheel(name: str, requirement: Requirement) -> Wheel:
    if requirement.url:
        raise OSError(f"{requirement}: download the wheel, and pass its path to --with.")
    lock_entry = read_pyodide_lock().get(name)
    if lock_entry and requirement.specifier.contains(lock_entry["version"], prereleases=True):
        try:
            return fetch_wheels([name])[0]
        except OSError:
            if not lock_entry["file_name"].endswith("-any.whl"):
                raise  # PyPI is a fallback for pure-Python wheels only.
    try:
        with download_wheel(f"{name}{requirement.specifier}", *PIP_OPTIONS) as file:
            return _cache_wheel_file(file)
    except OSError:
        raise OSError(
            f"{name}{requirement.specifier} is not among Pyodide's packages, and pip found no "
            "wheel of it that is pure Python or built for this Pyodide."
        ) from None


def _cache_wheel_file(file: Path) -> Wheel:
    contents = file.read_bytes()
    try:
        name, version, _, tags = parse_wheel_filename(file.name)
        _read_metadata(file)
    except InvalidWheelFilename, zipfile.BadZipFile, StopIteration:
        raise OSError(f"{file} is not a wheel.") from None
    if not any(tag.platform in ("any", PLATFORM) for tag in tags):
        raise OSError(f"{file.name} is neither pure Python nor built for {PLATFORM}.")
    wheel = Wheel(name, str(version), file.name, hashlib.sha256(contents).hexdigest())
    write_atomically(wheel.path, contents)
    return wheel


def _find_dependencies(wheel: Wheel, extra: str) -> Iterator[Requirement]:
    lock_entry = read_pyodide_lock().get(wheel.name, {})
    if not extra and lock_entry.get("sha256") == wheel.sha256:
        yield from map(Requirement, lock_entry["depends"])
        return
    for line in message_from_bytes(_read_metadata(wheel.path)).get_all("Requires-Dist", []):
        dependency = Requirement(line)
        marker = dependency.marker
        if marker.evaluate(MARKERS | {"extra": extra}) if marker else not extra:
            yield dependency


def _read_metadata(wheel: Path) -> bytes:
    with zipfile.ZipFile(wheel) as archive:
        names = (name for name in archive.namelist() if name.count("/") == 1)
        return archive.read(next(name for name in names if name.endswith(".dist-info/METADATA")))
