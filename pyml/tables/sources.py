"""Reads the bytes of a path, a DataFrame or a `Table`, and detects the file format."""

import os
import re
from pathlib import Path
from typing import Any

import pandas as pd

from pyml.errors import InputError
from pyml.limits import MAX_FILE_BYTES
from pyml.tables import limits
from pyml.tables.table import Table, quote_cell

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
ARFF_START = re.compile(rb"(?i)(\xef\xbb\xbf)?(\s*+%[^\r\n]*+)*+\s*+@relation\s")
# File signature, error key and format name. Extensions are unreliable: many ".xls" files are text.
UNSUPPORTED_FORMATS = (
    (rb"PK\x03\x04.{26}mimetype.{0,40}opendocument\.text", "document", "ODT"),
    (rb"PK\x03\x04.{26}mimetype.{0,40}opendocument\.presentation", "document", "ODP"),
    (rb"%PDF-", "document", "PDF"),
    (rb"\{\\rtf", "document", "RTF"),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table|meta)\b", "document", "HTML"),
    (rb"(\xef\xbb\xbf)?\s*<\?xml", "other_data", "XML"),
    (rb'(\xef\xbb\xbf)?\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*\[)', "other_data", "JSON"),
    (rb"PAR1\x15", "other_data", "Parquet"),
    (rb"SQLite format 3", "other_data", "SQLite"),
    (rb"\$FL[23]@", "other_data", "SPSS"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|avif|mif)", "picture", ""),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ", "archive", ""),
)
# A ZIP member that identifies the format, error key and format name.
UNSUPPORTED_ZIP_FORMATS = (
    (b"xl/workbook.bin", "other_spreadsheet", "XLSB"),
    (b"Index/Document.iwa", "other_spreadsheet", "Numbers"),
    (b"word/document.xml", "document", "Word"),
    (b"ppt/presentation.xml", "document", "PowerPoint"),
)


def read_source(source: Any) -> tuple[bytes, str, dict[str, Any]]:
    """Return the source's bytes, its name, and the corrections that its type implies."""
    if isinstance(source, pd.DataFrame):
        return _serialize_frame(source)
    if isinstance(source, Table):
        return source.content, source.name, dict(source.corrections)
    if isinstance(source, bytes | bytearray | memoryview):
        content, name = bytes(source), "table"
    elif isinstance(source, str | os.PathLike):
        content, name = _read_file(Path(source)), Path(source).name
    else:
        raise InputError("table.not_a_source", got=type(source).__name__)
    limits.check_bytes(len(content))
    return content, name, {}


def detect_format(content: bytes) -> str:
    """Return XLSX, XLS, ODS, ARFF or else "text". Raises an `InputError` for other formats."""
    for signature, error_key, name in UNSUPPORTED_FORMATS:
        if re.match(signature, content[:20_000], re.DOTALL):
            raise InputError(f"table.{error_key}", format=name)
    if content.startswith(OLE_SIGNATURE):  # A container, which names its streams in UTF-16.
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError("table.password")
        if "WordDocument".encode("utf-16-le") in content:
            raise InputError("table.document", format="Word")
        return "XLS"
    if not content.startswith(ZIP_SIGNATURE):
        return "ARFF" if ARFF_START.match(content) else "text"
    if b"META-INF/manifest.xml" in content:
        return "ODS"
    for member, error_key, name in UNSUPPORTED_ZIP_FORMATS:
        if member in content:
            raise InputError(f"table.{error_key}", format=name)
    if b"xl/" not in content and b"[Content_Types].xml" not in content:
        raise InputError("table.archive")
    return "XLSX"


def _read_file(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        key = "no_file" if isinstance(error, FileNotFoundError) else "cannot_open"
        raise InputError(f"table.{key}", file=quote_cell(path, 200)) from None


def _serialize_frame(frame: pd.DataFrame) -> tuple[bytes, str, dict[str, Any]]:
    """Serialize `frame` as CSV, so that it can be sent to the page like a file."""
    limits.check_table(*frame.shape)
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    kinds = {
        name: "category"
        for name, dtype in zip(names, frame.dtypes, strict=True)
        if isinstance(dtype, pd.CategoricalDtype) and names.count(name) == 1 and name.strip()
    }
    text = frame.set_axis(names, axis=1).to_csv(index=False, na_rep="NaN", lineterminator="\r\n")
    content = text.replace("\0", "").encode("utf-8-sig", "replace")
    limits.check_bytes(len(content))
    return (
        content,
        "DataFrame",
        {"header": 1, "separator": ",", "decimal": ".", "kinds": kinds, "quotes": "multiline"},
    )
