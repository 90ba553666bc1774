"""Compiles Python sources for the page, in parallel Pyodide instances. Each file is cached."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from pyml_site.cache import CacheEntry, compute_hash
from pyml_site.engine import COMPILER_FILES, start_pyodide
from pyml_site.library import Library, get_bytecode_path, select_standard_files
from pyml_site.packs import WORKER_COUNT, Files, Pack
from pyml_site.progress import report_progress

type LazyModules = dict[str, dict[str, Any]]  # By source path; see inside/module_facts.py.

BATCH_BYTE_COUNT = 400_000  # Of sources. Compiling them takes about as long as Pyodide's start.


def compile_packs(
    packs: Mapping[str, Pack], library: Library, lazy_modules: LazyModules
) -> dict[str, Pack]:
    """Return the packs with the bytecode of their `sources` among their files."""
    sources = {path: source for pack in packs.values() for path, source in pack.sources.items()}
    bytecode = compile_sources(sources, library, lazy_modules)

    def add_bytecode(pack: Pack) -> Pack:
        files = pack.files | {path: bytecode[path] for path in map(get_bytecode_path, pack.sources)}
        # Files of one type compress better next to each other.
        paths = sorted(files, key=lambda path: (PurePosixPath(path).suffix, path))
        return replace(pack, files={path: files[path] for path in paths}, sources={})

    return {name: add_bytecode(pack) if pack.sources else pack for name, pack in packs.items()}


def compile_sources(sources: Files, library: Library, lazy_modules: LazyModules) -> Files:
    """Return the bytecode by its path. Imports in the modules of `lazy_modules` become lazy."""
    compiler_id = compute_hash([library.id, *COMPILER_FILES.values()])
    entries = {
        path: CacheEntry("bytecode", [compiler_id, path, code, json.dumps(lazy_modules.get(path))])
        for path, code in sources.items()
    }
    batches = _make_batches({path: sources[path] for path in sources if not entries[path].exists()})
    batch_count = len(batches)

    def compile_batches(_: int) -> None:
        with start_pyodide(select_standard_files(library.files)) as python:
            for batch in pending_batches:
                python.install_pack(Pack(batch).raw)
                jobs = {path: lazy_modules.get(path) for path in batch}
                python.run_code(f"import compiler; compiler.compile_files({jobs!r})")
                for path in batch:
                    entries[path].write(python.read_file(get_bytecode_path(path)))
                finished_batches.append(batch)
                report_progress("Compiling", len(finished_batches) / batch_count)

    pending_batches = iter(batches)  # Shared, so that each thread takes the next one.
    finished_batches: list[Files] = []
    with ThreadPoolExecutor(WORKER_COUNT) as pool:
        list(pool.map(compile_batches, range(min(WORKER_COUNT, batch_count))))
    return {get_bytecode_path(path): entry.read() for path, entry in entries.items()}


def _make_batches(sources: Files) -> list[Files]:
    batches: list[Files] = []
    byte_count = BATCH_BYTE_COUNT
    for path in sorted(sources):
        if byte_count >= BATCH_BYTE_COUNT:
            batches.append({})
            byte_count = 0
        batches[-1][path] = sources[path]
        byte_count += len(sources[path])
    return batches
