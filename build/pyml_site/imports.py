"""Static analysis of the imports in pyml's modules."""

import ast
from collections.abc import Iterable
from functools import cache

from pyml_site.packs import Files


@cache
def find_imports(source: bytes) -> frozenset[str]:
    """Return the imported names. `from a import b` gives `a` and `a.b`, as `b` may be a module."""
    names: set[str] = set()
    statements: list[ast.AST] = [ast.parse(source)]
    for node in statements:  # Breadth-first. Expressions contain no imports and are skipped.
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            statements += getattr(node, field, [])
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.update([node.module, *(f"{node.module}.{alias.name}" for alias in node.names)])
    return frozenset(names)


def find_external_imports(paths: Iterable[str], package: Files) -> set[str]:
    """Return the modules outside `package` that `paths` import, directly or transitively."""
    names: set[str] = set()
    stack = list(paths)
    while stack:
        for name in find_imports(package[stack.pop()]) - names:
            names.add(name)
            stem = name.replace(".", "/")
            stack += package.keys() & {f"{stem}.py", f"{stem}/__init__.py"}
    return {name for name in names if not name.startswith("pyml")}
