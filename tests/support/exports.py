"""Runs exported scripts, and chooses values for them."""

import ast
import os
import subprocess
import sys
from statistics import mode

import pytest

from pyml.params import Choice, Language, Number, Seal, Steps, Toggle

# With None in `sys.modules`, the import fails as if the package were not there.
WITHOUT_PYML = "import sys; sys.modules['pyml'] = None; "
RUN = "import runpy; runpy.run_path('exported.py', run_name='__main__')"
STRICT = ["-Werror::DeprecationWarning", "-Werror::FutureWarning"]


def run_script(contents, directory, with_pyml=True):
    """Return the script's stdout from a fresh process, in which deprecations are errors.

    PYML_OTHER_PYTHON may name a Python with another scikit-learn, for scripts that need no pyml.
    """
    (directory / "exported.py").write_bytes(contents)
    python = sys.executable if with_pyml else os.environ.get("PYML_OTHER_PYTHON", sys.executable)
    process = subprocess.run(
        [python, "-Xutf8", *STRICT, "-c", RUN if with_pyml else WITHOUT_PYML + RUN],
        cwd=directory,
        env=os.environ | {"MPLBACKEND": "agg"},
        capture_output=True,
        encoding="utf-8",
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


def parse_printed_result(contents, directory, with_pyml=True):
    return ast.literal_eval(run_script(contents, directory, with_pyml))


def flatten_leaves(tree, path=()):
    """Return each leaf value by its key path, omitting timings."""
    if not isinstance(tree, dict | list) or not tree:
        return {path: tree}
    branches = tree.items() if isinstance(tree, dict) else enumerate(tree)
    subtrees = [
        flatten_leaves(branch, (*path, key))
        for key, branch in branches
        if "seconds" not in str(key)
    ]
    return {key_path: leaf for part in subtrees for key_path, leaf in part.items()}


def assert_close(result, expected, may_have_more=False, **tolerance):
    expected_leaves = {
        key_path: pytest.approx(leaf, **tolerance) if isinstance(leaf, float) else leaf
        for key_path, leaf in flatten_leaves(expected).items()
        if not (may_have_more and leaf in (None, [], {}))
    }
    actual = flatten_leaves(result)
    assert expected_leaves
    assert (
        {key_path: actual.get(key_path) for key_path in expected_leaves}
        if may_have_more
        else actual
    ) == expected_leaves


def make_changed_values(lab):
    """Return non-default values that take no longer to compute than the defaults."""
    gated_tabs = [tab for tabs in lab.only_on.values() for tab in tabs]
    values = {lab.tabs: mode(gated_tabs)} if gated_tabs else {}
    for param in lab.params:
        if isinstance(param, Seal):
            values[param.name] = True
        elif param.name == "repeats":
            values[param.name] = int(param.low)
        elif lab.chapter == "evaluation" and (param.name == "seed" or isinstance(param, Toggle)):
            continue  # The other tests' long trainings serve as the reference.
        elif isinstance(param, Steps):
            values[param.name] = (param.default or 2) + 1
        elif isinstance(param, Number) and param.default is not None:
            higher, lower = param.default + param.step, max(param.default - param.step, param.low)
            values[param.name] = higher if higher <= param.high else lower
        elif isinstance(param, Language):
            values[param.name] = "de"
        elif isinstance(param, Choice) and not param.passing and lab.chapter != "your-turn":
            index = param.options.index(param.default) if param.default else 0
            values[param.name] = param.options[index - 1]
    return values


def make_changed_arguments(lab):
    """Return `make_changed_values(lab)` without the values that the chosen options disable."""
    values = make_changed_values(lab)
    return {
        name: value
        for name, value in values.items()
        if all(
            values.get(choice, lab.get_param(choice).default) in options
            for choice, options in lab.requirements.get(name, {}).items()
        )
    }
