"""Compiles a module so that its imports are deferred until first use, as in PEP 810.

    from scipy import stats       defer_import(__this__, "scipy", ("stats", "stats"))
    def f(): stats.mode(...)      def f(): __this__.stats.mode(...)

Sources, line numbers and docstrings stay as they are. This runs in Pyodide.
PEP 810 itself can replace it once there is a Pyodide 315 with scikit-learn.
"""

import ast
import dis
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name
from types import CodeType
from typing import Any

THIS, RUNTIME = "__this__", "__lazy__"
FIRST_LINE = ast.parse("pass").body[0]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
INSPECTED_TYPES = {ast.Name, ast.Call, ast.Global, ast.AugAssign, ast.alias}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class ModuleFacts:
    """A module's state after an eager import. module_facts.py records it."""

    name: str
    package: str
    submodules: list[str] = field(default_factory=list)
    public_submodules: list[str] = field(default_factory=list)  # Those in `__all__`.
    shadowing_names: list[str] = field(default_factory=list)  # Variables named like a submodule.
    skipped_imports: list[str] = field(default_factory=list)  # Modules in branches not taken.
    star_imports: dict[str, list[str]] = field(default_factory=dict)  # `__all__`, by module.
    all_literals: dict[str, str] = field(default_factory=dict)  # By expression, as `a.b.__all__`.


def compile_lazily(source: bytes, path: str, recorded_facts: dict[str, Any]) -> CodeType:
    name = recorded_facts["name"]
    package = name if path.endswith("__init__.py") else name.rpartition(".")[0]
    module = ModuleFacts(package=package, **recorded_facts)
    eager: set[str] = set()
    while True:
        tree = ast.parse(source)
        nodes = [node for node in _list_nodes(tree) if type(node) in INSPECTED_TYPES]
        if any(map(_is_eval_call, nodes)):
            return compile(tree, path, "exec", dont_inherit=True)
        imports = ImportRewriter(module, eager | set(_find_eager_names(nodes, module)), nodes)
        imports.rewrite(tree)
        rewriter = NameRewriter(module, imports, nodes)
        code = compile(rewriter.visit(tree), path, "exec", dont_inherit=True)
        # `NameRewriter` skips a name that might be local. The bytecode shows whether it is.
        missed = set(_find_loaded_globals(code, rewriter.skipped_names))
        if not missed:
            return code
        eager |= missed


