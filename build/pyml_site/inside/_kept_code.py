"""Loads the methods that dataclasses generate from bytecode, as compiling them is slow.

The build records `sources` in its traces, and puts their bytecode into the packs.
"""

import _imp
import marshal
from pathlib import Path

DIRECTORY = Path(__file__).parent

sources: dict[str, str] = {}  # All code that has been generated, by a path that contains its hash.


def compile_code(source: str) -> object:
    name = _imp.source_hash(0, source.encode()).hex()
    sources[f"{DIRECTORY}/{name}.generated"] = source
    file = DIRECTORY / "__pycache__" / f"{name}.cpython-314.pyc"
    if file.exists():
        return marshal.loads(file.read_bytes()[16:])  # Without the header.
    return compile(source, "<string>", "exec", dont_inherit=True)
