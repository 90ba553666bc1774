"""Checks which of the displayed formulas describe the algorithm file, which may be edited."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.arrays import Floats

Formulas = dict[str, Callable[[Any], Any]]

# The values of the texts `forward.<name>`, given z.
ACTIVATION_FORMULAS: Formulas = {
    "relu": lambda z: np.maximum(z, 0),
    "tanh": np.tanh,
    "sigmoid": lambda z: np.exp(-np.logaddexp(0, -z)),
    "linear": lambda z: z,
}
# The values of the texts `slope.<name>`, given the unit's output.
SLOPE_FORMULAS: Formulas = {
    "relu": lambda a: a > 0,
    "tanh": lambda a: 1 - a**2,
    "sigmoid": lambda a: abs(a) * (1 - abs(a)),
    "linear": lambda a: 1,
}


def is_close(actual: Floats, expected: Floats) -> bool:
    """Return whether all elements agree up to rounding. NaN agrees with nothing."""
    with np.errstate(all="ignore"):
        return bool((abs(actual - expected) <= 1e-12 + 1e-9 * abs(actual)).all())


def find_formula(formulas: Formulas, preferred: str, inputs: Floats, outputs: Floats) -> str | None:
    """Return the name of a formula that maps `inputs` to `outputs`, trying `preferred` first."""
    with np.errstate(all="ignore"):
        names = (preferred, *formulas)
        return next((name for name in names if is_close(outputs, formulas[name](inputs))), None)
