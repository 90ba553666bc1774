"""Runs Pyodide at build time, in an embedded V8, so that building needs no Node.

Only Pyodide's own Python can compile its bytecode and trace the files that a lab opens there.
"""

import json
from base64 import b64decode
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from py_mini_racer import MiniRacer, init_mini_racer

from pyml_site.bundler import ASSETS
from pyml_site.library import PYODIDE_SCRIPTS, get_top_level_name, select_standard_files
from pyml_site.packs import Files, Pack

COMPILER_FILES = {  # In the working directory, from which they can be imported.
    f"/home/pyodide/{name}": (PYODIDE_SCRIPTS / name).read_bytes()
    for name in ("compiler.py", "lazy_compiler.py", "module_facts.py")
}


class Engine:
    def __init__(self, v8: MiniRacer, first_pack: bytes) -> None:
        """`first_pack` is the uncompressed pack with the modules that Python starts with."""
        self._v8 = v8
        v8.eval((ASSETS / "engine.js").read_text(encoding="utf-8"))
        self._set_buffer("wasm", (ASSETS / "pyodide.asm.wasm").read_bytes())
        self._set_buffer("pack", first_pack)
        self._eval("engine.start(new Uint8Array(wasm), new Uint8Array(pack))").get(timeout=300)

    def install_pack(self, raw_pack: bytes) -> None:
        self._set_buffer("pack", raw_pack)
        self._eval("engine.installPack(new Uint8Array(pack))")

    def run_code(self, code: str) -> Any:
        """Return the value of the last expression of `code`, if that is a string."""
        return self._eval(f"engine.runCode({json.dumps(code)})")

    def evaluate(self, expression: str) -> Any:
        """Return the value of a Python expression, which must be JSON-serialisable."""
        return json.loads(self.run_code(f"__import__('json').dumps({expression})"))

    def get_missing_packs(self) -> list[str]:
        """Return the packs whose placeholders Python has opened, in that order."""
        return list(json.loads(self._eval("engine.getMissingPacks()")))

    def get_opened_paths(self) -> set[str]:
        return set(json.loads(self._eval("engine.getOpenedPaths()")))

    def read_file(self, path: str) -> bytes:
        return b64decode(self._eval(f"engine.readFile({json.dumps(path)})"))

    def _set_buffer(self, name: str, contents: bytes) -> None:
        self._eval(f"globalThis.{name} = new ArrayBuffer({len(contents)})")[:] = contents

    def _eval(self, script: str) -> Any:
        return self._v8.eval(script)


def create_v8() -> MiniRacer:
    # Where the processor has protection keys, V8 would crash in all threads older than itself.
    # This also drops mini-racer's --single-threaded, which only a fork needs, and is twice as fast.
    init_mini_racer(flags=["--no-memory-protection-keys"], ignore_duplicate_init=True)
    # Created in a thread without an event loop, so that blocking on it works in any caller.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(MiniRacer).result()


@contextmanager
def start_pyodide(files: Files) -> Generator[Engine]:
    """Start Python with `COMPILER_FILES` and `files`, which must include the standard library."""
    with create_v8() as v8:
        engine = Engine(v8, Pack(select_standard_files(files) | COMPILER_FILES).raw)
        # As in the page, packages are installed after start-up, which would read their metadata.
        package_files = {path: files[path] for path in files if get_top_level_name(path)}
        engine.install_pack(Pack(package_files).raw)
        yield engine
