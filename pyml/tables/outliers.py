"""Finds the numbers that are no measurements like the others in their column."""

import re

import numpy as np

from pyml.tables.units import Floats, round_significant

NINES = re.compile(r"-?9+(\.9+|\.25)?")
INTEGER_LIMITS = (-32768, -32767, 32767, 65535)


@np.errstate(all="ignore")
def find_filler(values: Floats) -> tuple[float, bool] | None:
    """Return the extreme value that may stand for "missing", and whether it clearly does.

    Instruments and surveys write a conspicuous number far outside the real ones, such as -999.
    """
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return None
    for filler in float(values.min()), float(values.max()):
        is_nines = bool(NINES.fullmatch(f"{filler:.12g}")) or filler in INTEGER_LIMITS
        is_round = filler < 0 and (filler == -1 or filler % 50 == 0 or filler % 1111 == 0)
        if not (is_nines or is_round) or not len(others := values[values != filler]):
            continue
        is_repeated, low, high = len(values) - len(others) > 1, others.min(), others.max()
        is_measured = len(np.unique(others[:1000])) >= 5 and -filler not in others
        if filler == -1:
            if is_repeated and is_measured and low > 0:
                return filler, False
        elif filler < 0 and low > filler / 2:
            is_far = low - filler > 2 * (high - low)
            if is_nines and (filler <= -999 or (filler <= -99 and (is_repeated or is_far))):
                return filler, True
            if is_measured and (is_far or low > filler / 10):
                return filler, is_repeated
        elif filler >= 99 and filler > 3 * max(high, -low):
            return filler, is_repeated
    return None


@np.errstate(all="ignore")
def suggest_rescaling(values: Floats) -> Floats:
    """Return the likely value of each number that seems to be in another unit, and else NaN.

    Among heights in centimetres, 1.58 is far from all others, and 158 is not.
    """
    suggestions, positive = np.full(len(values), np.nan), values[values > 0]
    if len(positive) < 8 or (values < 0).any():
        return suggestions
    median = np.median(positive)
    bulk = positive[(positive >= median / 4) & (positive / 4 <= median)]
    if (
        len(bulk) == len(positive)
        or len(bulk) < 0.6 * len(positive)
        or len(np.unique(bulk[:1000])) < 5
    ):
        return suggestions
    low, high = bulk.min(), bulk.max()
    gap = max(3, high / low)
    rows = np.flatnonzero((values > 0) & ((values < low / gap) | (values / gap > high)))
    if len(rows) + len(bulk) == len(positive):  # A skewed distribution has no such gap.
        scaled = values[rows] * 10.0 ** np.round(np.log10(median) - np.log10(values[rows]))
        is_fitting = (scaled >= low / 1.2) & (scaled / 1.2 <= high)
        suggestions[rows[is_fitting]] = round_significant(scaled[is_fitting])
    return suggestions
