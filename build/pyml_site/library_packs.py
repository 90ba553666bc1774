"""Assigns the files of Python and its packages to packs, by their traces.

None of these packs depends on pyml or its labs. docs/runtime.md has the table.
"""

from collections.abc import Iterable, Mapping

from pyml_site.bundler import ASSETS
from pyml_site.groups import BASE, ESSENTIAL_PACKS, GROUPS
from pyml_site.library import Library, find_entry_points, get_bytecode_path, get_top_level_name
from pyml_site.packs import FAST_LEVEL, START_LEVEL, Pack
from pyml_site.traces import Trace


class LibraryPacks:
    def __init__(self, library: Library, traces: Mapping[str, Trace]) -> None:
        self.library, self._traces = library, traces
        self._traced_paths = {name: set(trace.paths) for name, trace in traces.items()}
        self.entry_points = find_entry_points(library.files)

    def make_packs(self) -> dict[str, Pack]:
        library, traces = self.library, self._traces
        base_paths = library.get_group_paths(BASE.name)
        standard_paths = [path for path in base_paths if not get_top_level_name(path)]
        packs = {
            "interpreter": Pack({"pyodide.asm.wasm": (ASSETS / "pyodide.asm.wasm").read_bytes()}),
            "stdlib": traces["stdlib"].make_pack(
                library, needs=["interpreter"], placeholders=self.list_placeholders(standard_paths)
            ),
            BASE.name: traces[BASE.name].make_pack(
                library,
                needs=["stdlib"],
                placeholders=self.list_placeholders(filter(get_top_level_name, base_paths)),
                preload="numpy",
            ),
        }
        packs |= {group.name: self._make_first_pack(group.name) for group in GROUPS}
        for name in ("interpreter", *ESSENTIAL_PACKS, "sklearn"):
            packs[name].level = START_LEVEL
        for group in (BASE, *GROUPS):
            needs = [group.name]
            if more_trace := traces.get(f"{group.name}-more"):
                placeholders = self.list_placeholders(self.find_importable_files(more_trace))
                packs[f"{group.name}-more"] = more_trace.make_pack(
                    library, needs=needs, placeholders=placeholders
                )
                needs = [f"{group.name}-more"]
            paths = [p for p in library.get_group_paths(group.name) if self._is_in_rest(p)]
            needs = needs if group is BASE else [*needs, f"{BASE.name}-rest"]
            if files := {path: library.files[path] for path in paths}:
                packs[f"{group.name}-rest"] = Pack(files, needs, level=FAST_LEVEL)
        return packs

    def find_traced_pack(self, path: str) -> str | None:
        """Return the first pack of the file's group that contains `path` or its bytecode."""
        group = self.library.group_by_path[path]
        names = (*ESSENTIAL_PACKS, group, f"{group}-more")
        return next((name for name in names if path in self._traced_paths.get(name, ())), None)

    def find_importable_files(self, trace: Trace) -> list[str]:
        """Return all files of each package that is importable once the trace's pack is installed.

        The pack must list them. Otherwise, importing a module that it lacks would fail.
        """
        packages = set(map(get_top_level_name, set(self.entry_points).intersection(trace.paths)))
        return [
            path
            for path, group in self.library.group_by_path.items()
            if group != BASE.name and get_top_level_name(path) in packages
        ]

    def list_placeholders(self, paths: Iterable[str]) -> dict[str, list[str]]:
        """Return `paths`, and the paths of their traced bytecode, by the pack that has each."""
        placeholders: dict[str, list[str]] = {}
        for path in paths:
            group, traced_pack = self.library.group_by_path[path], self.find_traced_pack(path)
            if traced_pack and path.endswith(".py"):
                placeholders.setdefault(traced_pack, []).append(get_bytecode_path(path))
            pack = f"{group}-rest" if self._is_in_rest(path) else traced_pack or group
            placeholders.setdefault(pack, []).append(path)
        return placeholders

    def _is_in_rest(self, path: str) -> bool:
        """Return whether `path` is in its group's `-rest` pack. The `micropip` group has none."""
        is_packed_earlier = self.find_traced_pack(path) and not path.endswith(".py")
        return not is_packed_earlier and self.library.group_by_path[path] != "micropip"

    def _make_first_pack(self, group: str) -> Pack:
        trace, paths = self._traces[group], self.library.get_group_paths(group)
        listed_paths = dict.fromkeys(paths + self.find_importable_files(trace))
        placeholders = self.list_placeholders(listed_paths)
        if more_trace := self._traces.get(f"{group}-more"):
            # This pack is a smaller download than `numpy-rest`, for the files that both have.
            placeholders[f"{group}-more"] = list(map(get_bytecode_path, more_trace.paths))
        pack = trace.make_pack(self.library, needs=[BASE.name], placeholders=placeholders)
        if group == "micropip":
            pack.files |= {path: self.library.files[path] for path in paths}
        return pack
