"""Lets the page fetch what a learner's code will import, before any of that code has run."""

import ast
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path


def find_imported_files(source: str) -> list[str]:
    """Return the paths that the import statements of `source` would open first. Opens none."""
    try:
        tree = ast.parse(source)
    except SyntaxError, ValueError, RecursionError:  # Running the code reports these.
        return []
    return [path for module in _find_modules(tree) for path in _find_module_files(module)]


def _find_modules(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _find_module_files(module: str) -> Iterator[str]:
    """For `a.b.c`, yield the bytecode or source file of `a`, `a.b` and `a.b.c`, if it exists."""
    directories = None
    for name in module.split("."):
        spec = PathFinder.find_spec(name, directories)
        if not spec or not spec.origin:
            return
        yield spec.cached if spec.cached and Path(spec.cached).exists() else spec.origin
        directories = spec.submodule_search_locations or []
