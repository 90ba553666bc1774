"""Caches downloads and slow build steps, in `PYML_CACHE` or the user's cache directory."""

import hashlib
import os
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

MAX_UNUSED_SECONDS = 30 * 24 * 3600


def get_cache_directory() -> Path:
    return Path(os.environ.get("PYML_CACHE") or user_cache_path("pyml-playground"))


def compute_hash(parts: Iterable[bytes | str]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:16]


class CacheEntry:
    """The result of the build step `step` for `inputs`."""

    def __init__(self, step: str, inputs: Iterable[bytes | str]) -> None:
        self._file = get_cache_directory() / "steps" / f"{step}-{compute_hash(inputs)}"

    def exists(self) -> bool:
        return self._file.exists()

    def read(self) -> bytes:
        os.utime(self._file)  # The modification time records the last use.
        return self._file.read_bytes()

    def write(self, contents: bytes) -> None:
        write_atomically(self._file, contents)

    def get_or_compute(self, compute: Callable[[], bytes]) -> bytes:
        if not self.exists():
            self.write(compute())
        return self.read()


def remove_unused_entries() -> None:
    for file in get_cache_directory().glob("steps/*"):
        with suppress(FileNotFoundError):  # A concurrent build may have removed it.
            if time.time() - file.stat().st_mtime > MAX_UNUSED_SECONDS:
                file.unlink()


def write_atomically(file: Path, contents: bytes) -> None:
    """Write and rename, so that an interrupted or concurrent build never reads a partial file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    temporary_file = file.with_name(f"temporary-{uuid.uuid4().hex}")
    temporary_file.write_bytes(contents)
    temporary_file.replace(file)
