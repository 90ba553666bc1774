"""Downloads wheels with pip, which applies the user's index, proxy and certificates."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def download_wheel(requirement: str, *options: str) -> Iterator[Path]:
    """Yield the wheel's path, valid within the `with` block. Nothing is installed or run."""
    with tempfile.TemporaryDirectory() as directory:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [*options, "--dest", directory, "--", requirement]
        process = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if process.returncode:
            raise OSError(f"pip could not download {requirement}:\n{process.stderr.strip()}")
        yield next(Path(directory).glob("*.whl"))
