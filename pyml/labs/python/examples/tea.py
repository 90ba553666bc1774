"""Let SciPy find the parameters of a cooling cup of tea."""

from typing import Any

import numpy as np
from scipy.optimize import curve_fit

INTERVAL = 3  # Minutes between two measurements.


def temperature(
    minutes: Any, start: float, room: float, rate: float
) -> Any:
    return room + (start - room) * np.exp(-rate * minutes)


rng = np.random.default_rng(0)
minutes = np.arange(0, 60, INTERVAL)
measured = temperature(minutes, 90, 21, 0.05) + rng.normal(
    0, 1, len(minutes)
)

found, covariance = curve_fit(
    temperature, minutes, measured, p0=[80, 20, 0.1]
)
errors = np.sqrt(np.diag(covariance))
for name, value, error in zip(
    ["start", "room", "rate"], found, errors, strict=True
):
    print(f"{name}: {value:.3f} ± {error:.3f}")
