"""Assembles the sections of an export."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

import pyml
from pyml.calls.arguments import Call, resolve_call
from pyml.editing import Edits
from pyml.errors import InputError
from pyml.export.algorithm import inline_algorithm
from pyml.export.document import Document, Section
from pyml.export.driver import Driver
from pyml.export.literals import to_literal
from pyml.export.program import convert_to_script
from pyml.export.scope import Scope
from pyml.export.source_code import SourceCode
from pyml.lab import Download, Lab, Values
from pyml.runner import completed
from pyml.texts import LANGUAGES, read_shared_texts

Texts = Mapping[str, str]
Content = tuple[list[Section], set[str]]  # The sections, and the packages that they import.
KINDS = ("py", "ipynb")
# Only these go into `pip install`: another module's name may belong to an unrelated distribution.
DISTRIBUTIONS = {
    "numpy": "numpy",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "pandas": "pandas",
    "matplotlib": "matplotlib",
}


def exported(
    lab: Lab,
    values: Values,
    kind: str,
    source: str | None = None,
    language: str = "en",
    wheel_url: str | None = None,
) -> Download:
    """Export what `pyml.run(lab.id, **values)` computes.

    `source` replaces the text of `experiment.py`. `wheel_url` is the URL of pyml's wheel.
    """
    return export_call(lab, resolve_call(lab, values), kind, Edits(source), language, wheel_url)


def export_call(
    lab: Lab, call: Call, kind: str, edits: Edits, language: str, wheel_url: str | None
) -> Download:
    """Export `call.values` without resolving them, as the page requires."""
    for name, value, allowed in [("kind", kind, KINDS), ("language", language, LANGUAGES)]:
        if value not in allowed:
            raise InputError("not_an_option", name=name, got=repr(value), known=", ".join(allowed))
    texts = read_shared_texts(language) | lab.read_texts(language)
    values = lab.prepare_export(completed(lab, call.values))
    if lab.program:
        files = values.get("files") or {}
        sections, packages = _build_program(values[lab.program], files, kind, texts)
    else:
        sections, packages = _build_experiment(lab, values, call.class_labels, edits, texts)
    document = _build_document(sections, packages, texts, wheel_url)
    if kind == "ipynb":
        text = document.to_notebook()
    else:
        text = (sections[0].text or "") if lab.program else document.to_script()
    # The prefix keeps the script from shadowing a module with the lab's name.
    return Download(f"pyml_{lab.directory.name}.{kind}", lambda _: text.encode(errors="replace"))


def _build_experiment(
    lab: Lab, values: Values, labels: Sequence[Any] | None, edits: Edits, texts: Texts
) -> Content:
    original = SourceCode((lab.directory / "experiment.py").read_text(encoding="utf-8"))
    code = original if edits.experiment is None else SourceCode(edits.experiment)
    is_edited = code.text != original.text or edits.algorithm is not None
    # Code with a syntax error is assumed to define the same functions as the original.
    functions = (code if code.tree else original).find_functions()
    algorithm, code = inline_algorithm(lab, edits.algorithm, code, texts["export.register"])
    valid_parts = [part.text for part in (algorithm, code if code.tree else original) if part.tree]
    parsed = SourceCode("\n".join(valid_parts))
    scope = Scope(parsed, texts)
    driver = Driver(lab, functions, is_edited, scope, texts)
    settings, data = driver.format_assignments(values)
    training, results = driver.format_training(), driver.format_results(labels)
    sections = [
        Section(texts["export.algorithm"], algorithm.split_cells(), text=algorithm.text),
        Section(texts["export.experiment"], code.split_cells(), text=code.text),
        Section(texts["export.helpers"], scope.format_preamble()),
        Section(texts["export.data"], data, is_data=True),
        Section(texts["export.values"], ["\n".join(settings)]),
        Section(texts["export.training"], [training]),
        Section(texts["export.results"], [results]),
    ]
    packages = parsed.find_packages() | scope.packages
    return [section for section in sections if any(section.cells)], packages


def _build_program(program: str, files: Mapping[str, bytes], kind: str, texts: Texts) -> Content:
    code = SourceCode(program)
    packages, scope = code.find_packages(), Scope(code, texts)
    if kind == "py":  # A notebook shows values and figures by itself.
        code = SourceCode(convert_to_script(code, scope))
    write_file = scope.add_helper("write_file") if files else None
    write_calls = [
        f"{write_file}({to_literal(name, scope)}, {to_literal(contents, scope)})"
        for name, contents in files.items()
    ]
    if not (preamble := scope.format_preamble()):
        return [Section(texts["export.program"], code.split_cells(), text=program)], packages
    future, rest = code.split_after_future_imports()
    setup = [cell for cell in [future, *preamble, *write_calls] if cell]
    return [
        Section(texts["export.files"], setup, text="\n\n\n".join([*setup, rest]), is_data=True),
        Section(texts["export.program"], SourceCode(rest).split_cells()),
    ], packages


def _build_document(
    sections: list[Section], packages: set[str], texts: Texts, wheel: str | None
) -> Document:
    requirements = [name for module, name in DISTRIBUTIONS.items() if module in packages]
    paragraphs = [texts["summary"], texts["export.origin"].format(version=pyml.__version__)]
    if "pyml" in packages and wheel:
        requirements.append(quote(wheel, safe=":/%[]"))
    elif "pyml" in packages:
        paragraphs.append(texts["export.needs_pyml"].format(version=pyml.__version__))
        requirements = []
    if requirements:
        paragraphs.append(texts["export.install"])
    return Document(texts["title"], paragraphs, " ".join(requirements), sections)
