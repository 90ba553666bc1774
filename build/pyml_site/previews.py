"""Computes the labs' previews natively, in processes parallel to the rest of the build."""

import multiprocessing
import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_limits

import pyml.labs
from pyml import texts
from pyml.lab import Lab
from pyml.registry import find_lab
from pyml_site import lab_files
from pyml_site.browser_wheel import select_labs
from pyml_site.cache import CacheEntry
from pyml_site.exercises import describe_exercises
from pyml_site.packs import WORKER_COUNT, Files
from pyml_site.progress import report_progress

EXERCISES_KEY = "exercises"  # In place of a lab's id, it stands for all exercises.


@contextmanager
def describe_labs(labs: Sequence[Lab], package: Files) -> Generator[Callable[[str], bytes]]:
    """Start `describe_lab` for each lab, and yield a function that waits for one by lab id."""
    entries = {lab.id: _make_cache_entry(lab, package) for lab in labs}
    entries[EXERCISES_KEY] = _make_cache_entry(None, package)
    context = multiprocessing.get_context("spawn")  # V8's threads do not survive a fork.
    lab_path = list(pyml.labs.__path__)
    with ProcessPoolExecutor(WORKER_COUNT, context, _prepare_worker, (lab_path,)) as pool:
        missing = [lab_id for lab_id, entry in entries.items() if not entry.exists()]
        futures = {key: pool.submit(_write_description, key, entries[key]) for key in missing}

        def update_progress(_: object) -> None:
            done_count = sum(future.done() for future in futures.values())
            report_progress("Computing previews", done_count / len(futures))

        def wait_for_description(lab_id: str) -> bytes:
            if lab_id in futures:
                futures[lab_id].result()
            return entries[lab_id].read()

        for future in futures.values():
            future.add_done_callback(update_progress)
        try:
            yield wait_for_description
        except BaseException:
            pool.terminate_workers()
            raise


def _make_cache_entry(lab: Lab | None, package: Files) -> CacheEntry:
    names = ("lab_files.py", "lab_traces.py", "lessons.py", "groups.py", "exercises.py")
    builder_sources = [Path(__file__).with_name(name).read_bytes() for name in names]
    versions = [version(name) for name in ("numpy", "scikit-learn", "pandas", "matplotlib")]
    text_files = tuple(f"/{language}.toml" for language in texts.LANGUAGES)  # No scene holds them.
    files = select_labs(package, [lab] if lab else [])
    code = [contents for path, contents in files.items() if not path.endswith(text_files)]
    return CacheEntry(lab.id if lab else EXERCISES_KEY, [*code, *builder_sources, *versions])


def _prepare_worker(lab_path: list[str]) -> None:
    pyml.labs.__path__[:] = lab_path
    # All cores are busy, and native thread pools would spin while they wait for one.
    os.environ["OMP_NUM_THREADS"] = "1"  # For the libraries that are loaded later.
    threadpool_limits(1)


def _write_description(lab_id: str, entry: CacheEntry) -> None:
    is_lab = lab_id != EXERCISES_KEY
    entry.write(lab_files.describe_lab(find_lab(lab_id)) if is_lab else describe_exercises())
