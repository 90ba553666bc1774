"""A machine-learning playground. `pyml.run("iris").result` runs a lab without the page."""

# Imports inside functions keep start-up short. `lazy import` (PEP 810) can replace them, in the
# whole package, once the page runs on Pyodide 315. Until then this code must be valid Python 3.14.

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyml.api import run
    from pyml.errors import InputError
    from pyml.lab import Run
    from pyml.registry import add_labs, lab_ids

__version__ = "0.2.0"
__all__ = ["InputError", "Run", "add_labs", "lab_ids", "run"]

_MODULES = {
    "InputError": "errors",
    "Run": "lab",
    "add_labs": "registry",
    "lab_ids": "registry",
    "run": "api",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Import on first use, so that the command can handle Ctrl-C before NumPy loads."""
        from importlib import import_module
        from importlib.util import find_spec

        if name in _MODULES:
            return getattr(import_module(f"pyml.{_MODULES[name]}"), name)
        if not name.startswith("_") and find_spec(f"pyml.{name}"):
            return import_module(f"pyml.{name}")
        raise AttributeError(f"module 'pyml' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
