"""Puts a lab's algorithm file into an export, before the experiment that imports it."""

from pyml.errors import InputError
from pyml.export.source_code import SourceCode
from pyml.lab import Lab

REGISTRATION = """

# {comment}
import sys, types
sys.modules["{module}"] = types.SimpleNamespace(**globals())
"""


def inline_algorithm(
    lab: Lab, edited_source: str | None, experiment: SourceCode, comment: str
) -> tuple[SourceCode, SourceCode]:
    """Return the algorithm and the experiment, to be run in this order in one namespace.

    The algorithm is empty if the experiment does not use it, or can import it unedited instead.
    """
    omitted = SourceCode(""), experiment
    if lab.algorithm is None or (experiment.tree and "pyml" not in experiment.find_packages()):
        return omitted
    source = lab.algorithm.path.read_text("utf-8") if edited_source is None else edited_source
    algorithm = SourceCode(source)
    own, other = algorithm.find_definitions(), experiment.find_definitions()
    for name in sorted(own.keys() & other.keys()):
        is_same_import = own[name] == other[name] != ""
        if not is_same_import and other[name] != f"{lab.algorithm.module}.{name}":
            if edited_source is None:
                return omitted
            raise InputError("defined_twice", name=name)
    standalone = experiment.remove_imports(lab.algorithm.module)
    if standalone.tree and "pyml" not in standalone.find_packages():
        return algorithm, standalone
    registration = REGISTRATION.format(comment=comment, module=lab.algorithm.module)
    return SourceCode(algorithm.text.rstrip() + "\n" + registration), experiment
