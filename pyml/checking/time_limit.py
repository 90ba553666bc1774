"""Stops a learner's endless loop without ending the process."""

import sys
import time
from collections.abc import Generator
from contextlib import contextmanager
from types import CodeType

TOOL_ID = 4  # One of the ids that `sys.monitoring` reserves for no kind of tool.
TIMEOUT_SECONDS = 2.0
# The clock starts after this many loop iterations and calls, so that slow imports do not count.
UNTIMED_EVENT_COUNT = 2000


class EndlessLoop(BaseException):
    """Not an `Exception`, so that the learner's `except Exception` does not catch it."""


@contextmanager
def limit_time(file_name: str) -> Generator[None]:
    """Raise `EndlessLoop` in code from `file_name` that loops or recurses for too long."""
    event_count, deadline = 0, 0.0

    def check_deadline(code: CodeType, *_: int) -> object:
        nonlocal event_count, deadline
        if code.co_filename != file_name:
            return monitoring.DISABLE
        event_count += 1
        if event_count == UNTIMED_EVENT_COUNT:
            deadline = time.perf_counter() + TIMEOUT_SECONDS
        elif deadline and time.perf_counter() > deadline:
            raise EndlessLoop(f"still running after {TIMEOUT_SECONDS:g} seconds")
        return None

    monitoring, events = sys.monitoring, sys.monitoring.events
    monitoring.use_tool_id(TOOL_ID, "pyml")
    try:
        monitoring.register_callback(TOOL_ID, events.JUMP, check_deadline)
        monitoring.register_callback(TOOL_ID, events.PY_START, check_deadline)
        monitoring.set_events(TOOL_ID, events.JUMP | events.PY_START)
        yield
    finally:
        monitoring.free_tool_id(TOOL_ID)
