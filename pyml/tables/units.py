"""Brings the numbers of a column to one unit."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from pyml.tables.cell_types import Mask

Floats = NDArray[np.float64]

# For each quantity, the sizes of its units. "" is a fraction, as opposed to a percentage.
QUANTITIES: tuple[dict[str, float], ...] = (
    {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "ft": 0.3048, "mi": 1609.344},
    {"mg": 0.001, "g": 1, "kg": 1000, "t": 1e6, "lb": 453.59237},
    {"ml": 0.001, "l": 1},
    {"ms": 0.001, "s": 1, "min": 60, "h": 3600, "days": 86_400},
    {"m/s": 3.6, "km/h": 1, "mph": 1.609344},
    {"%": 0.01, "": 1},
)
CONVERTIBLE_UNITS = {unit: sizes for sizes in QUANTITIES for unit in sizes if unit}
UNIT_ALIASES = {
    "EUR": "€", "Euro": "€", "USD": "$", "US$": "$", "GBP": "£", "Fr.": "CHF", "Std": "h",
    "Std.": "h", "Meter": "m", "Liter": "l", "L": "l", "lbs": "lb", "miles": "mi", "Jahre": "years",
}  # fmt: skip
UNIT_IN_NAME = re.compile(r".*(?:[(\[](?:in )?|\bin |_)([a-z/%]+)[)\]]?")


def find_unit_in_name(name: str) -> str | None:
    """Return the convertible unit at the end of "Height (cm)", "Weg in km" or "mass_kg"."""
    match = UNIT_IN_NAME.fullmatch(name)
    if not match or match[1] not in CONVERTIBLE_UNITS:
        return None
    # "price_min" and "count_m" name no unit.
    is_suffix = name.endswith(f"_{match[1]}")
    return None if is_suffix and (len(match[1]) == 1 or match[1] == "min") else match[1]


def select_unit(
    values: Floats, units: dict[str, Mask], bare_values: Floats, is_bare_decisive: bool
) -> str | None:
    """Return the most frequent unit; with `is_bare_decisive`, of those that fit `bare_values`.

    `units` has the mask of the cells that name each unit. `bare_values` are without a unit.
    """
    counts = Counter({unit: int(mask.sum()) for unit, mask in units.items()})
    for unit, _ in counts.most_common():
        if not is_bare_decisive or _is_plausible(values[units[unit]], unit, bare_values):
            return unit
    return None


@np.errstate(all="ignore")
def _is_plausible(values: Floats, unit: str, bare_values: Floats) -> bool:
    """Return whether `values` resemble `bare_values` more in `unit` than in any other unit."""
    values, bare_values = np.abs(values[values != 0]), np.abs(bare_values[bare_values != 0])
    if unit not in CONVERTIBLE_UNITS or not len(values) or not len(bare_values):
        return True
    sizes, median = CONVERTIBLE_UNITS[unit], np.median(values)
    # Units of a similar size cannot be told apart by their numbers.
    ratios = [r for size in sizes.values() if not 1 / 50 < (r := sizes[unit] / size) < 50]
    distances = np.abs(np.log(np.array([1, *ratios]) * median / np.median(bare_values)))
    is_in_range = bare_values.min() / 2.5 <= median <= bare_values.max() * 2.5
    return bool(is_in_range and distances.argmin() == 0)


def find_other_scale(values: Floats, unit: str, examples: Floats) -> Mask:
    """Return the mask of the `values` that are far from all `examples`, which are in `unit`."""
    sizes, examples = np.abs(values), np.abs(examples[~np.isnan(examples)])
    if unit not in CONVERTIBLE_UNITS or not len(examples):
        return np.zeros(len(values), bool)
    is_far: Mask = (sizes / 20 > examples.max()) | (sizes < examples.min() / 20)
    return is_far & (values != 0)


@np.errstate(all="ignore")
def convert_values(values: Floats, unit: str, target: str | None) -> Floats:
    """Return `values` in the unit `target`, or NaN if that is none or of another quantity."""
    sizes = CONVERTIBLE_UNITS.get(unit, {})
    if target is None or target not in sizes:
        return np.full(len(values), np.nan)
    converted = round_significant(values * sizes[unit] / sizes[target])
    return np.where(np.isinf(converted), np.nan, converted)


def round_significant(values: Floats) -> Floats:
    """Remove the rounding error of a multiplication, so that 1.1 m is exactly 110 cm."""
    return np.array([float(f"{value:.14g}") for value in values])
