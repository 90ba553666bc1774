"""Reads from imported modules what lazy_compiler.py cannot derive from their source.

This runs in Pyodide when the traces are recorded, so that a build need not import the modules.
"""

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

# These packages were checked for imports that exist only for their side effects.
LAZY = ("_pyodide.", "joblib.", "numpy.", "pyodide.", "scipy.", "sklearn.", "traceback.")
EAGER = ("joblib.externals.", "numpy._core.", "scipy.fft.")


def describe_modules(paths: list[str]) -> dict[str, dict[str, Any]]:
    """Return the facts, by path, of those of `paths` that are imported and may become lazy."""
    modules = {
        module.__file__: module
        for name, module in list(sys.modules.items())
        if f"{name}.".startswith(LAZY) and not f"{name}.".startswith(EAGER)
        if str(getattr(module, "__file__", "")).endswith(".py")
    }
    return {path: _describe_module(modules[path], path) for path in paths if path in modules}


def _describe_module(module: ModuleType, path: str) -> dict[str, Any]:
    """Return the fields of `lazy_compiler.ModuleFacts`, without the empty ones."""
    tree, variables = ast.parse(Path(path).read_bytes()), vars(module)
    imports = list(_find_imports(tree.body, module.__package__))
    submodules = [
        name
        for name, value in variables.items()
        if isinstance(value, ModuleType) and value.__name__ == f"{module.__name__}.{name}"
    ]
    facts = {
        "name": module.__name__,
        "submodules": submodules,
        "public_submodules": [name for name in submodules if name in variables.get("__all__", ())],
        "shadowing_names": [
            name
            for name, value in variables.items()
            if sys.modules.get(f"{module.__name__}.{name}", value) is not value
        ],
        "skipped_imports": sorted({name for name, _ in imports} - sys.modules.keys()),
        "star_imports": {
            name: list(sys.modules[name].__all__)
            for name, member in imports
            if member == "*" and hasattr(sys.modules.get(name), "__all__")
        },
        "all_literals": dict(_evaluate_all_attributes(tree, variables)),
    }
    return {field: value for field, value in facts.items() if value}


def _find_imports(body: list[ast.stmt], package: str | None) -> Iterator[tuple[str, str]]:
    """Yield (module, member) for the imports at the top level and in its `if` statements."""
    for node in body:
        if isinstance(node, ast.If):
            yield from _find_imports([*node.body, *node.orelse], package)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((name, alias.name) for alias in node.names)


def _evaluate_all_attributes(
    tree: ast.Module, variables: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    """Yield each expression like `other.__all__`, with the `repr` of its value."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr == "__all__":
            root, *attributes = ast.unparse(node).split(".")
            value = variables.get(root)
            for name in attributes:
                value = getattr(value, name, None)
            if value is not None:
                yield ast.unparse(node), repr(value)
