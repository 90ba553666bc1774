"""Renders lessons (Markdown with formulas) and the labs' Python as HTML."""

import ast
import html
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pyml import texts
from pyml.lab import Lab
from pyml_site.browser_wheel import PACKAGE_DIRECTORY
from pyml_site.bundler import ASSETS
from pyml_site.engine import create_v8


@contextmanager
def open_lesson_renderer() -> Iterator[MarkdownIt]:
    with create_v8() as v8:
        v8.eval((ASSETS / "temml.min.js").read_text(encoding="utf-8"))

        def render_mathml(formula: str, context: dict[str, Any]) -> str:
            options = {"displayMode": context["display_mode"], "throwOnError": True}
            return str(v8.eval(f"temml.renderToString(...{json.dumps([formula, options])})"))

        markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        markdown.add_render_rule("link_open", _render_link)
        yield markdown.use(dollarmath_plugin, renderer=render_mathml)


def _render_link(_: Any, tokens: Any, index: int, __: Any, environment: dict[str, str]) -> str:
    """Render a link to a route (`#/...`) or a glossary key, as in `[overfitting](overfitting)`."""
    key = tokens[index].attrs["href"]
    if key.startswith("#/"):
        return f'<a href="{html.escape(key)}">'
    meaning = texts.read_glossary(environment["language"])[key]["meaning"]
    return f'<a href="#/glossary?term={key}" title="{html.escape(meaning)}">'


def highlight_code_files(lab: Lab) -> list[dict[str, str]]:
    """Highlight the lab's editable files, then the algorithms and data sets that they import."""
    files = [*([lab.algorithm.path] if lab.algorithm else []), lab.directory / "experiment.py"]
    if lab.program:
        files = sorted(lab.directory.glob("examples/*.py"))
    for file in files:  # The list grows during iteration, to include transitive imports.
        files.extend(path for path in _find_imported_files(file) if path not in files)
    return [
        {"name": file.name, "html": highlight_source(file.read_text("utf-8"))} for file in files
    ]


def highlight_source(source: str) -> str:
    formatter: HtmlFormatter[str] = HtmlFormatter(nowrap=True)
    return highlight(source, PythonLexer(), formatter)


def _find_imported_files(file: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if not isinstance(node, ast.ImportFrom):
            continue
        module = node.module or ""
        if module.startswith(("pyml.algorithms", "pyml.datasets")):
            for name in (module, *(f"{module}.{alias.name}" for alias in node.names)):
                candidate = PACKAGE_DIRECTORY.parent.joinpath(*name.split(".")).with_suffix(".py")
                if candidate.exists():
                    yield candidate
