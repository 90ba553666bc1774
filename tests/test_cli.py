import json
import os
import subprocess
import sys

import pytest

import pyml
from pyml.commands.main import main


@pytest.fixture
def pyml_command(capsys):
    def run_command(*arguments):
        return main(arguments), *capsys.readouterr()

    return run_command


def test_list_prints_all_labs(pyml_command):
    _, stdout, _ = pyml_command("list", "--json")
    assert sorted(lab["id"] for lab in json.loads(stdout)) == pyml.lab_ids()
    assert "Schere, Stein, Papier" in pyml_command("list", "--lang", "de")[1]


@pytest.mark.parametrize(
    "scores", ["[0.1,0.4,0.35,0.8]", "0.1,0.4,0.35,0.8", " 0.1, 0.4, 0.35, 8e-1 "]
)
def test_run_as_json(pyml_command, scores):
    settings = ["--set", f"scores={scores}", "--set", "labels=0,0,1,1"]
    status, stdout, _ = pyml_command("run", "roc", *settings, "--json")
    assert (status, json.loads(stdout)["auc"]) == (0, 0.75)


@pytest.mark.parametrize("truthy", ["true", "True", "1", "ja"])
def test_run_as_tables(pyml_command, truthy):
    _, stdout, _ = pyml_command("run", "iris", "--set", f"open_test={truthy}")
    assert ["tree", "0.981", "0.9524", "0.9778"] in [line.split() for line in stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["nope"], "The labs are"),
        (["iris", "--set", "seed"], "NAME=VALUE"),
        (["iris", "--set", "seed=1,000"], "thousands or decimals"),
        (["iris", "--set", "seed=1.000"], "thousands or decimals"),
        (["iris", "--set", "seed=1,5"], "whole numbers"),
        (["iris", "--set", "seed=x", "--lang", "de"], "braucht endliche Zahlen"),
        (["roc", "--set", "scores=0,1;0,2"], "decimal points"),
        (["roc", "--set", "scores=" + "[" * 100_000], "cannot be read"),
    ],
)
def test_invalid_input_prints_one_error_line(pyml_command, arguments, expected):
    status, stdout, stderr = pyml_command("run", "--lang", "en", *arguments)
    assert (status, stdout, stderr.count("\n")) == (2, "", 1)
    assert expected in stderr


def start_command(*arguments, **options):
    command = [sys.executable, "-m", "pyml", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_closed_pipe_exits_141_without_stderr():
    with start_command("run", "roc") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_interrupt_during_imports_exits_130_without_stderr(tmp_path):
    (tmp_path / "numpy.py").write_text("raise KeyboardInterrupt")
    with start_command("list", cwd=tmp_path) as process:
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_unencodable_characters_are_escaped_on_cp1252_stdout(tmp_path):
    (tmp_path / "table.csv").write_text("Größe,λ\n1,2\n3,4\n", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with start_command("table", tmp_path / "table.csv", env=environment) as process:
        stdout, stderr = process.communicate()
    assert (stderr, process.returncode) == (b"", 0)
    assert all(name in stdout.decode("cp1252") for name in ("Größe", "\\u03bb"))
