"""A package behaves the same whether it is compiled with eager or lazy imports."""

import subprocess
import sys

import pytest

from pyml_site.library import PYODIDE_SCRIPTS

# Imports the package, and compiles it with the facts from that import.
COMPILE = """
import sys
import compiler, module_facts, pkg, pkg.sub
module_facts.LAZY = ("pkg.",)
files = [module.__file__ for name, module in sys.modules.items() if name.startswith("pkg")]
compiler.compile_files(module_facts.describe_modules(files))
"""
SUBMODULE = """
__all__ = ["value", "sub"]
value = 7
def sub(): return "function"
"""
IMPORT = "from pkg.sub import value\n"

# The source of __init__.py, an expression, and whether the submodule's import is deferred.
CASES = {
    "a function": (IMPORT + "def f(): return value", "pkg.f()", True),
    "an attribute": (IMPORT, "pkg.value, pkg.sub.__name__", True),
    "vars": (IMPORT, "vars(pkg)['value']", True),
    "a parameter": (IMPORT + "def f(value): return value", "pkg.f(1), pkg.value", True),
    "a default": (IMPORT + "def f(value=value): return value", "pkg.f()", False),
    "a closure": (IMPORT + "def f(value): return lambda: value", "pkg.f(2)()", True),
    "a comprehension": (IMPORT + "x = [value for value in (1, 2)]", "pkg.x, pkg.value", True),
    "a class": (IMPORT + "class A:\n value = value + 1", "pkg.A.value", False),
    "a method": (IMPORT + "class A:\n def value(_): return value", "pkg.A().value()", False),
    "a decorator": (IMPORT + "@(lambda f, w=value: w)\ndef f(): pass", "pkg.f", False),
    "a later value": (IMPORT + "value = 1\ndef f(): return value", "pkg.f()", True),
    "an earlier value": ("value = 1\n" + IMPORT, "pkg.value", True),
    "a patch": (IMPORT + "def f(): return value", "setattr(pkg, 'value', 3), pkg.f()", True),
    "a deletion": (IMPORT, "delattr(pkg, 'value'), hasattr(pkg, 'value')", True),
    "del": (IMPORT + "del value", "hasattr(pkg, 'value')", False),
    "global": (IMPORT + "def f():\n global value; value += 1", "pkg.f(), pkg.value", False),
    "globals": (IMPORT + "def f(): return globals()['value']", "pkg.f()", True),
    "eval": (IMPORT + "def f(): return eval('value')", "pkg.f()", False),
    "dir": (IMPORT + "__all__ = [n for n in dir() if n[0] != '_']", "pkg.__all__", True),
    "__all__": (IMPORT + "__all__ = sub.__all__[:1]", "pkg.__all__", True),
    "a submodule's name": ("from .sub import *", "pkg.value, pkg.sub()", False),
    "a side effect": ("import pkg.sub as unused", "1", False),
    "a dataclass": (
        IMPORT + "import dataclasses\n@dataclasses.dataclass\nclass A:\n x: int",
        "pkg.A(1)",
        True,
    ),
    "annotations as text": (
        "from __future__ import annotations\n" + IMPORT + "def f(x: value): pass",
        "pkg.f.__annotations__",
        True,
    ),
}


@pytest.mark.parametrize(("source", "expression", "is_deferred"), CASES.values(), ids=CASES)
def test_lazy_bytecode_matches_eager_bytecode(tmp_path, source, expression, is_deferred):
    def run_python(code):
        prologue = f"import sys; sys.path += [{str(PYODIDE_SCRIPTS)!r}]"
        command = [sys.executable, "-BSc", f"{prologue}\n{code}"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()

    (tmp_path / "pkg").mkdir()
    (tmp_path / "pkg" / "__init__.py").write_text(source)
    (tmp_path / "pkg" / "sub.py").write_text(SUBMODULE)
    script = f"import pkg; print('pkg.sub' not in sys.modules); print({expression})"
    _, eager_output = run_python(script)
    run_python(COMPILE)
    assert run_python(script) == [str(is_deferred), eager_output]
