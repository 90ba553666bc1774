"""Describes every public module of NumPy, SciPy and scikit-learn. This runs inside Pyodide."""

import importlib
import inspect
import pkgutil
import warnings

EXCLUDED_MODULES = ("tests", "conftest", "externals", "f2py")


def import_recursively(name, failures):
    try:
        module = importlib.import_module(name)
    except Exception as error:
        failures[name] = type(error).__name__
        return
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith("_") and child.name not in EXCLUDED_MODULES:
            yield from import_recursively(f"{name}.{child.name}", failures)


def describe_attribute(module, name):
    try:
        value = getattr(module, name)
    except Exception as error:
        return type(error).__name__
    fields = ["__name__"] if inspect.ismodule(value) else ["__module__", "__name__"]
    origin = [str(getattr(value, field, "")) for field in fields]
    # Some docstrings have random numbers in their examples.
    docstring = value.__doc__ if isinstance(value.__doc__, str) else ""
    word_count = sum(map(str.isalpha, docstring.split()))
    return f"{type(value).__name__} {'.'.join(origin)} {word_count}"


warnings.simplefilter("ignore")
result = {}
for module in [
    module for root in ("sklearn", "scipy", "numpy") for module in import_recursively(root, result)
]:
    names = [name for name in dir(module) if not name.startswith("_")]
    result[module.__name__] = {name: describe_attribute(module, name) for name in names}
    result[module.__name__]["__all__"] = sorted(set(getattr(module, "__all__", [])))
