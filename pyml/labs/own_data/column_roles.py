"""Recognizes identifiers, counters and times by a column's name and values alone."""

import re

import numpy as np
import pandas as pd

from pyml.tables.cell_types import MONTHS

ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|nr|no|uuid)\.?|nummer|^(index|number|row|obs|zeile|#))$"
    r"|[a-z]I[Dd]$|(?i:^id[_ ])"
)
# Units of observation, which often contribute several rows.
ENTITY_NAME = re.compile(
    r"(?i)(person|participant|patient|pupil|student|user|customer|speaker|player|animal|household"
    r"|site|station|device|sensor|machine|proband|teilnehmer|schüler|schueler|vp|kunde|sprecher"
    r"|spieler|haushalt|standort|gerät|geraet|maschine)([*:/]?in)?[\W_]*(name|code)?"
)
TIME_NAME = re.compile(
    r"(?i)(t|time|timestamp|date|day|week|month|year|step|period|zeit|zeitstempel|datum|tag|woche"
    r"|monat|jahr)s?([\W_]+(in\W+)?(m?s|sec|min|h|index|nr|no))?\W*"
)
# What distinguishes the repeated measurements of one person.
OCCASION_NAME = re.compile(
    rf"{TIME_NAME.pattern}|age|alter|visit|trial|wave|tage|versuch|runde"
    r"|hour|stunde|weekday|day.?of.?week|wochentag|quarter|quartal"
)
CALENDAR_WORD = re.compile(
    r"(?i)(mo|tue?s?|we|wed|wednes|th|thur?s?|fri?|sa|sat|satur|sun?|mon)(day)?\.?"
    r"|(mon|diens|donners|frei|sams|sonn)tag|mittwoch|(di|mi|do|so)\.?"
    r"|" + "|".join(MONTHS)
)
BIRTH_NAME = re.compile(r"(?i)birth|born|\bdob\b|geburt|geboren|\bgeb\b")


def is_counter(values: pd.Series) -> bool:
    """Return whether `values`, in any order, are distinct integers with few gaps."""
    numbers = np.sort(values.to_numpy(float))
    steps = np.diff(numbers)
    if not steps.size or not steps.all() or (numbers % 1).any() or np.mean(steps == 1) < 0.8:
        return False
    # A few measurements can be consecutive by chance.
    return len(numbers) >= 20 or bool(numbers[0] in (0, 1) and (steps == 1).all())


def is_year(values: pd.Series) -> bool:
    return bool(values.between(1700, 2200).all() and not (values % 1).any())
