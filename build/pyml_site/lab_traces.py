"""The traces of pyml and of each lab: recorded ones if they are current, else new ones."""

import json
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass

from pyml.checking.exercise_lab import ExerciseLab, list_exercise_labs
from pyml.lab import Lab
from pyml_site.browser_wheel import PACKAGE_DIRECTORY
from pyml_site.cache import CacheEntry, compute_hash
from pyml_site.groups import ESSENTIAL_PACKS, GROUPS
from pyml_site.imports import find_external_imports, find_imports
from pyml_site.library import PYODIDE_SCRIPTS, SITE_PACKAGES, STANDARD_LIBRARY, Library
from pyml_site.packs import WORKER_COUNT, Files
from pyml_site.traces import PROGRAMS, LibraryTraces, Trace, read_recording
from pyml_site.tracing import compile_modules, trace_program

EXERCISES_PACK = "exercises"


@dataclass(frozen=True)
class TraceJob:
    code: str
    packs: Sequence[str]  # The library packs that are already installed.
    key: str  # A hash of the trace's inputs. Edits that import nothing new do not change it.


def get_lab_groups(lab: Lab) -> list[str]:
    """Return the names of the groups that the lab's modules, algorithm or exercises import."""
    files = [*lab.directory.glob("*.py"), *([lab.algorithm.path] if lab.algorithm else [])]
    names = {name for file in files for name in find_imports(file.read_bytes())}
    paths = [PACKAGE_DIRECTORY.parent / f"{name.replace('.', '/')}.py" for name in names]
    for path in paths:
        if path.is_relative_to(PACKAGE_DIRECTORY / "exercises") and path.exists():
            names |= find_imports(path.read_bytes())
    roots = {name.partition(".")[0] for name in names}
    return [group.name for group in GROUPS if roots.intersection(group.modules)]


def list_packs(lab: Lab) -> list[str]:
    """Return the packs that `lab` starts with, in addition to those that every lab needs."""
    groups = get_lab_groups(lab)
    has_own_pack = bool(groups) or not isinstance(lab, ExerciseLab)
    own_packs = [f"lab-{lab.id}"] * has_own_pack + [EXERCISES_PACK] * bool(lab.program)
    return [*own_packs, *groups]


def list_large_exercises() -> list[ExerciseLab]:
    """Return the exercises that need more than NumPy. Each has a pack, and the others share one."""
    return [lab for lab in list_exercise_labs() if get_lab_groups(lab)]


class LabTracer:
    def __init__(self, library: Library, libraries: LibraryTraces, package: Files) -> None:
        self._library, self._libraries, self._package = library, libraries, package
        self._libraries_id = compute_hash([json.dumps(asdict(libraries))])

    def make_jobs(self, labs: Iterable[Lab]) -> dict[str, TraceJob]:
        """Return the jobs by pack name."""
        jobs = {"pyml": self._make_job("import pyml.bridge", ["pyml/bridge/handler.py"], [])}
        driver = (PYODIDE_SCRIPTS / "lab_driver.py").read_text(encoding="utf-8")
        for lab in labs:
            code = f"{driver}run_lab({lab.id!r})\n"
            if (program := PROGRAMS / f"lab_{lab.directory.name}.py").exists():
                code += program.read_text(encoding="utf-8")
            prefix = f"pyml/labs/{lab.directory.name}/"
            sources = [p for p in self._package if p.startswith(prefix) and p.endswith(".py")]
            jobs[f"lab-{lab.id}"] = self._make_job(code, sources, get_lab_groups(lab))
        return jobs | self._make_exercise_jobs()

    def get_traces(self, labs: Iterable[Lab]) -> dict[str, Trace]:
        """Return the traces by pack name. Users' own labs are traced once, and then cached."""
        jobs = self.make_jobs(labs)
        recorded = {name: read_recording(name, job.key) for name, job in jobs.items()}
        entries = {name: CacheEntry("trace", [job.key]) for name, job in jobs.items()}
        new_jobs = {n: job for n, job in jobs.items() if not (recorded[n] or entries[n].exists())}
        for name, trace in self.run_jobs(new_jobs).items():
            entries[name].write(json.dumps(asdict(trace)).encode())
        return {name: Trace(**recorded[name] or json.loads(entries[name].read())) for name in jobs}

    def run_jobs(
        self, jobs: dict[str, TraceJob], extra_paths: Iterable[str] = ()
    ) -> dict[str, Trace]:
        """Trace with the bytecode of the library packs and of the sources in `extra_paths`."""
        if not jobs:
            return {}
        traces = self._libraries.traces
        paths = {*extra_paths, *(path for trace in traces.values() for path in trace.paths)}
        files = compile_modules(paths, self._library, self._libraries.lazy_modules)
        files |= {f"{SITE_PACKAGES}/{path}": contents for path, contents in self._package.items()}

        def run_job(name: str) -> Trace:
            trace = trace_program(name.removeprefix("lab-"), jobs[name].code, self._library, files)
            return trace.exclude(traces[pack] for pack in jobs[name].packs)

        with ThreadPoolExecutor(WORKER_COUNT) as pool:
            return dict(zip(jobs, pool.map(run_job, jobs), strict=True))

    def _make_exercise_jobs(self) -> dict[str, TraceJob]:
        large_labs = list_large_exercises()
        labs_by_pack = {f"lab-{lab.id}": [lab] for lab in large_labs}
        labs_by_pack[EXERCISES_PACK] = [
            lab for lab in list_exercise_labs() if lab not in large_labs
        ]
        driver = (PYODIDE_SCRIPTS / "exercise_driver.py").read_text(encoding="utf-8")
        jobs = {}
        for name, labs in labs_by_pack.items():
            code = driver + "".join(f"run_exercise({lab.exercise.id!r})\n" for lab in labs)
            prefixes = (
                "pyml/checking/",
                *(f"pyml/exercises/{lab.directory.name}/" for lab in labs),
            )
            sources = [p for p in self._package if p.startswith(prefixes) and p.endswith(".py")]
            jobs[name] = self._make_job(code, sources, get_lab_groups(labs[0]))
        return jobs

    def _make_job(self, code: str, sources: list[str], groups: list[str]) -> TraceJob:
        packs = [*ESSENTIAL_PACKS, *groups]
        packed_paths = {path for pack in packs for path in self._libraries.traces[pack].paths}
        modules: set[str] = set()
        for module in find_external_imports(sources, self._package):
            root = module.partition(".")[0]
            if f"{SITE_PACKAGES}/{root}/__init__.py" in self._library.files:
                modules.add(module)
            else:  # In the standard library, another name from the same module opens no other file.
                paths = {f"{STANDARD_LIBRARY}/{root}{suffix}" for suffix in (".py", "/__init__.py")}
                modules |= (paths & self._library.files.keys()) - packed_paths
        return TraceJob(code, packs, compute_hash([self._libraries_id, code, *sorted(modules)]))
