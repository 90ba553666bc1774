"""What the checker accepts, and what its feedback says."""

import pytest

from pyml.checking import time_limit
from pyml.checking.attempt import check_solution
from pyml.checking.registry import find_exercise

DISTANCE, IRIS = find_exercise("distance"), find_exercise("iris-workflow")


def check_distance(source):
    return check_solution(DISTANCE, source).verdict


@pytest.mark.parametrize(
    "source",
    [
        "from math import dist as distance",
        "distance = lambda p, q: sum((x - y) ** 2 for x, y in zip(p, q)) ** 0.5",
        "import math\ndef f(p, q):\n    print(p)\n    return math.dist(p, q)\nf([1], [2])",
        "import math, sys\ndef distance(a, b, power=2): return math.dist(a, b)\nsys.exit()",
        "import numpy as np\ndef distance(a, b): return np.linalg.norm(np.float32(a) - b)",
    ],
)
def test_right_solution_passes_in_any_style(source):
    assert check_distance(source).is_correct


def test_changing_the_arguments_affects_no_later_check():
    exercise = find_exercise("majority-vote")
    source = "def vote(y):\n    top = max(y, key=y.count)\n    y.clear()\n    return top"
    assert [check_solution(exercise, source).verdict.is_correct for _ in range(2)] == [True, True]


def test_feedback_has_the_call_both_values_and_its_prints():
    source = "def distance(a, b):\n    print(a)\n    return sum((x - y) ** 2 for x, y in zip(a, b))"
    attempt = check_solution(DISTANCE, source)
    verdict = attempt.verdict
    assert (verdict.call, verdict.expected, verdict.actual) == (
        "distance((0, 0), (3, 4))",
        "5.0",
        "25",
    )
    assert (verdict.mistake, attempt.console.printed) == ("no_root", "(0, 0)\n")


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("import math\ndef distance(a, b): print(math.dist(a, b))", "exercise.no_return"),
        ("import math\ndef distance(a, b): return round(math.dist(a, b), 2)", "exercise.rounded"),
        ("def distance(a, b): return 5.0", "exercise.wrong"),
        ("x = 1", "exercise.missing"),
        (
            "class A:\n    __eq__ = lambda *_: True\ndef distance(a, b): return A()",
            "exercise.wrong",
        ),
    ],
)
def test_general_mistake_is_described(source, key):
    verdict = check_distance(source)
    assert (verdict.is_correct, verdict.messages[0].key) == (False, key)


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        ("def distance(a, b):\n    x = 1\n    return a[9]", 3, "index"),
        ("def distance(a, b)\n    pass", 1, "colon"),
        ("def distance(a, b):\n    return distance(a, b)", 2, "recursion"),
        ("def distance(a, b):\n    while True: pass", 2, "endless"),
        ("while True: print(1)", 1, "endless"),
        ("def distance(a, b):\n    exit()", 2, "other"),
    ],
)
def test_exception_has_its_line(source, line, advice, monkeypatch):
    monkeypatch.setattr(time_limit, "TIMEOUT_SECONDS", 0.05)
    code_error = check_distance(source).code_error
    assert (code_error.line, code_error.hint.key) == (line, f"advice.{advice}")


def test_endless_loop_that_catches_everything_is_stopped(monkeypatch):
    monkeypatch.setattr(time_limit, "TIMEOUT_SECONDS", 0.05)
    source = "def distance(a, b):\n    while True:\n        try: a[9]\n        except: pass"
    assert check_distance(source).code_error.hint.key == "advice.endless"


def test_iris_workflow_accepts_other_names_rounding_and_unseeded_trees():
    source = IRIS.read_solution()
    replacements = {"_train,": "_tr,", "_train)": "_tr)", "_test,": "_te,", "_test ": "_te "}
    replacements |= {"_test)": "_te)", "models": "modelle", "scores": "werte", "search": "suche"}
    replacements |= {"test_score": "ergebnis", "folds.mean()": "round(folds.mean(), 2)"}
    for old, new in (replacements | {"Classifier(random_state=0)": "Classifier()"}).items():
        assert old in source
        source = source.replace(old, new)
    for seed in range(3):
        seeded_source = f"import numpy\nnumpy.random.seed({seed})\n{source}"
        assert check_solution(IRIS, seeded_source).verdict.is_correct
