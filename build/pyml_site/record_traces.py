"""Renews the recorded traces that are out of date, or with `--all` every one."""

import argparse

from pyml.registry import get_sorted_labs
from pyml_site.browser_wheel import make_dist_info, read_package_files
from pyml_site.bundler import bundle_front_end
from pyml_site.lab_traces import LabTracer
from pyml_site.library import Library
from pyml_site.progress import show_progress
from pyml_site.traces import LibraryTraces, get_libraries_key, read_recording, write_recording
from pyml_site.tracing import trace_libraries
from pyml_site.wheels import fetch_wheels


def record_traces(is_forced: bool) -> None:
    bundle_front_end()
    library = Library(fetch_wheels())
    if is_forced or not (libraries := LibraryTraces.load(library)):
        libraries = trace_libraries(library)
        write_recording("libraries", get_libraries_key(library), libraries)
    tracer = LabTracer(library, libraries, read_package_files() | make_dist_info(""))
    jobs = {
        name: job
        for name, job in tracer.make_jobs(get_sorted_labs()).items()
        if is_forced or not read_recording(name, job.key)
    }
    # With all lazy bytecode, a trace has no module that only an eager import would open.
    traces = tracer.run_jobs(jobs, extra_paths=libraries.lazy_modules)
    core = traces.get("pyml") or tracer.get_traces([])["pyml"]
    for name, trace in traces.items():
        write_recording(name, jobs[name].key, trace if trace is core else trace.exclude([core]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="build/dev.py trace", description=__doc__)
    parser.add_argument("--all", action="store_true", help="also renew traces that are current")
    arguments = parser.parse_args()
    with show_progress("Recording traces"):
        record_traces(arguments.all)
