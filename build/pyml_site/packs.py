"""A pack is an archive of files for one download. web/core/pack.js reads it.

Format 1: the header's length (4 bytes, little-endian), the header as JSON, then the files one after
another; all of it compressed with zstd, which adds a checksum.
"""

import json
import os
from collections.abc import Mapping, Sequence
from compression import zstd
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

from pyml_site.cache import CacheEntry, compute_hash
from pyml_site.progress import report_progress

type Files = dict[str, bytes]  # Contents by path.

# zstd levels. Level 19 would save 0.2 % over 18 in a third more time, and 18 saves 1.5 % over 17.
START_LEVEL = 18  # For the packs that most labs start with.
DEFAULT_LEVEL = 17
FAST_LEVEL = 9  # For packs that few visitors fetch.
LOCAL_LEVEL = 3  # For a site that is served on this computer only.
WORKER_COUNT = min(4, os.process_cpu_count() or 1)  # For each stage that runs in parallel.


@dataclass
class Pack:
    files: Files
    needs: Sequence[str] = ()  # Packs that must be installed first.
    # Paths that other packs have, by pack name.
    placeholders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    preload: str | None = None  # A module to import as soon as the pack is installed.
    level: int = DEFAULT_LEVEL
    sources: Files = field(default_factory=dict)  # `compile_packs` adds their bytecode to `files`.

    @cached_property
    def id(self) -> str:
        return compute_hash([json.dumps(self.placeholders), *self.files, *self.files.values()])

    @cached_property
    def raw(self) -> bytes:
        sizes = [[path, len(contents)] for path, contents in self.files.items()]
        fields = {"version": 1, "id": self.id, "sizes": sizes, "placeholders": self.placeholders}
        header = json.dumps(fields, separators=(",", ":")).encode()
        return b"".join([len(header).to_bytes(4, "little"), header, *self.files.values()])


def compress_packs(packs: Mapping[str, Pack]) -> dict[str, bytes]:
    """Return each pack's download, by name."""
    costs = {name: len(pack.raw) * pack.level**3 for name, pack in packs.items()}  # An estimate.
    names = sorted(packs, key=costs.__getitem__, reverse=True)  # Balances the threads' load.
    downloads: dict[str, bytes] = {}
    with ThreadPoolExecutor(WORKER_COUNT) as pool:
        results = pool.map(_compress_pack, map(packs.__getitem__, names))
        for name, download in zip(names, results, strict=True):
            downloads[name] = download
            completed_cost = sum(map(costs.__getitem__, downloads))
            report_progress("Compressing", completed_cost / sum(costs.values()))
    return downloads


def _compress_pack(pack: Pack) -> bytes:
    options: dict[int, int] = {
        zstd.CompressionParameter.compression_level: pack.level,
        zstd.CompressionParameter.checksum_flag: True,
    }
    entry = CacheEntry("pack", [pack.id, str(pack.level)])
    return entry.get_or_compute(lambda: zstd.compress(pack.raw, options=options))
