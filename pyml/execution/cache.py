"""Caches results, so that experiments need no caching code of their own."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np


def is_equal(a: Any, b: Any) -> bool:
    """Compare arrays and containers by value, and other objects, such as models, by identity."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return type(a) is type(b) and np.array_equal(a, b)
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and all(map(is_equal, a.values(), b.values(), strict=True))
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(is_equal, a, b, strict=True))
    return isinstance(a, str | bytes | int | float) and a == b


class CallCache:
    """A least-recently-used cache for each function. Arguments need not be hashable."""

    MAX_CALL_COUNT = 3

    def __init__(self) -> None:
        self._calls: dict[object, list[tuple[Any, Any]]] = {}

    def get_or_compute(self, function: object, arguments: Any, compute: Callable[[], Any]) -> Any:
        calls = self._calls.setdefault(function, [])
        for index, (cached_arguments, result) in enumerate(calls):
            if is_equal(cached_arguments, arguments):
                calls.insert(0, calls.pop(index))
                return result
        result = compute()
        calls[:] = [(arguments, result), *calls[: self.MAX_CALL_COUNT - 1]]
        return result

    def invalidate(self, function: object) -> None:
        self._calls.pop(function, None)

    def clear(self) -> None:
        self._calls.clear()


def cache_per_picture(function: Callable[..., Any]) -> Callable[..., Any]:
    """Cache `function(picture, *settings)` until `picture` is garbage-collected."""
    results: dict[tuple[Any, ...], Any] = {}

    @wraps(function)
    def call_cached(picture: Any, *settings: Any) -> Any:
        key = (id(picture), *settings)
        if key not in results:
            results[key] = function(picture, *settings)
            weakref.finalize(picture, results.pop, key)
        return results[key]

    return call_cached
