"""`pyml check`."""

import json

import pytest

from pyml.commands import check
from pyml.commands.main import main

RIGHT = "# Größe\nfrom math import dist as distance\n"


@pytest.fixture
def run_check(tmp_path, capsys):
    def check_contents(contents, *options, exercise="distance"):
        (tmp_path / "mine.py").write_bytes(contents)
        status = main(["check", exercise, str(tmp_path / "mine.py"), *options])
        return status, "".join(capsys.readouterr())

    return check_contents


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_right_solution_has_status_0_however_it_is_saved(run_check, encoding):
    status, output = run_check(RIGHT.replace("\n", "\r\n").encode(encoding), "--json")
    assert (status, json.loads(output)["is_correct"]) == (0, True)


def test_wrong_solution_has_status_1_and_feedback(run_check):
    source = b"def distance(a, b): return sum((x - y) ** 2 for x, y in zip(a, b))"
    status, output = run_check(source, "--lang", "de")
    assert status == 1
    assert output.splitlines() == [
        "Noch nicht: Die Wurzel fehlt. Du gibst die Summe der Quadrate zurück.",
        "Aufruf: distance((0, 0), (3, 4))",
        "Erwartet: 5.0",
        "Dein Ergebnis: 25",
    ]


@pytest.mark.parametrize("source", [b"import os; os._exit(0)", b"import time; time.sleep(99)"])
def test_program_that_ends_or_blocks_python_fails(run_check, source, monkeypatch):
    monkeypatch.setattr(check, "FUNCTION_TIMEOUT_SECONDS", 2)
    status, output = run_check(source, "--json")
    assert (status, json.loads(output)["is_correct"]) == (1, False)


def test_bad_input_has_status_2(run_check):
    assert run_check(b"", exercise="nope")[0] == 2
    status, output = run_check(b"#" * 1_000_001, "--lang", "en")
    assert status == 2 and "larger than 1 MB" in output
