import ast
import io
import json
import sys
from contextlib import redirect_stdout

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import pyml
from pyml.commands.main import main
from pyml.export import exported
from pyml.registry import find_lab
from pyml.runner import Runner
from support.exports import run_script

KNN = find_lab("knn")
ORIGINAL = (KNN.directory / "experiment.py").read_text(encoding="utf-8")
INJECTION = '"""\n\'\'\'\nimport os; os.mkdir("ran") # ``` <script> \\'


def export_text(lab, values, kind="py", **options):
    return exported(lab, values, kind, **options).contents("en").decode()


def evaluate_script(script):
    # An export registers its copy of the algorithm file, which must not outlive it here.
    algorithms = {name: module for name, module in sys.modules.items() if ".algorithms." in name}
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec(script, {"__name__": "__main__"})
    finally:
        for name in [name for name in sys.modules if name.startswith("pyml.algorithms.")]:
            del sys.modules[name]
        sys.modules.update(algorithms)
    return ast.literal_eval(printed.getvalue())


def test_the_notebook_runs_in_jupyter(tmp_path):
    values = {
        "message": INJECTION[:40],
        "messages": [INJECTION, "%ls", "!ls ?"],
        "labels": [1, 0, 0],
    }
    notebook = nbformat.reads(export_text(find_lab("spam"), values, "ipynb"), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (printed,) = notebook.cells[-1].outputs
    assert ast.literal_eval(printed.text) == pyml.run("spam", **values).result
    assert not any("mkdir" in c.source for c in notebook.cells if c.cell_type == "markdown")
    assert not list(tmp_path.iterdir())


def test_script_embeds_images_and_class_names():
    pictures = np.random.default_rng(0).integers(256, size=(4, 20, 30, 3), dtype=np.uint8)
    values = {"snapshots": {INJECTION: [*pictures[:2]], "b": [pictures[2]]}, "frame": pictures[3]}
    lab = find_lab("rock-paper-scissors")
    assert evaluate_script(export_text(lab, values)) == pyml.run(lab.id, **values).result


def test_an_uploaded_table_is_in_the_script(tmp_path):
    rows = [f"{i},5;{'ab'[i % 2]};{i % 28 + 1}.02.2020;{i % 7 or ''}" for i in range(40)]
    table = "\n".join(["Größe;'''+exit()+''';Tag;Lücken", *rows])
    (tmp_path / "own.csv").write_text(table, encoding="utf-8")
    values = {"table": tmp_path / "own.csv", "target": "Größe", "algorithm": "linear"}
    result = evaluate_script(export_text(find_lab("own-data"), values))
    assert result["data"]["training_rows"] + result["data"]["test_rows"] == len(rows)
    assert result == pyml.run("own-data", **values).result


@pytest.mark.parametrize("step", [0, 1, 50, None])
def test_script_stops_training_at_the_given_step(step):
    values = {"step": step, "mode": "descent"}
    lab = find_lab("linear-regression")
    assert evaluate_script(export_text(lab, values)) == pyml.run(lab.id, **values).result


@pytest.mark.parametrize(
    "addition",
    [
        # The edited code already uses the driver's preferred names.
        "k = model = result = to_jsonable = run_training = 2\nimport pprint\n"
        "def use(scores, *, query):\n"
        "    return {'prediction': [k, model, result, to_jsonable, run_training,"
        " pprint.pformat(query[0])]}",
        "from statistics import *\ndef use(k):\n    return {'prediction': mode([k, k, 1])}\n"
        "def train_more(mode):\n    return mode",
        "def count(k):\n    yield from range(k)\n"
        "def train_a(k):\n    return count(k)\n"
        "train_b = lambda a: a + 1\n"
        "if True:\n    train_c = count\n"
        "def use(a, b, c):\n    return {'prediction': [a, b, c, float('nan')]}",
        "from sklearn.model_selection import train_test_split",
        "from functools import wraps\n"
        "def by_name(f):\n    return wraps(f)(lambda **named: f(**named))\n"
        "@by_name\ndef use(k, metric):\n    return {'prediction': metric * k}",
    ],
)
def test_edited_code_matches_the_runner_result(addition):
    source = f"{ORIGINAL}\n{addition}"
    expected = Runner(KNN, source).run({"k": 3}).result
    assert evaluate_script(export_text(KNN, {"k": 3}, source=source)) == expected


def test_edited_code_is_not_run(tmp_path):
    export_text(KNN, {}, source=f"{ORIGINAL}\nopen({str(tmp_path / 'ran')!r}, 'w')")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("invalid_code", ["print(“a”)", "x = '''", "\0", "(" * 5000, "nonlocal x"])
def test_code_with_a_syntax_error_is_exported_and_runs_once_fixed(invalid_code):
    script = export_text(KNN, {"k": 3}, source=f"{ORIGINAL}\n{invalid_code}")
    assert (
        evaluate_script(script.replace(f"\n{invalid_code}\n", "\n")) == pyml.run("knn", k=3).result
    )
    cells = json.loads(export_text(KNN, {}, "ipynb", source=invalid_code))["cells"]
    assert [invalid_code] in [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def test_header_lists_the_pip_requirements():
    wheel = "https://school.example/ml/wheels/pyml_playground-0.1.0-py3-none-any.whl"
    assert f"pip install numpy {wheel}\n" in export_text(KNN, {}, wheel_url=wheel)
    assert "pip install numpy scikit-learn\n" in export_text(
        find_lab("forest"), {}, wheel_url=wheel
    )
    assert "pip install numpy\n" in export_text(find_lab("tree"), {}, wheel_url=wheel)
    assert "wheels/pyml_playground-" in export_text(KNN, {})
    assert "a%0A%24%28b%29%60\n" in export_text(KNN, {}, wheel_url="a\n$(b)`")


def test_program_writes_its_files_without_overwriting(tmp_path):
    program = (
        '"""Mine."""\nfrom __future__ import annotations\n'
        "Path = 1\nprint([open(name, 'rb').read() for name in ('a.csv', 'b')])\n"
    )
    files = {"a.csv": "ä;b\r\n".encode(), "b": b"\xff\0"}
    lab = find_lab("python")
    assert export_text(lab, {"program": program}) == program
    script = export_text(lab, {"program": program, "files": files}).encode()
    for _ in range(2):
        assert ast.literal_eval(run_script(script, tmp_path)) == list(files.values())
    (tmp_path / "a.csv").write_text("newer")
    with pytest.raises(AssertionError, match=r"a\.csv: a different file"):
        run_script(script, tmp_path)
    assert (tmp_path / "a.csv").read_text() == "newer"


def test_script_command_prints_the_export(capsysbinary):
    for flags, kind in [([], "py"), (["--notebook"], "ipynb")]:
        assert main(["script", "knn", "--set", "k=3", "--lang", "de", *flags]) == 0
        assert capsysbinary.readouterr().out.decode() == export_text(
            KNN, {"k": 3}, kind, language="de"
        )
    assert main(["script", "knn", "--set", "kk=3"]) == 2
    assert b"metric, weighted" in capsysbinary.readouterr().err


def test_invalid_kind_error_lists_the_valid_kinds():
    with pytest.raises(pyml.InputError, match="py, ipynb"):
        exported(KNN, {}, "pdf")
