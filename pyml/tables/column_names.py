"""Normalizes and deduplicates column names."""

from collections.abc import Sequence

from pyml.tables.table import Remarks, quote_cell, quote_cells


def normalize_name(name: object) -> str:
    """Return a comparison key that ignores case and spacing."""
    return " ".join(str(name).split()).lower()


def make_unique_names(cells: Sequence[str], indices: Sequence[int], remarks: Remarks) -> list[str]:
    """Return unique names. An unnamed column gets its spreadsheet letter."""
    originals = [" ".join(cell.split()) for cell in cells]
    reserved, names = set(originals), list[str]()
    for original, index in zip(originals, indices, strict=True):
        name = base = original or to_column_letters(index)
        suffix = 1
        while name in names or (name != original and name in reserved):
            suffix += 1
            name = f"{base} ({suffix})"
        names.append(name)
        if original and name != original:
            remarks.add("renamed", column=quote_cell(original), new=quote_cell(name))
    unnamed = [name for name, original in zip(names, originals, strict=True) if not original]
    if unnamed and any(originals):
        remarks.add("unnamed", count=len(unnamed), columns=quote_cells(unnamed))
    return names


def to_column_letters(index: int) -> str:
    quotient, remainder = divmod(index, 26)
    return (to_column_letters(quotient - 1) if quotient else "") + chr(ord("A") + remainder)
