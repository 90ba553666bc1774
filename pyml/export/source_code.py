"""Static analysis of the Python code in an export. The code is never executed."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

Definition = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True)
class FunctionInfo:
    name: str
    parameters: list[str]
    is_generator: bool
    is_positional: bool


class SourceCode:
    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", text)
        self.tree: ast.Module | None
        try:
            with warnings.catch_warnings(action="ignore"):  # Running the export shows them.
                self.tree = ast.parse(self.text)
                self.globals = set(_iter_globals(symtable.symtable(self.text, "code", "exec")))
        except SyntaxError, ValueError, RecursionError, MemoryError:
            self.tree, self.globals = None, set()

    @property
    def _statements(self) -> list[ast.stmt]:
        return self.tree.body if self.tree else []

    def find_packages(self) -> set[str]:
        """Return the top-level names of the imported modules."""
        nodes = [node for statement in self._statements for node in ast.walk(statement)]
        modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        imports = [node for node in nodes if isinstance(node, ast.Import)]
        modules += [alias.name for node in imports for alias in node.names]
        return {module.partition(".")[0] for module in modules}

    def find_definitions(self) -> dict[str, str]:
        """Return the module-level names, each with the import that binds it, or else with ""."""
        definitions = {}
        for node in _walk_scope(self._statements):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", "")
                for alias in node.names:
                    definitions[alias.asname or alias.name] = f"{module}.{alias.name}"
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                definitions[node.name] = ""
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                names = (name for target in targets for name in ast.walk(target))
                definitions |= {
                    name.id: ""
                    for name in names
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
                }
        return definitions

    def remove_imports(self, module: str) -> SourceCode:
        """Return the code without its `from module import ...` statements that rename nothing."""
        lines = self.text.split("\n")
        for node in reversed(self._statements):
            if not isinstance(node, ast.ImportFrom) or node.module != module:
                continue
            if not any(alias.asname for alias in node.names):
                del lines[node.lineno - 1 : node.end_lineno]
        return SourceCode("\n".join(lines))

    def has_import(self, module: str, name: str) -> bool:
        """Return whether a top-level `import` binds `module` to `name`."""
        imports = (node for node in self._statements if isinstance(node, ast.Import))
        aliases = (alias for node in imports for alias in node.names)
        return any((module, name) == (a.name, a.asname or a.name) for a in aliases)

    def find_functions(self) -> dict[str, FunctionInfo]:
        """Return the module-level functions by name, in order of first definition."""
        definitions: dict[str, Definition] = {}
        for node in _walk_scope(self._statements):
            if isinstance(node, ast.FunctionDef):
                definitions[node.name] = node
            elif isinstance(node, ast.Assign):
                value: ast.AST | None = node.value
                if isinstance(value, ast.Name):
                    value = definitions.get(value.id)
                if isinstance(value, Definition):
                    definitions |= {n.id: value for n in node.targets if isinstance(n, ast.Name)}
        return {name: _describe_function(name, node) for name, node in definitions.items()}

    def split_cells(self) -> list[str]:
        """Split before and after each function and class. A comment stays with the code below."""
        ends = [
            before.end_lineno
            for before, after in pairwise(self._statements)
            if any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in (before, after))
        ]
        lines = self.text.split("\n")
        spans = pairwise([0, *ends, None])
        return ["\n".join(lines[start:end]).strip("\n") for start, end in spans]

    def split_after_future_imports(self) -> tuple[str, str]:
        """Split the text at the first line where other statements may be inserted."""
        ends = [
            node.end_lineno or 0
            for node in self._statements
            if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        ]
        lines, end = self.text.split("\n"), max(ends, default=0)
        return "\n".join(lines[:end]), "\n".join(lines[end:])


def _iter_globals(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _iter_globals(inner)


def _walk_scope(nodes: list[ast.stmt]) -> Iterator[ast.AST]:
    """Yield `nodes` and their descendants in source order, without entering nested scopes."""
    stack: list[ast.AST] = [*reversed(nodes)]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, Definition | ast.AsyncFunctionDef | ast.ClassDef):
            stack += reversed(list(ast.iter_child_nodes(node)))


def _describe_function(name: str, node: Definition) -> FunctionInfo:
    body = node.body if isinstance(node, ast.FunctionDef) else []
    return FunctionInfo(
        name,
        parameters=[argument.arg for argument in [*node.args.args, *node.args.kwonlyargs]],
        is_generator=any(isinstance(n, ast.Yield | ast.YieldFrom) for n in _walk_scope(body)),
        is_positional=not (node.args.kwonlyargs or getattr(node, "decorator_list", None)),
    )
