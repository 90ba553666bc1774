"""The packs of pyml and of each lab: their own files, and what they open beyond their groups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pyml.lab import Lab
from pyml.params.tables import TableFile
from pyml_site.groups import BASE
from pyml_site.lab_traces import EXERCISES_PACK, get_lab_groups, list_large_exercises
from pyml_site.library import SITE_PACKAGES
from pyml_site.library_packs import LibraryPacks
from pyml_site.packs import Files, Pack
from pyml_site.traces import Trace

TABLES_PREFIX = f"{SITE_PACKAGES}/pyml/tables/"
EXERCISE_PREFIXES = (f"{SITE_PACKAGES}/pyml/checking/", f"{SITE_PACKAGES}/pyml/exercises/")


def make_lab_packs(
    labs: Sequence[Lab],
    package: Files,
    traces: Mapping[str, Trace],
    library_packs: LibraryPacks,
    extra_placeholders: Mapping[str, list[str]],
) -> dict[str, Pack]:
    """Return the packs `pyml`, `exercises` and `lab-<id>`; `traces` has their traces by name."""
    library = library_packs.library

    def make_pack(trace: Trace, own_files: Files, listed_paths: list[str]) -> Pack:
        listed_paths = [*listed_paths, *library_packs.find_importable_files(trace)]
        placeholders = library_packs.list_placeholders(listed_paths)
        pack = trace.make_pack(library, needs=[BASE.name], placeholders=placeholders)
        pack.files |= own_files
        pack.sources |= {path: file for path, file in own_files.items() if path.endswith(".py")}
        return pack

    def take_files(prefixes: tuple[str, ...]) -> Files:
        return {p: shared_files.pop(p) for p in list(shared_files) if p.startswith(prefixes)}

    shared_files = {f"{SITE_PACKAGES}/{path}": contents for path, contents in package.items()}
    packs, placeholders = {}, dict(extra_placeholders)
    for lab in [*labs, *list_large_exercises()]:
        name, groups = f"lab-{lab.id}", [BASE.name, *get_lab_groups(lab)]
        trace = traces[name].exclude([traces["pyml"]])
        # A group that only some of the lab's examples import is fetched on demand.
        paths = [
            path
            for path in trace.paths
            if library.group_by_path[path] in groups or not library_packs.find_traced_pack(path)
        ]
        prefix = f"{SITE_PACKAGES}/pyml/labs/{lab.directory.name}/"
        # The table reader is large, so only the first lab that takes a table starts with it.
        takes_table = any(isinstance(param, TableFile) for param in lab.params)
        prefixes = (prefix, TABLES_PREFIX) if takes_table else (prefix,)
        own_files = take_files(prefixes)
        packs[name] = make_pack(replace(trace, paths=paths), own_files, [])
        entry_points = (f"{prefix}__init__.py", f"{prefix}lab.py", f"{TABLES_PREFIX}__init__.py")
        placeholders[name] = [path for path in entry_points if path in own_files]
    own_files = take_files(EXERCISE_PREFIXES)
    packs[EXERCISES_PACK] = make_pack(
        traces[EXERCISES_PACK].exclude([traces["pyml"]]), own_files, []
    )
    placeholders[EXERCISES_PACK] = [f"{prefix}__init__.py" for prefix in EXERCISE_PREFIXES]
    core = make_pack(traces["pyml"], shared_files, library_packs.entry_points)
    placeholders |= {name: list(paths) for name, paths in core.placeholders.items()}
    return {"pyml": replace(core, placeholders=placeholders, preload="pyml.bridge"), **packs}
