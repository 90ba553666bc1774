"""Commands that run no lab do not import the slow libraries."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["list"], ["--help"], ["run", "--help"]])
def test_light_commands_import_no_slow_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pyml", *arguments]
    process = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert "pyml.commands.main" in imported
    assert not imported & {"sklearn", "scipy", "pandas", "matplotlib"}
