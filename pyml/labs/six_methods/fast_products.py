"""Faster matrix products for scikit-learn's networks in the browser, where NumPy has no BLAS.

They sum in NumPy's order, so the network learns the same weights to the last bit.
The imports are inside the functions, because listing the labs must not load scikit-learn.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

MAX_UNBLOCKED_TERMS = 120  # SciPy's BLAS sums more terms in blocks, which rounds differently.


def multiply_matrices(a: Any, b: Any) -> Any:
    from scipy.linalg.blas import dgemm
    from sklearn.utils.extmath import safe_sparse_dot

    if all(_is_float64_matrix(array) for array in (a, b)):
        if len(b) <= MAX_UNBLOCKED_TERMS:
            return dgemm(1, b.T, a.T).T  # BLAS uses column-major order.
        if a.flags.f_contiguous and b.flags.c_contiguous:  # The slowest case for NumPy's `@`.
            return np.einsum("ij,jk->ik", a, b)
    return safe_sparse_dot(a, b)


def _is_float64_matrix(array: Any) -> bool:
    is_float64 = type(array) is np.ndarray and array.dtype == np.float64
    return is_float64 and array.ndim == 2 and min(array.shape) > 1


@contextmanager
def use_fast_products() -> Iterator[None]:
    """In Pyodide, replace the matrix product of scikit-learn's MLP until the block ends."""
    from sklearn.neural_network import _multilayer_perceptron as module

    original = module.safe_sparse_dot
    module.safe_sparse_dot = multiply_matrices if sys.platform == "emscripten" else original
    try:
        yield
    finally:
        module.safe_sparse_dot = original
