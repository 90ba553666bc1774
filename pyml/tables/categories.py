"""Parses categories and free text."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from pyml.tables.cell_types import BLANK, NA, TEXT, Mask
from pyml.tables.grid import RawColumn
from pyml.tables.table import Remarks, quote_cell, quote_cells

GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)
REGION_OR_COUNTRY = re.compile(r"(?!NO$|JA$|OK$)[A-Z]{2}")
ROUND_NUMBER = re.compile(r"(-?\d+)[.,]00?")


def find_missing(column: RawColumn, reference: Iterable[str] = ()) -> Mask:
    """Return the mask of blanks and NA markers. "NA" beside "EU" and "-" beside "+" are values."""
    is_marker = column.types == NA
    if is_marker.any():
        words = set(column.texts[column.types == TEXT])
        regions = {word for word in words if REGION_OR_COUNTRY.fullmatch(word)}
        valid = set(reference)
        if len(regions) > max(1, len(words) / 2) or words & {"EU", "EMEA", "APAC"}:
            valid.add("NA")
        if "+" in words:
            valid |= {"-", "--", "–", "−"}
        is_marker[is_marker] = [cell not in valid for cell in column.texts[is_marker]]
    missing: Mask = is_marker | (column.types == BLANK)
    return missing


def is_free_text(column: RawColumn) -> bool:
    """Return whether the cells are mostly unique, like names and sentences."""
    present = column.texts[column.types > NA]
    unique_count = len({text.lower() for text in pd.unique(present)})
    return unique_count == len(present) > 4 or unique_count > max(20, len(present) / 2)


def parse_texts(column: RawColumn, missing: Mask) -> Any:
    return pd.Series(np.where(missing, np.nan, column.texts), dtype="str")


def parse_categories(
    raw: RawColumn, missing: Mask, reference: Iterable[str], remarks: Remarks
) -> Any:
    """Merge case and spacing variants into the `reference` spelling, or else the most frequent."""
    codes, spellings = pd.factorize(np.where(missing, np.nan, raw.texts))
    counts = np.bincount(codes[codes >= 0], minlength=len(spellings))
    candidates = [*reference, *spellings[np.argsort(-counts, kind="stable")]]
    # Genotypes such as AA, Aa and aa are case-sensitive.
    is_genotype = len(candidates) > 2 and all(map(GENOTYPE.fullmatch, candidates))
    key = str if is_genotype and not all(map(_has_one_case, candidates)) else _normalize_spelling
    canonical: dict[str, str] = {}
    for spelling in candidates:
        canonical.setdefault(key(spelling), " ".join(spelling.split()))
    labels = [canonical[key(spelling)] for spelling in spellings]
    if merged := [pair for pair in zip(spellings, labels, strict=True) if pair[0] != pair[1]]:
        old, new = zip(*merged, strict=True)
        details = {"spellings": quote_cells(old, 5), "column": quote_cell(raw.name)}
        remarks.add("spellings", categories=quote_cells(dict.fromkeys(new), 5), **details)
    categories = pd.Index(sorted(set(labels), key=_make_natural_key), dtype="str")
    indices = np.append(categories.get_indexer(labels), -1)
    return pd.Series(pd.Categorical.from_codes(indices[codes], categories))


def _has_one_case(spelling: str) -> bool:
    return spelling.islower() or spelling.isupper()


def _normalize_spelling(spelling: str) -> str:
    number = ROUND_NUMBER.fullmatch(spelling)
    return number[1] if number else " ".join(spelling.casefold().rstrip(".").split())


def _make_natural_key(label: str) -> tuple[list[str], str]:
    """Return a sort key that puts 9a before 10a."""
    parts = re.split(r"(\d+)", label.lower())
    return [part.zfill(20) if part.isdigit() else part for part in parts], label