class ImportRewriter:
    """Replaces the import statements at the module's top level, but not those in `try`."""

    def __init__(self, module: ModuleFacts, eager: set[str], nodes: list[ast.AST]) -> None:
        self.deferred_names: set[str] = set()
        self.has_string_annotations = False
        self._module, self._eager = module, eager
        self._used_names = {node.id for node in nodes if isinstance(node, ast.Name)}
        self._submodules = module.submodules

    def rewrite(self, tree: ast.Module) -> None:
        start = int(ast.get_docstring(tree, clean=False) is not None)
        for index, node in enumerate(tree.body):
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                self.has_string_annotations |= any(a.name == "annotations" for a in node.names)
                start = index + 1
        prologue = f"import _lazy_imports as {RUNTIME}; {THIS} = {RUNTIME}.sys.modules[__name__]"
        body = self._rewrite_block(tree.body[start:])
        # Some packages make `__all__` from `dir()`, which must list exactly these by then.
        public = self._module.public_submodules
        first, last = self._defer_submodules(public), self._defer_submodules(self._submodules)
        tree.body[start:] = [*_parse_code(f"{prologue}\n{first}"), *body, *_parse_code(last)]

    def _rewrite_block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for node in body:
            if isinstance(node, ast.If) and "TYPE_CHECKING" not in ast.unparse(node.test):
                node.body, node.orelse = map(self._rewrite_block, (node.body, node.orelse))
            if isinstance(node, ast.Import):
                block += _parse_code("\n".join(map(self._rewrite_import, node.names)), node)
            elif isinstance(node, ast.ImportFrom):
                block += _parse_code(self._rewrite_from(node) or ast.unparse(node), node)
            else:
                block.append(node)
        return block

    def _rewrite_import(self, alias: ast.alias) -> str:
        root, _, submodule = alias.name.partition(".")
        name = alias.asname or root
        # Of `import a.b`, only `a` can be deferred. That suffices for SciPy, which is lazy itself.
        is_imported = alias.name not in self._module.skipped_imports
        can_defer = alias.asname or not submodule or (root == "scipy" and is_imported)
        if not can_defer or name in self._eager or name not in self._used_names:
            return f"import {ast.unparse(alias)}"
        return self._defer_import(alias.name if alias.asname else root, [(name, "")])

    def _rewrite_from(self, node: ast.ImportFrom) -> str | None:
        source = resolve_name("." * node.level + (node.module or ""), self._module.package)
        pairs = [(alias.asname or alias.name, alias.name) for alias in node.names]
        if source in self._module.skipped_imports:
            return None
        if pairs == [("*", "*")]:
            if source not in self._module.star_imports:
                return None
            pairs = [(name, name) for name in self._module.star_imports[source]]
        eager = [f"from {source} import {m} as {name}" for name, m in pairs if name in self._eager]
        pairs = [(name, member) for name, member in pairs if name not in self._eager]
        if source == self._module.name:
            if any(member not in self._submodules for _, member in pairs):
                return None
            deferred = [self._defer_import(f"{source}.{m}", [(name, "")]) for name, m in pairs]
            return "\n".join([*eager, *deferred])
        child = source.removeprefix(f"{self._module.name}.").partition(".")[0]
        implied = self._defer_submodules({child}.intersection(self._submodules))
        return "\n".join([*eager, implied, self._defer_import(source, pairs)])

    def _defer_import(self, source: str, pairs: list[tuple[str, str]]) -> str:
        self.deferred_names.update(name for name, _ in pairs)
        return f"{RUNTIME}.defer_import({THIS}, {source!r}, *{tuple(pairs)})"

    def _defer_submodules(self, names: Iterable[str]) -> str:
        names = tuple(names)
        self.deferred_names.update(names)
        return f"{RUNTIME}.defer_submodules({THIS}, *{names})" if names else ""


class NameRewriter(ast.NodeTransformer):
    """Rewrites each load of a deferred name as an attribute access on the module."""

    def __init__(self, module: ModuleFacts, imports: ImportRewriter, nodes: list[ast.AST]) -> None:
        self.skipped_names: set[str] = set()
        self._module, self._names = module, imports.deferred_names
        self._has_string_annotations = imports.has_string_annotations
        names = self._names | {"dir", "globals", "locals", "vars"}
        self._lines = sorted({n.lineno for n in nodes if type(n) is ast.Name and n.id in names})
        self._local_names: set[str] = set()
        self._class_names: set[str] = set()
        self._depth = 0

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Name):
            return self._visit_name(node)
        if self._can_skip(node):
            return node
        if replacement := self._rewrite_namespace_call(node) or self._inline_all(node):
            return _parse_expression(replacement, node)
        outer_scope = self._local_names, self._class_names, self._depth
        if isinstance(node, FUNCTIONS + COMPREHENSIONS):
            self._local_names = self._local_names | set(_find_bound_names(_list_nodes(node)))
        elif isinstance(node, ast.ClassDef):
            members = (part for part in node.body if not isinstance(part, FUNCTIONS))
            descendants = (child for part in members for child in _list_nodes(part))
            self._class_names = set(_find_bound_names([*descendants, *node.body]))
        self._depth += isinstance(node, (*FUNCTIONS, ast.ClassDef))
        annotations = {
            name: vars(node).pop(name)
            for name in ("annotation", "returns")
            if self._has_string_annotations and name in vars(node)
        }
        if isinstance(node, FUNCTIONS):
            self._visit_function(node)
        else:
            self.generic_visit(node)
        vars(node).update(annotations)
        self._local_names, self._class_names, self._depth = outer_scope
        return node

    def _can_skip(self, node: Any) -> bool:
        """Return whether no line of `node` needs rewriting. Visiting all doubles the build time."""
        if not hasattr(node, "lineno"):
            return False
        first = (getattr(node, "decorator_list", None) or [node])[0].lineno
        return bisect_left(self._lines, first) == bisect_right(self._lines, node.end_lineno)

    def _visit_function(self, node: Any) -> None:
        """Decorators and defaults see an enclosing class's variables; the body does not."""
        body, node.body = node.body, []
        self.generic_visit(node)
        self._class_names = set()
        node.body = [self.visit(part) for part in body] if type(body) is list else self.visit(body)

    def _visit_name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._names or not isinstance(node.ctx, ast.Load):
            return node
        if node.id in self._local_names or node.id in self._class_names:
            self.skipped_names.add(node.id)
            return node
        this = ast.copy_location(ast.Name(THIS, node.ctx), node)
        return ast.copy_location(ast.Attribute(this, node.id, node.ctx), node)

    def _rewrite_namespace_call(self, node: ast.AST) -> str | None:
        if not isinstance(node, ast.Call) or node.args or not isinstance(node.func, ast.Name):
            return None
        name, is_top_level = node.func.id, self._depth == 0
        if name == "globals" or (is_top_level and name in ("locals", "vars")):
            return f"{THIS}.__dict__"
        return f"{RUNTIME}.list_names({THIS})" if is_top_level and name == "dir" else None

    def _inline_all(self, node: ast.AST) -> str | None:
        """Return a literal for `other.__all__`, whose evaluation would import `other`."""
        if isinstance(node, ast.Attribute) and node.attr == "__all__" and self._depth == 0:
            expression = ast.unparse(node)
            if expression.partition(".")[0] in self._names and isinstance(node.ctx, ast.Load):
                return self._module.all_literals.get(expression)
        return None


