"""The examples in docs/ run and print their documented output."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A block, the file name in the line above it, and what it prints in the block below it.
BLOCK = re.compile(
    r"(?:^`(?P<file>[\w/.]+)`\n\n)?^```(?P<kind>\w+)\n(?P<text>.*?)^```\n"
    r"(?:\n```text\n(?P<printed>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)


def extract_blocks(document, directory):
    """Write the blocks that have a file name to `directory`, and return the others."""
    blocks = list(BLOCK.finditer((ROOT / "docs" / document).read_text(encoding="utf-8")))
    for block in (block for block in blocks if block["file"]):
        (directory / block["file"]).parent.mkdir(parents=True, exist_ok=True)
        (directory / block["file"]).write_text(block["text"], encoding="utf-8")
    return [block for block in blocks if not block["file"]]


def run_process(command, directory, **variables):
    environment = os.environ | {"PYTHONUTF8": "1"} | variables
    process = subprocess.run(
        command, cwd=directory, env=environment, capture_output=True, encoding="utf-8"
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.mark.parametrize("document", ["python.md", "labs.md"])
def test_examples_print_the_documented_output(document, tmp_path):
    blocks = extract_blocks(document, tmp_path)
    programs = [block for block in blocks if block["kind"] == "python"]
    printed = run_process([sys.executable, "-c", "".join(p["text"] for p in programs)], tmp_path)
    assert printed == "".join(program["printed"] for program in programs)

    (commands,) = (b["text"] for b in blocks if b["kind"] == "sh" and "pyml script" in b["text"])
    shell_functions = 'python() { "$PYTHON" "$@"; }; pyml() { python -m pyml "$@"; }\n'
    assert run_process(["sh", "-ec", shell_functions + commands], tmp_path, PYTHON=sys.executable)


def test_the_example_lab_passes_the_tests_of_every_lab(tmp_path):
    extract_blocks("labs.md", tmp_path)
    files = ["tests/labs/test_every_lab.py", "tests/export/test_every_export.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", *files]
    printed = run_process(
        command, ROOT, PYML_LAB_PATH=str(tmp_path / "my_labs"), PYML_LABS="smooth"
    )
    assert re.search(r"\d+ passed", printed)


def test_the_example_exercise_is_found_and_passes_the_tests_of_every_exercise(tmp_path):
    extract_blocks("exercises.md", tmp_path)
    lab_path = str(tmp_path / "my_labs")
    command = [sys.executable, "-m", "pyml", "check", "mean", "my_labs/mean/solution.py"]
    assert "Right!" in run_process([*command, "--lang=en"], tmp_path, PYML_LAB_PATH=lab_path)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-pno:cacheprovider",
        "-k",
        "mean and not means",
    ]
    printed = run_process(
        [*command, "tests/exercises/test_every_exercise.py"], ROOT, PYML_LAB_PATH=lab_path
    )
    assert re.search(r"\d+ passed", printed)
