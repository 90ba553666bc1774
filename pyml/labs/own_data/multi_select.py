"""Finds columns in which each cell lists the ticked options of a question."""

import pandas as pd

from pyml.labs.own_data.experiment import split_options

SEPARATORS = ";|\n,"  # A comma is last, since an option can contain one.
MAX_OPTION_COUNT = 40
SAMPLE_SIZE = 1000


def find_multi_selects(frame: pd.DataFrame) -> dict[str, str]:
    """Return the separator of each multi-select column."""
    sample = frame.sample(min(len(frame), SAMPLE_SIZE), random_state=0)
    separators = {}
    for name, column in sample.select_dtypes(exclude=["number", "datetime"]).items():
        cells = column.dropna().astype(str).tolist()
        text = "".join(cells)
        candidates = (sign for sign in SEPARATORS if sign in text)
        if separator := next((sign for sign in candidates if _lists_options(cells, sign)), None):
            separators[name] = separator
    return separators


def _lists_options(cells: list[str], separator: str) -> bool:
    answers = [split_options(cell, separator) for cell in cells]
    counts = pd.Series([option for answer in answers for option in answer]).value_counts()
    recurring = counts[counts >= 3]  # The others are what people typed under "Other".
    # In "surname, first name" or "town, state", no part comes both first and later.
    later_options = {option for answer in answers for option in answer[1:]}
    mixed_options = later_options & {answer[0] for answer in answers} & {*recurring.index}
    is_option_list = len(recurring) <= MAX_OPTION_COUNT and recurring.sum() >= 0.7 * counts.sum()
    return bool(is_option_list and len(mixed_options) >= max(len(recurring) / 4, 1))
