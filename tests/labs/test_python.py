"""Whole programs: their output, their errors, and the exercise's checks."""

import sys

import pytest

import pyml
from pyml.checking.registry import find_exercise
from pyml.registry import find_lab
from support.scenes import check_scene, find_in_scene, find_nodes

LAB = find_lab("python")
IRIS_WORKFLOW = find_exercise("iris-workflow")


def run_program(program, **values):
    return pyml.run("python", program=program, **values)


def test_outputs_keep_their_order():
    run_result = run_program(
        "import matplotlib.pyplot as plt, pandas as pd\n"
        "print('a')\n"
        "plt.title('first'); plt.show()\n"
        "table = pd.DataFrame({'<b>': [1.5, None]})\n"
        "display(table)\n"
        "table.to_csv('out.csv', index=False, lineterminator='\\n')\n"
        "plt.title('second')\n"
        "6 * 7"
    )
    (console,) = find_in_scene(run_result, "Console")
    kinds = [output["type"] for output in console["outputs"]]
    assert kinds == ["Printed", "Drawing", "Table", "Printed", "Drawing", "SavedFile"]
    assert [drawing["description"] for drawing in find_in_scene(run_result, "Drawing")] == [
        "first",
        "second",
    ]
    assert find_in_scene(run_result, "Table")[0]["rows"] == [["0", "1.5"], ["1", "nan"]]
    assert run_result.model["console"].outputs[-1].contents == b'<b>\n1.5\n""\n'
    assert run_result.result["printed"] == "a\n42\n"


def test_an_added_file_opens_by_its_name_but_is_never_imported():
    files = {"Größe.txt": b"1,80", "helper.py": b"print('ran')"}
    result = run_program("print(open('Größe.txt').read())\nimport helper", files=files).result
    assert result["printed"] == "1,80\n"
    assert "No module named 'helper'" in result["error"]


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", "..", "", "C:x"])
def test_file_names_with_paths_are_rejected(name):
    with pytest.raises(pyml.InputError, match="plain file names"):
        run_program("", files={name: b""})


def test_long_output_keeps_head_and_tail():
    printed = run_program("for n in range(100_000): print(n)").result["printed"]
    assert printed.startswith("0\n1\n") and printed.endswith("99999\n") and len(printed) < 60_000


def test_program_runs_as_main_and_sys_state_is_restored():
    before = sys.stdout, sys.modules["__main__"], list(sys.path)
    program = (
        "import pickle, sys\n"
        "class A: pass\n"
        "if __name__ == '__main__': print(type(pickle.loads(pickle.dumps(A()))) is A)\n"
        "sys.exit()"
    )
    assert run_program(program).result == {"printed": "True\n", "error": None, "checks": {}}
    assert (sys.stdout, sys.modules["__main__"], sys.path) == before


def test_top_level_await_is_supported():
    program = "import asyncio\nawait asyncio.gather(asyncio.sleep(0.01, 1), asyncio.sleep(0, 2))"
    assert run_program(program).result["printed"] == "[1, 2]\n"


SVC_PREAMBLE = "from sklearn.svm import SVC\nmodel = SVC()\n"


@pytest.mark.parametrize(
    ("program", "line", "advice"),
    [
        ("x = 1\nprint(“hi”)", 2, "curly_quotes"),
        ("print(„hi“)", 1, "curly_quotes"),
        ("x = 3 – 1", 1, "odd_character"),
        ("if True:\nprint(1)", 2, "indentation"),
        ("for n in [1]\n    pass", 1, "colon"),
        ("print((1)\nx = 2", 1, "bracket"),
        ("x = 'a", 1, "open_text"),
        ("x = 1\nif x = 1: pass", 2, "comparison"),
        ("x = 1 2", 1, "syntax"),
        ("round(number=0,3)", 1, "decimal_comma"),
        (SVC_PREAMBLE + "model.fit([[1]])", 3, "argument"),
        (SVC_PREAMBLE + "model.set_params(k=1)", 3, "setting"),
        ("assert False", 1, "other"),
        ("def f():\n    return nope\nf()", 2, "name"),
        ("import tensorflow", 1, "package"),
        ("from math import Sin", 1, "imported_name"),
        ("open('nope.csv')", 1, "file"),
        (SVC_PREAMBLE + "model.predict([[1]])", 3, "not_fitted"),
        (SVC_PREAMBLE + "model.fit([1, 2], [0, 1])", 3, "two_dimensions"),
        (SVC_PREAMBLE + "model.fit([[1], [2]], [0, 1, 1])", 3, "lengths"),
        (SVC_PREAMBLE + "model.fit([[1], [float('nan')]], [0, 1])", 3, "missing_values"),
        (SVC_PREAMBLE + "model.fit([['1,5'], ['2']], [0, 1])", 3, "text_as_number"),
        (SVC_PREAMBLE + "model.fit([[1], [2]], [0.5, 1.5])", 3, "continuous"),
        (SVC_PREAMBLE + "SVC(c=1)", 3, "setting"),
        (SVC_PREAMBLE + "model.support_", 3, "attribute"),
        ("search = None\nsearch.fit()", 2, "none"),
        ("[1][1]", 1, "index"),
        ("{}['a']", 1, "key"),
        ("'a' + 1", 1, "types"),
        ("1 / 0", 1, "zero"),
        ("def f(): f()\nf()", 1, "recursion"),
        ("raise MemoryError", 1, "memory"),
        ("input('?')", 1, "input"),
        ("import asyncio\nawait asyncio.Future()", 2, "no_network"),
    ],
)
def test_an_error_names_the_learners_line_and_gives_advice(program, line, advice):
    code_error = check_scene(LAB, {"program": program})["scene"]["code_error"]
    assert (code_error["line"], code_error["hint"]["key"]) == (line, f"advice.{advice}")
    assert program.split("\n")[line - 1].strip() in code_error["traceback"]
    assert code_error["traceback"].count("File ") == code_error["traceback"].count(
        'File "program.py"'
    )


@pytest.mark.parametrize(
    ("source", "key"),
    [
        (IRIS_WORKFLOW.make_wrong_solution("stratify"), "mistake.stratify"),
        (IRIS_WORKFLOW.read_solution() + "{", "exercise.error"),
    ],
)
def test_exercise_tab_reports_the_reason_for_a_failed_step(source, key):
    scene = check_scene(LAB, {"example": "exercise", "program": source})
    (checks,) = find_nodes(scene, {"Checks"})
    assert not any(checks["passed"])
    assert key in [text["key"] for text in find_nodes(checks, {"Text"})]
