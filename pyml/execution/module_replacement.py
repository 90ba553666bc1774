"""Imports a lab again, with a learner's source in place of one of its modules."""

import importlib
import importlib.util
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager


@contextmanager
def replace_module(
    name: str, source: str, file_name: str, dependent_packages: Sequence[str]
) -> Generator[None]:
    """Inside the context, importing `name` gives `source`, and `dependent_packages` load again.

    Modules that were loaded inside stay bound to each other. Other code keeps the originals.
    """
    originals = {key: sys.modules.pop(key) for key in _find_loaded_modules(dependent_packages)}
    try:
        spec = importlib.util.find_spec(name)
        assert spec, f"{name} does not exist"
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        exec(compile(source, file_name, "exec"), vars(module))
        yield
    finally:
        for key in _find_loaded_modules(dependent_packages):
            del sys.modules[key]
        sys.modules.update(originals)
        for package in dependent_packages:  # An import also sets an attribute of the parent.
            parent, _, attribute = package.rpartition(".")
            parent_variables = vars(importlib.import_module(parent))
            parent_variables.pop(attribute, None)
            if package in originals:
                parent_variables[attribute] = originals[package]


def _find_loaded_modules(packages: Sequence[str]) -> list[str]:
    prefixes = tuple(f"{package}." for package in packages)
    return [name for name in sys.modules if f"{name}.".startswith(prefixes)]
