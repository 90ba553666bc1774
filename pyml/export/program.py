"""Makes a learner's program print, as a script, what the page's console shows for it."""

import ast

from pyml.export.scope import Scope
from pyml.export.source_code import SourceCode

SILENT_CALLS = ("print", "display", "show")  # These return nothing to show.


def convert_to_script(code: SourceCode, scope: Scope) -> str:
    """Return `code` with its last value printed and its open figures shown."""
    if code.tree is None:
        return code.text
    text = code.text
    if "display" in code.globals and "display" not in code.find_definitions():
        scope.add_alias("display", "print_values")
    last = code.tree.body[-1] if code.tree.body else None
    if isinstance(last, ast.Expr) and not _is_silent(last.value):
        source = text.encode()  # Column offsets count bytes.
        lines = source.splitlines(keepends=True)
        start = sum(map(len, lines[: last.lineno - 1])) + last.col_offset
        end = sum(map(len, lines[: (last.end_lineno or 1) - 1])) + (last.end_col_offset or 0)
        before, value, after = map(bytes.decode, [source[:start], source[start:end], source[end:]])
        value = f"({value})" if isinstance(last.value, ast.Tuple) else value
        text = f"{before}{scope.add_helper('print_values')}({value}){after}"
    if "plot" in code.text and ".show(" not in code.text.rpartition("plot")[2]:
        text = f"{text.rstrip()}\n{scope.add_helper('show_figures')}()\n"
    return text


def _is_silent(value: ast.expr) -> bool:
    match value:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in SILENT_CALLS
    return False
