"""Writes bytecode. This runs in Pyodide, since bytecode is specific to the Python version."""

import gc
import marshal
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from typing import Any

from lazy_compiler import compile_lazily  # type: ignore[import-not-found]

# With this flag an import never opens the source, which may not have been downloaded.
UNCHECKED_HASH = (1).to_bytes(4, "little")


def compile_files(jobs: dict[str, dict[str, Any] | None]) -> None:
    """`jobs` maps each path to its module's facts, or to None if its imports stay eager."""
    gc.disable()  # Syntax trees have many objects and no reference cycles.
    for path, facts in jobs.items():
        source = Path(path).read_bytes()
        if facts:
            code = compile_lazily(source, path, facts)
        else:
            file_name = path if path.endswith(".py") else "<string>"  # See _kept_code.py.
            code = compile(source, file_name, "exec", dont_inherit=True)
        target = Path(cache_from_source(path))
        target.parent.mkdir(exist_ok=True)
        header = MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source)
        target.write_bytes(header + marshal.dumps(code))
