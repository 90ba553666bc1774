"""`pyml.run`: runs a lab for a caller, who gets copies of all that the runner caches."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

from pyml.calls.arguments import resolve_call
from pyml.calls.report import format_run
from pyml.execution.cache import CallCache
from pyml.lab import Run
from pyml.params.class_labels import decode_labels
from pyml.registry import find_lab
from pyml.runner import get_runner

MUTABLE_FIELDS = ("given", "values", "models", "history", "last_steps", "output")


def run(lab: str, /, **values: Any) -> Run:
    """Train the lab's model to the end. Later calls reuse the training if their values allow."""
    call = resolve_call(find_lab(lab), values)
    return IsolatedRun(get_runner(lab).run(call.values), call.class_labels)


class IsolatedRun(Run):
    """Copies each field of a cached run on first access, so that changing it affects no other."""

    _shared: Run
    _copies: dict[int, Any]
    class_labels: Sequence[Any] | None

    def __init__(self, shared: Run, class_labels: Sequence[Any] | None) -> None:
        vars(self).update(_shared=shared, _copies={}, class_labels=class_labels, cache=CallCache())

    def __getattr__(self, name: str) -> Any:
        if name not in Run.__dataclass_fields__:
            raise AttributeError(f"'Run' object has no attribute {name!r}")
        value = getattr(self._shared, name)
        return vars(self).setdefault(name, self._copy(value) if name in MUTABLE_FIELDS else value)

    def __repr__(self) -> str:
        return format_run(self)

    def _repr_mimebundle_(self, **_: object) -> Any:
        from pyml.notebook import build_mimebundle

        return build_mimebundle(self)

    @cached_property
    def result(self) -> dict[str, Any]:
        result = self._shared.result
        return decode_labels(result, self.class_labels) if self.class_labels else result

    def _copy(self, value: Any) -> Any:
        try:
            return deepcopy(value, self._copies)
        except TypeError:  # It cannot be copied, so it leaves the cache and goes to the caller.
            self._shared.cache.clear()
            self._copies.clear()
            return value
