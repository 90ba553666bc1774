"""Calls a function that is written for one sample on a whole batch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def call_batched(
    function: Callable[..., Any],
    arrays: list[NDArray[Any]],
    batch_shape: tuple[int, ...],
    *constants: object,
    result_ndim: int = 0,
) -> NDArray[Any]:
    """Return `function(*arrays, *constants)` for each sample of a batch.

    The last axes of `arrays` broadcast to `batch_shape`. The result has
    `result_ndim` axes, followed by `batch_shape`. A function that does not
    broadcast, such as one with `math.sqrt` or `if`, is called in a loop.
    """
    views = [array.view() for array in arrays]
    for view in views:
        view.setflags(write=False)
    try:
        result = np.asarray(function(*views, *constants))
        if result.shape[result_ndim:] == batch_shape:
            return result
    except Exception:
        pass  # The loop raises it again, unless batching was the cause.

    samples = zip(*(_split_batch(a, batch_shape) for a in arrays), strict=True)
    results = [function(*sample, *constants) for sample in samples]
    if result_ndim and len(shapes := set(map(np.shape, results))) > 1:
        raise ValueError(
            f"{function.__name__} must return the same shape for each point, "
            f"got {sorted(shapes)[:3]}"
        )
    result = np.array(results)
    if result.ndim != 1 + result_ndim or result.dtype.kind not in "biuf":
        expected = "a list of numbers" if result_ndim else "one number"
        raise TypeError(
            f"{function.__name__} must return {expected}, got {result[0]}"
        )
    return result.T.reshape(result.shape[1:] + batch_shape)


def _split_batch(
    array: NDArray[Any], batch_shape: tuple[int, ...]
) -> NDArray[Any]:
    """Return a copy of `array` with one row per sample."""
    sample_shape = array.shape[: -len(batch_shape)]
    expanded = np.broadcast_to(array, sample_shape + batch_shape)
    return expanded.reshape(*sample_shape, -1).T.copy()