def _list_nodes(root: ast.AST) -> list[ast.AST]:
    """Return all nodes, as `ast.walk` does, in a third of its time. Contexts are left out."""
    nodes = [root]
    for node in nodes:
        if type(node) is ast.Name or type(node) is ast.Constant:
            continue
        for name in node._fields:
            child = getattr(node, name, None)
            if type(child) is list:
                nodes += [item for item in child if isinstance(item, ast.AST)]
            elif name != "ctx" and isinstance(child, ast.AST):
                nodes.append(child)
    return nodes


def _is_eval_call(node: ast.AST) -> bool:
    """Return whether `node` runs a string in the module's namespace, which cannot be rewritten."""
    is_call = isinstance(node, ast.Call) and len(node.args) == 1
    return is_call and getattr(node.func, "id", "") in ("eval", "exec")  # type: ignore[attr-defined]


def _find_eager_names(nodes: list[ast.AST], module: ModuleFacts) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del):
            yield node.id
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield node.target.id
        elif isinstance(node, ast.alias) and (name := node.asname or node.name).startswith("__"):
            yield name
    # A submodule of the same name would replace the variable when it is imported.
    yield from module.shadowing_names
    for names in (*module.star_imports.values(), module.submodules):
        yield from (name for name in names if name.startswith("__"))


def _find_bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.arg):
            yield node.arg
        elif name := getattr(node, "name", None) or getattr(node, "rest", None):
            yield name  # Definitions, `except ... as`, patterns and type parameters.


def _find_loaded_globals(code: CodeType, names: set[str]) -> Iterator[str]:
    if names.intersection(code.co_names):
        for instruction in dis.get_instructions(code):
            is_global = instruction.opname == "LOAD_NAME" or "GLOBAL" in instruction.opname
            if is_global and instruction.argval in names:
                yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _find_loaded_globals(constant, names)


def _parse_code(code: str, location: ast.AST | None = None) -> list[ast.stmt]:
    tree = ast.parse(code)
    for node in _list_nodes(tree):
        ast.copy_location(node, location or FIRST_LINE)
    return tree.body


def _parse_expression(code: str, location: ast.AST) -> ast.expr:
    return _parse_code(code, location)[0].value  # type: ignore[attr-defined, no-any-return]
