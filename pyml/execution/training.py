"""One call of an experiment's training function, which can be paused between its steps."""

import time
from collections.abc import Generator, Iterator
from typing import Any


class Training:
    def __init__(self, result: Any, keeps_history: bool) -> None:
        """`result` is a model, or a generator that yields a state after each step."""
        is_incremental = isinstance(result, Generator)
        self._steps: Iterator[Any] = result if is_incremental else iter(())
        self._keeps_history = keeps_history
        self._states = [next(self._steps) if is_incremental else result]
        self.step_count = 0
        self.finished = not is_incremental

    def has_reached(self, step: int | None) -> bool:
        return self.finished or (step is not None and step <= self.step_count)

    def advance_to(self, step: int | None, deadline: float) -> None:
        """Train up to `step` (None is the end), or until `time.perf_counter()` is `deadline`."""
        while not self.has_reached(step) and time.perf_counter() < deadline:
            try:
                state = next(self._steps)
            except StopIteration:
                self.finished = True
            else:
                self.step_count += 1
                self._states.append(state)
                if not self._keeps_history:
                    del self._states[0]

    def get_states(self, last_step: int | None) -> list[Any]:
        return self._states[: None if last_step is None else last_step + 1]
