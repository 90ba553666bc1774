"""Runs a lab with a learner's versions of its experiment and its algorithm file."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from pyml.errors import ModelError
from pyml.execution.module_replacement import replace_module
from pyml.lab import Lab, Values
from pyml.registry import find_lab
from pyml.runner import EXPERIMENT_FILE_NAME, Runner, get_runner

# Besides the lab's own package, these may import an algorithm file.
DEPENDENT_PACKAGES = ("pyml.algorithms", "pyml.datasets", "pyml.plane", "pyml.evaluation")


@dataclass(frozen=True)
class Edits:
    """The learner's sources. None stands for the original file."""

    experiment: str | None = None
    algorithm: str | None = None

    def get_sources(self, lab: Lab) -> dict[str, str]:
        """Return the edited sources by the file name that tracebacks show."""
        sources = {EXPERIMENT_FILE_NAME: self.experiment}
        if lab.algorithm:
            sources[lab.algorithm.path.name] = self.algorithm
        return {name: source for name, source in sources.items() if source is not None}


class EditedRunner(Runner):
    """Raises a `ModelError` where edited code trains a model that the lab would misread."""

    def _check_model(self, name: str, model: Any, given: Values) -> None:
        if isinstance(model, type):
            raise ModelError("class_for_model")
        if name != "model" or not (model is None or _is_regressor(model)):
            return
        original = get_runner(self.lab.id).run(given, seconds=0, lazy=True)
        if model is None and original.model is not None and not original.history:
            raise ModelError("no_return")
        if model is not None and hasattr(original.model, "classes_"):
            raise ModelError("regressor", name=type(model).__name__)


def load_edited_runner(lab_id: str, edits: Edits) -> Runner:
    """Return a runner whose experiment, views and tasks all use the edited algorithm."""
    lab = find_lab(lab_id)
    if lab.algorithm is None or edits.algorithm is None:
        return EditedRunner(lab, edits.experiment)
    file_name = lab.algorithm.path.name
    packages = [*DEPENDENT_PACKAGES, lab.package_name]
    with replace_module(lab.algorithm.module, edits.algorithm, file_name, packages):
        edited_lab = replace(find_lab(lab_id), training_context=nullcontext)
        return EditedRunner(edited_lab, edits.experiment)


def _is_regressor(model: Any) -> bool:
    get_tags = getattr(model, "__sklearn_tags__", None)
    return get_tags is not None and get_tags().estimator_type == "regressor"
