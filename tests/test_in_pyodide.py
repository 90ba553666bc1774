"""The algorithm and lab tests again, against the built wheel in real, unpatched Pyodide.

PYML_IN_PYODIDE may name other test files or directories. The slow ones, whose labs the browser
tests also run, need PYML_THOROUGH=1.
"""

import importlib
import os
import re
import shutil
import subprocess
from pathlib import Path

from pyml_site.browser_wheel import WHEEL_NAME, build_wheel, make_dist_info, read_package_files
from pyml_site.wheels import fetch_wheels
from support.scenes import THOROUGH

DEFAULT_PATHS = "algorithms labs tables/test_columns.py tables/test_values.py tables/test_write.py"
SLOW_TESTS = [
    "every_lab",
    "algorithm_files",
    "six_methods",
    "tree_depth",
    "own_data_learning",
    "svm",
    "forest",
    "python",
]
PYTEST_MODULES = ["pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py"]


def test_the_wheel_passes_inside_pyodide(tmp_path, pytestconfig):
    wheel = tmp_path / WHEEL_NAME
    wheel.write_bytes(build_wheel(read_package_files() | make_dist_info("")))
    for name in PYTEST_MODULES:
        file = Path(importlib.import_module(name).__file__)
        if file.stem == "__init__":
            shutil.copytree(file.parent, tmp_path / name)
        else:
            shutil.copy(file, tmp_path)
    script = Path(__file__).with_name("in_pyodide.mjs")
    # These do not depend on the platform, and are slow.
    skipped = (
        "other_classifiers or test_lessons or tappable_marks or random_settings or released_work"
    )
    options = [
        f"-k not ({skipped})",
        "-q",
        "-ofilterwarnings=" + "\n".join(pytestconfig.getini("filterwarnings")),
        "--import-mode=importlib",
        "--capture=sys",
        "-pno:cacheprovider",
        "-pno:faulthandler",
        *(f"--ignore=labs/test_{name}.py" for name in SLOW_TESTS if not THOROUGH),
    ]
    script_paths = [fetch_wheels()[0].path.parent, wheel, tmp_path]
    test_paths = os.environ.get("PYML_IN_PYODIDE", DEFAULT_PATHS).split()
    process = subprocess.run(
        ["node", script, *script_paths, *options, *test_paths], capture_output=True, text=True
    )
    assert process.returncode == 0, process.stdout[-8000:] + process.stderr[-2000:]
    assert process.stdout.startswith("emscripten /lib/python3.14/site-packages/pyml/")
    assert re.search(r"\d+ passed", process.stdout)
