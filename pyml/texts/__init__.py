"""Reads the German and English texts, which live in TOML files beside the code that uses them."""

from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de")
DIRECTORY = Path(__file__).parent


@cache
def read_texts(directory: Path, language: str) -> dict[str, str]:
    """Return the texts in `directory`, with nested tables flattened to dotted keys."""
    import tomllib  # Imported lazily, since the page never needs it.

    return _flatten_table(tomllib.loads((directory / f"{language}.toml").read_text("utf-8")))


@cache
def read_shared_texts(language: str) -> dict[str, str]:
    """Return the texts that every lab may use: those in `DIRECTORY` and its subdirectories."""
    files = sorted(DIRECTORY.rglob(f"{language}.toml"))
    tables = [read_texts(file.parent, language) for file in files if file.parent.name != "glossary"]
    return {key: text for table in tables for key, text in table.items()}


def read_glossary(language: str) -> dict[str, dict[str, str]]:
    """Return the `term` and `meaning` for each key, from entries written as "term: meaning"."""
    entries = read_texts(DIRECTORY / "glossary", language)
    fields = ("term", "meaning")
    return {
        key: dict(zip(fields, text.split(": ", 1), strict=True)) for key, text in entries.items()
    }


def _flatten_table(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat = {}
    for key, entry in table.items():
        if isinstance(entry, dict):
            flat.update(_flatten_table(entry, f"{prefix}{key}."))
        else:
            flat[prefix + key] = entry
    return flat
