"""Builds the site's Python files: packs, the wheel and the licence notices."""

from collections.abc import Sequence

from pyml.lab import Lab
from pyml_site.browser_wheel import WHEEL_NAME, build_wheel, make_dist_info, read_widget_files
from pyml_site.bytecode import compile_packs
from pyml_site.extras import make_extra_packs, resolve_extras
from pyml_site.lab_packs import make_lab_packs
from pyml_site.lab_traces import LabTracer
from pyml_site.library import Library
from pyml_site.library_packs import LibraryPacks
from pyml_site.notices import format_notices, read_pyml_licence
from pyml_site.packs import Files, Pack
from pyml_site.traces import LibraryTraces
from pyml_site.wheels import fetch_wheels


def build_python_files(
    labs: Sequence[Lab], package: Files, extras: Sequence[str]
) -> tuple[Files, dict[str, Pack]]:
    """Return the files with fixed names, and the packs. `extras` names additional packages."""
    wheels = fetch_wheels()
    extra_wheels = resolve_extras(extras, wheels)
    package = package | make_dist_info(read_pyml_licence())
    files = {
        "licences.txt": format_notices([*wheels, *extra_wheels]).encode("utf-8-sig"),
        f"wheels/{WHEEL_NAME}": build_wheel(package | read_widget_files()),
    }
    library = Library(wheels)
    if not (libraries := LibraryTraces.load(library)):
        raise OSError("The libraries' traces are out of date. Run `python3 build/dev.py trace`.")
    lab_traces = LabTracer(library, libraries, package).get_traces(labs)
    library_packs = LibraryPacks(library, libraries.traces)
    extra_packs, placeholders = make_extra_packs(extra_wheels)
    lab_packs = make_lab_packs(labs, package, lab_traces, library_packs, placeholders)
    packs = library_packs.make_packs() | extra_packs | lab_packs
    return files, compile_packs(packs, library, libraries.lazy_modules)
