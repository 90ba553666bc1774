"""Allocates the names that an export adds, so that none shadows a name in the user's code."""

import builtins
import keyword
from collections.abc import Mapping
from string import Template

from pyml.export.helpers import HELPERS, IMPORT_MODULES
from pyml.export.source_code import SourceCode


class _Template(Template):
    braceidpattern = r"[\w.]+"  # A text key.


class Scope:
    def __init__(self, code: SourceCode, texts: Mapping[str, str]) -> None:
        self.packages: set[str] = set()
        self._code = code
        self._texts = texts
        self._reserved = {*code.globals, *dir(builtins), *keyword.kwlist}
        self._allocated: dict[tuple[str, str], str] = {}
        self._imports: set[str] = set()
        self._definitions: dict[str, str] = {}

    def format_preamble(self) -> list[str]:
        """Return the imports and definitions of the names allocated so far."""
        imports = sorted(self._imports, key=lambda line: (line.startswith("from"), line))
        return [*filter(None, ["\n".join(imports)]), *self._definitions.values()]

    def add_variable(self, preferred: str) -> str:
        return self._allocate_name("variable", preferred)

    def add_import(self, module: str, alias: str | None = None) -> str:
        self.packages.add(module)
        if self._code.has_import(module, alias or module):
            return alias or module
        name = self._allocate_name("module", alias or module)
        self._imports.add(f"import {module}" + f" as {name}" * (name != module))
        return name

    def add_helper(self, function: str) -> str:
        """Import or define `function`, a key of `IMPORT_MODULES` or `HELPERS`; return its name."""
        name = self._allocate_name("function", function)
        if module := IMPORT_MODULES.get(function):
            alias = f" as {name}" * (name != function)
            self._imports.add(f"from {module} import {function}{alias}")
            return name
        template = _Template(HELPERS[function].lstrip())
        fields = {function: name}
        for field in template.get_identifiers():
            if field != function:
                fields[field] = self._texts[field] if "." in field else self.add_helper(field)
        self._definitions[function] = template.substitute(fields)
        return name

    def add_alias(self, alias: str, function: str) -> None:
        """Define `alias`, which the user's code calls but lacks, as the helper `function`."""
        self._definitions[alias] = f"{alias} = {self.add_helper(function)}"

    def _allocate_name(self, role: str, preferred: str) -> str:
        if (role, preferred) not in self._allocated:
            name = preferred
            while name in self._reserved:
                name += "_"
            self._reserved.add(name)
            self._allocated[role, preferred] = name
        return self._allocated[role, preferred]
