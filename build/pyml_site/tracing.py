"""Runs programs in Pyodide, and records which files they open."""

from collections.abc import Iterable

from py_mini_racer import JSEvalException

from pyml_site.bytecode import LazyModules, compile_sources
from pyml_site.engine import Engine, start_pyodide
from pyml_site.groups import BASE, ESSENTIAL_PACKS, GROUPS
from pyml_site.library import Library, get_source_path
from pyml_site.packs import Files
from pyml_site.progress import report_progress
from pyml_site.traces import PROGRAMS, LibraryTraces, Trace


def trace_program(name: str, code: str, library: Library, extra_files: Files) -> Trace:
    """Run `code` with the library and `extra_files`. Raises an OSError with `name` if it fails."""
    with start_pyodide(library.files | extra_files) as python:
        return _run_traced(python, name, code, library)


def compile_modules(paths: Iterable[str], library: Library, lazy_modules: LazyModules) -> Files:
    """Return the bytecode of the sources among the library's `paths`."""
    sources = {path: library.files[path] for path in paths if path.endswith(".py")}
    return compile_sources(sources, library, lazy_modules)


def trace_libraries(library: Library) -> LibraryTraces:
    """Run the programs `<group>_lazy.py`, `<group>.py` and `<group>_more.py` of each group."""
    traces: dict[str, Trace] = {}
    lazy_modules: LazyModules = {}
    seen_paths: set[str] = set()

    def run_program(name: str, code: str) -> Trace:
        # A module is described after its first import, which is from its unchanged source.
        bytecode = compile_modules(seen_paths, library, lazy_modules)
        with start_pyodide(library.files | bytecode) as python:
            result = _run_traced(python, name, code, library)
            new_paths = [path for path in result.paths if path not in seen_paths]
            expression = f"__import__('module_facts').describe_modules({new_paths!r})"
            lazy_modules.update(python.evaluate(expression))
        seen_paths.update(new_paths)
        return result

    run_program("the eager start", "")
    traces["stdlib"] = run_program("the lazy start", "")
    for group in (BASE, *GROUPS):
        for suffix in ("_lazy", "", "_more"):
            if (file := PROGRAMS / f"{group.name}{suffix}.py").exists():
                result = run_program(file.stem, file.read_text(encoding="utf-8"))
                names = (*ESSENTIAL_PACKS, group.name)
                base_traces = (traces[name] for name in names if name in traces)
                if suffix != "_lazy":
                    traces[file.stem.replace("_", "-")] = result.exclude(base_traces)
    return LibraryTraces(traces, dict(sorted(lazy_modules.items())))


def _run_traced(python: Engine, name: str, code: str, library: Library) -> Trace:
    report_progress("Tracing", 0, name)
    try:
        python.run_code(code)
    except JSEvalException as error:  # Its text quotes all of Pyodide's JavaScript.
        traceback = str(error).rpartition("PythonError: ")[2].partition("    at ")[0]
        raise OSError(f"{name} fails in Pyodide:\n{traceback}") from None
    paths = set(map(get_source_path, python.get_opened_paths())) & library.files.keys()
    generated_code = python.evaluate("__import__('_kept_code').sources")
    return Trace(sorted(paths), dict(sorted(generated_code.items())))
