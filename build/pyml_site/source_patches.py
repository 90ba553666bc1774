"""Patches for the Python sources of the included packages. All preserve line numbers.

Each must match exactly once, so a new version fails the build until they are reviewed.
"""

from pyml_site.packs import Files

# Pyodide's C part imports asyncio, and keeps the module for later.
ASYNCIO_STUB = """
import sys
sys.modules["asyncio"] = type(sys)("asyncio")
def _get_asyncio_attribute(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(__import__("asyncio"), name)
sys.modules["asyncio"].__getattr__ = _get_asyncio_attribute
"""


def _guard_import(statement: str) -> tuple[str, str]:
    return statement, f'__import__("_lazy_imports").require_loaded("pandas"); {statement}'


REPLACEMENTS = {
    # Optional imports that would needlessly fetch a whole group raise ImportError.
    "site-packages/sklearn/utils/fixes.py": ("import pandas as pd\n", "raise ImportError\n"),
    "site-packages/numpy/f2py/crackfortran.py": (
        "import charset_normalizer\n",
        "raise ImportError\n",
    ),
    "site-packages/openpyxl/drawing/image.py": (
        "from PIL import Image as PILImage\n",
        "raise ImportError\n",
    ),
    # These only check whether a value is pandas' NA, which it cannot be unless pandas is loaded.
    "site-packages/sklearn/utils/_mask.py": _guard_import("import pandas\n"),
    "site-packages/sklearn/utils/_missing.py": _guard_import("from pandas import NA\n"),
    "site-packages/sklearn/utils/_param_validation.py": _guard_import("import pandas as pd\n"),
    # Each copy of an estimator, such as each tree of a forest, would read its signature again.
    "site-packages/sklearn/base.py": ("= inspect.signature(init)", "= _get_signature(init)"),
    "dataclasses.py": ("exec(txt,", 'exec(__import__("_kept_code").compile_code(txt),'),
    # Tracebacks and warnings skip a source that is a placeholder. `getsource` fetches it.
    "linecache.py": ("tokenize.open(fullname)", 'tokenize.open(fullname if stat.st_size else "")'),
    "inspect.py": (
        "    object = unwrap(object)\n    lines, lnum =",
        "    object = unwrap(object); _open_source(object)\n    lines, lnum =",
    ),
    # Pyodide warns about the old name, in the output of any program that counts its threads.
    "site-packages/threadpoolctl.py": (".as_object_map()", ".as_py_json()"),
    # The same names, in a form that can be made lazy. They include f2py and the test tools.
    "site-packages/scipy/_external/array_api_compat/numpy/__init__.py": (
        '__all__ = clone_module("numpy", globals())',
        "from numpy import *; __all__ = list(numpy.__all__)",
    ),
    # The wheel format is registered when shutil is first imported, not at start-up.
    "pyodide/_package_loader.py": ("if IN_PYODIDE:\n    shutil.", "if False:\n    shutil."),
    # Pyodide's event loop is set up when asyncio is first imported, not at start-up.
    "pyodide/__init__.py": (
        "from .webloop import _initialize_event_loop\n\n"
        "_initialize_event_loop()\ndel _initialize_event_loop",
        'import sys\n\ndel sys.modules["asyncio"], sys\n',
    ),
}
APPENDED_CODE = {
    "_pyodide/__init__.py": ASYNCIO_STUB,
    "asyncio/__init__.py": '__import__("pyodide.webloop")\n',
    "inspect.py": (
        "def _open_source(object):\n"
        "    if os.path.exists(file := getfile(object)): open(file, 'rb').close()\n"
    ),
    "shutil.py": (
        'register_archive_format("whl", _make_zipfile, description="Wheel file")\n'
        'register_unpack_format("whl", [".whl", ".wheel"], _unpack_zipfile, None, "Wheel file")\n'
    ),
    "site-packages/sklearn/base.py": "_get_signature = functools.lru_cache(inspect.signature)\n",
    "pyodide/webloop.py": "_initialize_event_loop()\n",
}


def apply_patches(files: Files, directory: str) -> Files:
    patched = {}
    for name, (old, new) in REPLACEMENTS.items():
        before, after = files[f"{directory}/{name}"].split(old.encode())
        patched[f"{directory}/{name}"] = before + new.encode() + after
    for name, code in APPENDED_CODE.items():
        patched[f"{directory}/{name}"] = (files | patched)[f"{directory}/{name}"] + code.encode()
    return files | patched
