"""A trace lists the library files that a program opens in Pyodide, and so defines its pack.

A trace affects speed only: a file that it lacks is fetched on demand. Traces are the same on every
machine, so they are recorded in `import_traces/recorded/`; `build/dev.py trace` renews them.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from pyml_site.bytecode import LazyModules
from pyml_site.cache import compute_hash
from pyml_site.library import PYODIDE_SCRIPTS, STANDARD_LIBRARY, Library
from pyml_site.packs import Files, Pack

PROGRAMS = Path(__file__).parent / "import_traces"
RECORDED = PROGRAMS / "recorded"
PATH_PREFIX = f'"{STANDARD_LIBRARY}/'  # Recorded files abbreviate it.
SHORT_PATH_PREFIX = '"$LIB/'


@dataclass(frozen=True)
class Trace:
    paths: list[str] = field(default_factory=list)  # A source's path denotes its bytecode.
    generated_code: dict[str, str] = field(default_factory=dict)  # See inside/_kept_code.py.

    def exclude(self, others: Iterable[Trace]) -> Trace:
        excluded = {path for other in others for path in (*other.paths, *other.generated_code)}
        return Trace(
            [path for path in self.paths if path not in excluded],
            {path: code for path, code in self.generated_code.items() if path not in excluded},
        )

    def make_pack(self, library: Library, **options: Any) -> Pack:
        """Return a pack of the traced files. `options` are further fields of `Pack`."""
        files: Files = {path: library.files[path] for path in self.paths}
        sources = {path: files.pop(path) for path in self.paths if path.endswith(".py")}
        sources |= {path: code.encode() for path, code in self.generated_code.items()}
        return Pack(files, sources=sources, **options)


@dataclass(frozen=True)
class LibraryTraces:
    """The traces that do not depend on pyml or its labs."""

    traces: dict[str, Trace]  # By pack name.
    lazy_modules: LazyModules

    @classmethod
    def load(cls, library: Library) -> Self | None:
        """Return the recorded traces, or None if they are out of date."""
        if (fields := read_recording("libraries", get_libraries_key(library))) is None:
            return None
        traces = {name: Trace(**trace) for name, trace in fields["traces"].items()}
        return cls(traces, fields["lazy_modules"])


def get_libraries_key(library: Library) -> str:
    """Return a hash of all that the libraries' traces depend on."""
    programs = [file for file in PROGRAMS.glob("*.py") if not file.stem.startswith("lab_")]
    files = [PROGRAMS.with_name("source_patches.py"), PYODIDE_SCRIPTS / "module_facts.py"]
    files += sorted(programs)
    # As text, so that a checkout's line endings do not affect the hash.
    return compute_hash([library.id, *(file.read_text(encoding="utf-8") for file in files)])


def read_recording(name: str, key: str) -> dict[str, Any] | None:
    """Return the recorded fields, or None if there are none for `key`."""
    file = RECORDED / f"{name}.json"
    if not file.exists():
        return None
    text = file.read_text(encoding="utf-8").replace(SHORT_PATH_PREFIX, PATH_PREFIX)
    fields: dict[str, Any] = json.loads(text)
    return fields if fields.pop("key") == key else None


def write_recording(name: str, key: str, recording: Trace | LibraryTraces) -> None:
    text = json.dumps({"key": key, **asdict(recording)}, indent=0)
    RECORDED.mkdir(exist_ok=True)
    file = RECORDED / f"{name}.json"
    file.write_text(text.replace(PATH_PREFIX, SHORT_PATH_PREFIX) + "\n", "utf-8", newline="\n")
