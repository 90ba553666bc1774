"""Runs top-level `await` synchronously, as in `await micropip.install(...)`.

Safari cannot block on Pyodide's event loop, and asyncio's default loop needs sockets.
"""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any


class NoNetwork(OSError):
    """The program awaits a future that can never complete."""


class _TimerLoop(asyncio.BaseEventLoop):
    """An event loop that supports only timers."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        self.task: asyncio.Task[Any] | None = None

    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None and self.task:
            self.task.cancel()
        time.sleep(timeout or 0)
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def run_coroutine(coroutine: Coroutine[Any, Any, Any]) -> Any:
    outer_loop, loop = asyncio._get_running_loop(), _TimerLoop()
    asyncio._set_running_loop(None)
    try:
        loop.task = loop.create_task(coroutine)
        return loop.run_until_complete(loop.task)
    except asyncio.CancelledError as error:
        raise NoNetwork("nothing can be fetched here").with_traceback(error.__traceback__) from None
    finally:
        loop.close()
        asyncio._set_running_loop(outer_loop)
